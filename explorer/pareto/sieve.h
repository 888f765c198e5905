/* A quick test that throws out most of the points that a front dominates, and never one that it does not.
 *
 * All objectives but the last are cut into cells at the front's quantiles. Each cell holds the best last objective of
 * the front's points that are nowhere worse than the cell's corner. */
#pragma once

#include "explorer/pareto/rows.h"

typedef struct {
    size_t dimensions;
    size_t side;   /* cells along each objective, a power of two */
    double *cuts;  /* `side` for each objective: the cells' lower ends, rising from minus infinity */
    double *floor; /* for each cell */
} CoshSieve;

/* Takes at most a millisecond or so and 1 MiB, whatever the number of rows. */
CoshSieve *cosh_sieve_new(CoshRows front);
void cosh_sieve_free(CoshSieve *sieve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshSieve, cosh_sieve_free)

/* The last cell along an objective whose lower end is at most the value. */
static inline size_t cosh_sieve_locate(const CoshSieve *sieve, size_t objective, double value)
{
    const double *cuts = sieve->cuts + objective * sieve->side;
    size_t cell = 0;
    for (size_t step = sieve->side / 2; step; step /= 2)
        cell += cuts[cell + step] <= value ? step : 0;
    return cell;
}

static inline bool cosh_sieve_rejects(const CoshSieve *sieve, const double *point)
{
    size_t last = sieve->dimensions - 1, cell = 0;
    for (size_t i = 0; i < last; i++)
        cell = cell * sieve->side + cosh_sieve_locate(sieve, i, point[i]);
    return point[last] > sieve->floor[cell];
}
