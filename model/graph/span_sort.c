/* A most-significant-digit radix sort. Large runs are sorted in place, as the spans are the largest thing in memory. */
#include "model/graph/span_sort.h"

enum { IN_PLACE_BITS = 10, IN_PLACE_BUCKETS = 1 << IN_PLACE_BITS, SPARE_BITS = 16, FEW_SPANS = 20 };

/* The key is the fields' bits end to end, in two words: target and relation, then source and first snapshot. */
typedef struct {
    unsigned relation_bits, first_bits, minor_bits;
    CoshSpan *spare; /* room for 1 << SPARE_BITS spans, which stays in the cache */
    uint32_t *next;  /* as many offsets, and one */
} Sorter;

/* Some bits of the key, as the shifts that bring them down from its two words. */
typedef struct {
    unsigned relation_bits, first_bits, major_right, major_left, minor_right;
    uint64_t mask;
} Digit;

static unsigned bits_for(size_t values)
{
    return values > 1 ? g_bit_storage(values - 1) : 0;
}

static Digit digit_at(const Sorter *sorter, unsigned lowest, unsigned width)
{
    unsigned minor = sorter->minor_bits;
    return (Digit){
        .relation_bits = sorter->relation_bits,
        .first_bits = sorter->first_bits,
        .major_right = lowest > minor ? lowest - minor : 0,
        .major_left = lowest > minor ? 0 : minor - lowest,
        .minor_right = MIN(lowest, minor),
        .mask = (UINT64_C(1) << width) - 1,
    };
}

static inline size_t bucket_of(const CoshSpan *span, Digit digit)
{
    uint64_t major = (uint64_t)span->dst << digit.relation_bits | span->relation;
    uint64_t minor = (uint64_t)span->src << digit.first_bits | span->first;
    return (major >> digit.major_right << digit.major_left | minor >> digit.minor_right) & digit.mask;
}

static inline bool precedes(const CoshSpan *a, const CoshSpan *b)
{
    uint64_t major_a = (uint64_t)a->dst << 16 | a->relation, minor_a = (uint64_t)a->src << 16 | a->first;
    uint64_t major_b = (uint64_t)b->dst << 16 | b->relation, minor_b = (uint64_t)b->src << 16 | b->first;
    return major_a < major_b + (minor_a < minor_b);
}

static void insertion_sort(CoshSpan *spans, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (!precedes(&spans[i], &spans[i - 1]))
            continue;
        CoshSpan span = spans[i];
        size_t place = i;
        for (; place > 0 && precedes(&span, &spans[place - 1]); place--)
            spans[place] = spans[place - 1];
        spans[place] = span;
    }
}

/* Each swap sends one span home. Sweeping the buckets, rather than following a cycle, keeps the swaps independent, so
 * that their cache misses overlap. */
static void distribute_in_place(CoshSpan *spans, size_t count, Digit digit)
{
    size_t next[IN_PLACE_BUCKETS], end[IN_PLACE_BUCKETS] = {0}, offset = 0;
    for (size_t i = 0; i < count; i++)
        end[bucket_of(&spans[i], digit)]++;
    for (size_t b = 0; b < IN_PLACE_BUCKETS; b++) {
        next[b] = offset;
        end[b] = offset += end[b];
    }
    for (size_t astray = count; astray > 0;) {
        for (size_t b = 0; b < IN_PLACE_BUCKETS; b++) {
            astray -= end[b] - next[b];
            for (size_t i = next[b]; i < end[b]; i++) {
                size_t home = next[bucket_of(&spans[i], digit)]++;
                CoshSpan span = spans[i];
                spans[i] = spans[home];
                spans[home] = span;
            }
        }
    }
}

static void distribute_through_spare(const Sorter *sorter, CoshSpan *spans, size_t count, Digit digit)
{
    uint32_t *next = memset(sorter->next, 0, (digit.mask + 2) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[bucket_of(&spans[i], digit) + 1]++;
    for (size_t b = 0; b < digit.mask; b++)
        next[b + 1] += next[b];
    for (size_t i = 0; i < count; i++)
        sorter->spare[next[bucket_of(&spans[i], digit)]++] = spans[i];
    memcpy(spans, sorter->spare, count * sizeof *spans);
}

/* Sorts by the lowest `bits` of the key, until no span is further than FEW_SPANS from its place. */
static void nearly_sort(const Sorter *sorter, CoshSpan *spans, size_t count, unsigned bits)
{
    bool fits_spare = count <= 1U << SPARE_BITS;
    unsigned width = MIN(bits, fits_spare ? bits_for(count) : IN_PLACE_BITS);
    Digit digit = digit_at(sorter, bits - width, width);
    if (fits_spare)
        distribute_through_spare(sorter, spans, count, digit);
    else
        distribute_in_place(spans, count, digit);
    /* Any run longer than FEW_SPANS holds two spans that are half that apart, at multiples of it. */
    const size_t stride = FEW_SPANS / 2;
    for (size_t i = 0; i + stride < count && bits > width; i += stride) {
        size_t bucket = bucket_of(&spans[i], digit), begin = i, end = i + stride;
        if (bucket_of(&spans[end], digit) != bucket)
            continue;
        while (begin > 0 && bucket_of(&spans[begin - 1], digit) == bucket)
            begin--;
        while (end < count && bucket_of(&spans[end], digit) == bucket)
            end++;
        nearly_sort(sorter, spans + begin, end - begin, bits - width);
        i = end - stride;
    }
}

void cosh_spans_sort(const CoshGraphShape *shape, CoshSpan *spans, size_t count)
{
    unsigned vertex_bits = bits_for(shape->first_vertex[shape->vertex_type_count]);
    size_t room = (size_t)1 << MIN(bits_for(count), SPARE_BITS);
    g_autofree CoshSpan *spare = g_new(CoshSpan, room);
    g_autofree uint32_t *next = g_new(uint32_t, room + 1);
    Sorter sorter = {
        .relation_bits = bits_for(shape->relation_count),
        .first_bits = bits_for(shape->snapshot_count),
        .minor_bits = vertex_bits + bits_for(shape->snapshot_count),
        .spare = spare,
        .next = next,
    };
    nearly_sort(&sorter, spans, count, vertex_bits + sorter.relation_bits + sorter.minor_bits);
    insertion_sort(spans, count);
}
