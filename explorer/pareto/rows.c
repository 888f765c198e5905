#include "explorer/pareto/rows.h"

enum { INSERTION_SORT_ROWS = 24, PASSES = 3, SHORT_DIGIT_BITS = 7, LONG_DIGIT_BITS = 10, LONG_DIGIT_ROWS = 4096 };

CoshRowRef *cosh_row_refs_new(size_t count, GError **error)
{
    CoshRowRef *refs = cosh_try_array(2 * count, sizeof *refs, error);
    for (size_t row = 0; refs && row < count; row++)
        refs[row] = row;
    return refs;
}

/* Integers that compare as the doubles do. */
static uint64_t ordered_bits(double value)
{
    uint64_t bits = 0;
    value += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static bool precedes(CoshRows rows, CoshRowRef a, CoshRowRef b)
{
    const double *x = cosh_rows_at(rows, cosh_row_number(a)), *y = cosh_rows_at(rows, cosh_row_number(b));
    for (size_t i = 0; i < rows.dimensions; i++)
        if (x[i] != y[i])
            return x[i] < y[i];
    return false;
}

static void insertion_sort(CoshRows rows, CoshRowRef *refs, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        CoshRowRef ref = refs[i];
        size_t place = i;
        for (; place > 0 && precedes(rows, ref, refs[place - 1]); place--)
            refs[place] = refs[place - 1];
        refs[place] = ref;
    }
}

/* Copies the references to `keyed`, each with the leading `key_bits` of its first objective's offset from the least.
 * False if that objective is the same in all. */
static bool attach_keys(CoshRows rows, const CoshRowRef *refs, CoshRowRef *keyed, size_t count, unsigned key_bits)
{
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        keyed[i] = ordered_bits(*cosh_rows_at(rows, cosh_row_number(refs[i])));
        least = MIN(least, keyed[i]);
        most = MAX(most, keyed[i]);
    }
    if (least == most)
        return false;
    unsigned range_bits = 64 - (unsigned)__builtin_clzll(most - least);
    unsigned shift = range_bits > key_bits ? range_bits - key_bits : 0;
    for (size_t i = 0; i < count; i++)
        keyed[i] = (keyed[i] - least) >> shift << 32 | cosh_row_number(refs[i]);
    return true;
}

static void scatter_by_digit(const CoshRowRef *from, CoshRowRef *to, size_t count, unsigned shift, unsigned bits)
{
    uint32_t places[1 << LONG_DIGIT_BITS];
    size_t digits = (size_t)1 << bits;
    memset(places, 0, digits * sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[from[i] >> shift & (digits - 1)]++;
    for (uint32_t digit = 0, start = 0; digit < digits; digit++) {
        uint32_t size = places[digit];
        places[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        to[places[from[i] >> shift & (digits - 1)]++] = from[i];
}

void cosh_rows_sort(CoshRows rows, CoshRowRef *refs, CoshRowRef *spare, size_t count)
{
    if (count <= INSERTION_SORT_ROWS) {
        insertion_sort(rows, refs, count);
        return;
    }
    unsigned bits = count < LONG_DIGIT_ROWS ? SHORT_DIGIT_BITS : LONG_DIGIT_BITS;
    for (; !attach_keys(rows, refs, spare, count, PASSES * bits); rows.values++)
        if (--rows.dimensions == 0)
            return;
    scatter_by_digit(spare, refs, count, 32, bits);
    scatter_by_digit(refs, spare, count, 32 + bits, bits);
    scatter_by_digit(spare, refs, count, 32 + 2 * bits, bits);
    /* Rows with one key span a narrower range, so sorting them again tells them apart. */
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && refs[end] >> 32 == refs[first] >> 32)
            end++;
        if (end - first > 1)
            cosh_rows_sort(rows, refs + first, spare, end - first);
    }
}
