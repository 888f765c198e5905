/* What the dataflow and the fallback make of the run. */
#pragma once

#include "model/analytic/parts.h"

/* Visits, as a weighted sum of two histograms. */
typedef struct {
    const CoshHistogram *histograms[2];
    double weights[2];
} CoshPlanPart;

typedef struct {
    CoshMode mode;
    CoshDataflow order; /* whose stream has the reuse distances */
    double partials;
    double fresh_share;            /* of the results that reuse would save, those that are computed all the same */
    CoshPlanPart buffered, direct; /* the visits that run FLAG, and the others */
} CoshPlan;

CoshPlan cosh_plan(const CoshModel *model, const CoshDesign *design);
