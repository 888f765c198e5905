/* The tasks that the dispatcher makes of a plan's visits. */
#pragma once

#include "model/analytic/terms/plan.h"

/* Tasks that are alike. All but `count` are means for one of them. */
typedef struct {
    double count;
    double partials, fewest, most; /* their partials are spread evenly between the last two */
    double references, duplicates; /* the latter are those that its visit has made already */
    double split_partials;         /* of its visit, or 0 if it is the whole of one */
    double repeats, visit_repeats; /* references that the visit before has made: its own, and its whole visit's */
    double register_fills, filtered, filtered_ids, deltas, gathers;
    double results, sums_added; /* that it divides; that, being a piece, it adds to those of its group */
    bool buffered, piece;
} CoshTaskKind;

/* In each part of the plan, a size class gives two sizes of group, whole or cut; one may give whole visits too. */
#define COSH_MOST_TASK_KINDS (2 * (4 * COSH_SIZE_CLASSES + 1))

typedef struct {
    CoshVisits visits;            /* all of them */
    double idle_visits, idle_ids; /* RACE's, that find no change and end in the filter */
    double duplicable;            /* partials beyond one relation's share of their visit */
    const CoshReuse *reuse;
    CoshTaskKind *end, kinds[COSH_MOST_TASK_KINDS];
} CoshStratum;

void cosh_split_tasks(const CoshModel *model, const CoshDesign *design, const CoshPlan *plan,
                      CoshStratum strata[COSH_STRATA]);

/* How often a task must fill an array of so many entries again, for a list of `length` on average. */
static inline double cosh_refills(const CoshTaskKind *kind, double length, double entries)
{
    if (kind->most * length <= entries * kind->partials)
        return 0;
    double fills_per_partial = length / (entries * kind->partials);
    return mean_ceil(kind->fewest * fills_per_partial, kind->most * fills_per_partial) - 1;
}
