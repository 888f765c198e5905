/* A quick test that throws out most of the points that a front dominates, and never one that it does not.
 *
 * All objectives but the last are cut into cells at the front's quantiles. Each cell holds the best last objective of
 * the front's points that are nowhere worse than the cell's corner. */
#pragma once

#include "explorer/pareto/rows.h"

#include <math.h>

/* The cells along one objective, with a table of buckets that finds a value's cell without a search. */
typedef struct {
    double *cuts; /* the cells' lower ends, rising from minus infinity; then infinity */
    double origin, scale, last_bucket;
    uint16_t *starts; /* for each bucket, the last cell whose cut is in an earlier one */
} CoshRuler;

typedef struct {
    size_t dimensions;
    size_t side;   /* cells along each objective */
    double *floor; /* for each cell */
    CoshRuler rulers[];
} CoshSieve;

#define COSH_FINEST_SIEVE 18

/* Has up to 2^cell_bits cells, and takes time in proportion to them, whatever the number of rows. NULL if
 * there are none. */
CoshSieve *cosh_sieve_new(CoshRows front, size_t cell_bits);
void cosh_sieve_free(CoshSieve *sieve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshSieve, cosh_sieve_free)

/* The root makes buckets narrow at the good end, where a front that spans decades is dense. */
static inline size_t cosh_ruler_bucket(const CoshRuler *ruler, double value)
{
    double bucket = sqrt(MAX(value - ruler->origin, 0)) * ruler->scale;
    return (size_t)(int)MIN(bucket, ruler->last_bucket);
}

/* A cell whose lower end is at most the value; the last such, unless several cuts share its bucket. */
static inline size_t cosh_ruler_cell(const CoshRuler *ruler, double value)
{
    size_t cell = ruler->starts[cosh_ruler_bucket(ruler, value)];
    return cell + (ruler->cuts[cell + 1] <= value);
}

static inline bool cosh_sieve_rejects(const CoshSieve *sieve, const double *point)
{
    size_t last = sieve->dimensions - 1, cell = 0;
    bool beyond_corner = false;
    for (size_t i = 0; i < last; i++) {
        size_t along = cosh_ruler_cell(&sieve->rulers[i], point[i]);
        beyond_corner |= point[i] > sieve->rulers[i].cuts[along];
        cell = cell * sieve->side + along;
    }
    return point[last] > sieve->floor[cell] || (beyond_corner && point[last] == sieve->floor[cell]);
}
