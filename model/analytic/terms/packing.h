/* How many containers a stream of items fills, when an item that does not fit closes one and opens the next. Tasks go
 * into batches so, and targets into tiles. */
#pragma once

#include "model/analytic/arithmetic.h"

/* Sums over the items; a size is a share of a container. Start it zeroed. */
typedef struct {
    double oversize;                  /* items that take a container each */
    double items, load, load_squared; /* the others */
} CoshPacking;

/* `count` items, whose sizes are spread evenly from `least` to `most`. Gives how many of them are oversize. */
static inline double cosh_packing_add(CoshPacking *packing, double count, double least, double most)
{
    double oversize = count * share_above(least, most, 1), size = (least + smaller(most, 1)) / 2;
    packing->oversize += oversize;
    packing->items += count - oversize;
    packing->load += (count - oversize) * size;
    packing->load_squared += (count - oversize) * size * size;
    return oversize;
}

/* The containers that the other items would fill by themselves. One of size x closes a container with the probability
 * x, and then leaves `waste` times its size empty. */
static inline double cosh_packing_filled(const CoshPacking *packing, double waste)
{
    return packing->load + waste * packing->load_squared;
}

/* The runs into which the oversize items cut the others. Each takes at least one container. */
static inline double cosh_packing_runs(const CoshPacking *packing)
{
    return per(packing->oversize * packing->items, packing->oversize + packing->items);
}
