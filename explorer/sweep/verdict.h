/* From a design's results on each workload to its one row: geometric means, and whether it meets the constraints. */
#pragma once

#include "explorer/sweep/sweep.h"

/* Of values that are not negative. Exact when they are all equal, and the same bits on every machine. */
double cosh_geometric_mean(const double *values, size_t count);

/* The same, rounded if the figure is a whole number. */
double cosh_mean_figure(CoshFigure figure, const double *values, size_t count);

/* The figures, mode, bottleneck and reason of a row, from a result for each workload. With several workloads the
 * details (units, stages, events) are the first one's. */
CoshResult cosh_mean_result(const CoshResult *results, size_t count);

static inline bool cosh_constraint_breaks(const CoshConstraint *constraint, double value)
{
    return constraint->is_max ? value > constraint->limit : value < constraint->limit;
}

/* By what share of the limit the value is beyond it; negative when there is room to spare. */
static inline double cosh_constraint_excess(const CoshConstraint *constraint, double value)
{
    double beyond = constraint->is_max ? value - constraint->limit : constraint->limit - value;
    return constraint->limit > 0 ? beyond / constraint->limit : beyond;
}

/* The first constraint that a built design breaks on some workload, or NULL. */
const CoshConstraint *cosh_broken_constraint(const CoshSweep *sweep, const CoshResult *results);

/* Such as "area_mm2 above 60". */
char *cosh_constraint_rejection(const CoshConstraint *constraint);

/* Whether the design can be built for every workload and breaks no constraint. */
bool cosh_is_feasible(const CoshSweep *sweep, const CoshResult *results);

/* The knee and the hypervolume are taken in log space, where an objective of 0 counts as very small. */
double cosh_log_objective(double value);
