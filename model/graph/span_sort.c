/* A most-significant-digit radix sort. It works in place because the spans are the largest thing in memory. */
#include "model/graph/span_sort.h"

enum { DIGIT_BITS = 8, BUCKETS = 1 << DIGIT_BITS, MAX_DIGITS = 12, FEW_SPANS = 32 };

typedef enum { FIELD_DST, FIELD_RELATION, FIELD_SRC, FIELD_FIRST } Field;

typedef struct {
    Field field;
    unsigned shift;
} Digit;

static inline uint64_t major_key(const CoshSpan *span)
{
    return (uint64_t)span->dst << 16 | span->relation;
}

static inline uint64_t minor_key(const CoshSpan *span)
{
    return (uint64_t)span->src << 16 | span->first;
}

static inline size_t bucket_of(const CoshSpan *span, Digit digit)
{
    uint32_t value = digit.field == FIELD_DST     ? span->dst
                     : digit.field == FIELD_SRC   ? span->src
                     : digit.field == FIELD_FIRST ? span->first
                                                  : span->relation;
    return value >> digit.shift & (BUCKETS - 1);
}

static inline bool precedes(const CoshSpan *a, const CoshSpan *b)
{
    return major_key(a) != major_key(b) ? major_key(a) < major_key(b) : minor_key(a) < minor_key(b);
}

static void insertion_sort(CoshSpan *spans, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        CoshSpan span = spans[i];
        size_t place = i;
        for (; place > 0 && precedes(&span, &spans[place - 1]); place--)
            spans[place] = spans[place - 1];
        spans[place] = span;
    }
}

/* Each swap sends one span home. Sweeping the buckets, rather than following a cycle, keeps the swaps independent, so
 * that their cache misses overlap. */
static void distribute(CoshSpan *spans, size_t count, Digit digit, size_t end[BUCKETS])
{
    size_t next[BUCKETS], offset = 0;
    for (size_t i = 0; i < count; i++)
        end[bucket_of(&spans[i], digit)]++;
    for (size_t b = 0; b < BUCKETS; b++) {
        next[b] = offset;
        end[b] = offset += end[b];
    }
    for (size_t astray = count; astray > 0;) {
        for (size_t b = 0; b < BUCKETS; b++) {
            astray -= end[b] - next[b];
            for (size_t i = next[b]; i < end[b]; i++) {
                CoshSpan span = spans[i];
                size_t home = next[bucket_of(&span, digit)]++;
                spans[i] = spans[home];
                spans[home] = span;
            }
        }
    }
}

static void radix_sort(CoshSpan *spans, size_t count, const Digit *digits, size_t digit_count)
{
    if (count <= FEW_SPANS) {
        insertion_sort(spans, count);
        return;
    }
    if (digit_count == 0)
        return;
    size_t end[BUCKETS] = {0};
    distribute(spans, count, digits[0], end);
    for (size_t b = 0, start = 0; b < BUCKETS; start = end[b++])
        if (end[b] - start > 1)
            radix_sort(spans + start, end[b] - start, digits + 1, digit_count - 1);
}

void cosh_spans_sort(const CoshGraphShape *shape, CoshSpan *spans, size_t count)
{
    uint32_t vertex_count = shape->first_vertex[shape->vertex_type_count];
    const uint32_t value_count[] = {vertex_count, shape->relation_count, vertex_count, shape->snapshot_count};
    Digit digits[MAX_DIGITS];
    size_t digit_count = 0;
    for (Field field = FIELD_DST; field <= FIELD_FIRST; field++) {
        unsigned bits = value_count[field] > 1 ? g_bit_storage(value_count[field] - 1) : 0;
        while (bits > 0) {
            bits -= MIN(bits, DIGIT_BITS);
            digits[digit_count++] = (Digit){field, bits};
        }
    }
    radix_sort(spans, count, digits, digit_count);
}
