/* How many containers a stream of items fills, when an item that does not fit closes one and opens the next. Tasks go
 * into batches so, and targets into tiles. */
#pragma once

#include "model/analytic/arithmetic.h"

/* Sums over the items; a size is a share of a container. Start it zeroed. */
typedef struct {
    double oversize;                  /* items that take a container each */
    double items, load, load_squared; /* the others */
} CoshPacking;

/* `count` items, whose sizes are spread evenly from `least` to `most`. Gives the share that is oversize. */
static inline double cosh_packing_add(CoshPacking *packing, double count, double least, double most)
{
    double oversize_share = most < 1 ? 0 : least >= 1 ? 1 : (most - 1) / (most - least);
    double size = (least + smaller(most, 1)) / 2, fitting = count * (1 - oversize_share);
    packing->oversize += count - fitting;
    packing->items += fitting;
    packing->load += fitting * size;
    packing->load_squared += fitting * size * size;
    return oversize_share;
}

/* The containers of the items that fit, for at most `most_items` in each. An item of size x closes a container with
 * the probability x, and then half its size is left empty. So is half a container before each oversize item. */
static inline double cosh_packing_shared(const CoshPacking *packing, double most_items, double evenness, double waste,
                                         double spread)
{
    double by_size = packing->load + waste * packing->load_squared;
    double unbroken = overlap_queued(by_size, packing->items / most_items, spread);
    double runs = per(packing->oversize * packing->items, packing->oversize + packing->items);
    return smaller(overlap(unbroken, runs, evenness), packing->items);
}
