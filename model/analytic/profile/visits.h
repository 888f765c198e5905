/* What the visits to one target ask of the machine, under each dataflow. */
#pragma once

#include "model/graph/neighbourhood.h"

#define COSH_VISIT_COUNTS 15

/* The counts of one visit, or their sums over many. */
typedef union {
    struct {
        double visits, partials;
        double groups, largest_group; /* the groups with a partial, and the partials of the largest */
        double target_vectors;        /* versions of the target that it reads */
        double repeats;               /* references that the visit before it, to the same target, has made too */
        double register_fills;
        double list_words, list_accesses, list_rows; /* read; what that takes of the HBM, after coalescing */
        double filtered, filtered_ids;               /* visits that have ids to compare, and those ids */
        double deltas;
        double gathers; /* partials that the FGP adds or subtracts, the guard's re-sums included */
        double results;
    };
    double all[COSH_VISIT_COUNTS];
} CoshVisits;

static inline void cosh_visits_add(CoshVisits *restrict sum, const CoshVisits *restrict visits)
{
    for (int i = 0; i < COSH_VISIT_COUNTS; i++)
        sum->all[i] += visits->all[i];
}

/* A target's counts. The caller adds those that depend on its lists' place and the visit before. */
typedef struct {
    CoshVisits flag;
    CoshVisits snapshot[COSH_MAX_WINDOW], race[COSH_MAX_WINDOW]; /* set for the snapshots in which it is live */
} CoshTargetVisits;

/* Where the next reference of each stream goes. */
typedef struct {
    uint32_t *flag, *snapshot[COSH_MAX_WINDOW], *race[COSH_MAX_WINDOW];
} CoshReferenceCursors;

/* Counts the visits to the loaded target, and appends the vectors that they read. Linear in its edges_total. */
void cosh_count_visits(const CoshNeighbourhood *target, CoshTargetVisits *visits, CoshReferenceCursors *references);
