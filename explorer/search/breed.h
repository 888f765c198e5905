/* How evolve makes a new point from the points of the front so far. */
#pragma once

#include "explorer/search/space.h"

#include <gsl/gsl_rng.h>

/* Points with similar objectives are near each other in the list. */
typedef struct {
    const CoshSpace *space;
    const void *context;
    void (*get)(const void *context, size_t parent, CoshPoint *point);
    size_t count; /* at least 1 */
} CoshParents;

/* A parent, changed on one axis, crossed with a mate or shifted, and then changed on `extra_mutations` more axes. */
void cosh_breed(const CoshParents *parents, unsigned extra_mutations, gsl_rng *rng, CoshPoint *child);
