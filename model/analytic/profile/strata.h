/* A traversal meets its hubs together and its leaves together, and what limits the one does not limit the other. So
 * the visits are sorted by the mean size of their recent predecessors: into fine levels while the graph is read, and
 * then into a few strata, which the model times one by one. */
#pragma once

#include "model/analytic/profile/scale.h"

#include <glib.h>
#include <stdbool.h>

/* Later layers have levels of their own, as they have more vectors and so miss more often. So have RACE's later
 * snapshots, as only they are filtered. */
#define COSH_LAYER_LEVELS 20
#define COSH_LEVELS (2 * COSH_LAYER_LEVELS)
#define COSH_STRATA 3

#define COSH_RECENT_TASKS 128

/* The partials of the last visits, forgotten at about the pace at which tasks leave the machine. */
typedef struct {
    double partials, visits;
} CoshRecentVisits;

/* Notes a visit and gives its level. */
static inline uint32_t cosh_level_of(CoshRecentVisits *recent, bool later, double partials)
{
    const double steps_per_partial = 8;
    double keep = partials > 0 ? 1 - 1.0 / COSH_RECENT_TASKS : 1; /* a visit that ends in the filter takes no room */
    recent->partials = keep * recent->partials + partials;
    recent->visits = keep * recent->visits + 1;
    uint32_t level = cosh_scale_bin((uint64_t)(steps_per_partial * recent->partials / recent->visits), 1);
    return MIN(level, COSH_LAYER_LEVELS - 1) + (later ? COSH_LAYER_LEVELS : 0);
}
