/* The volume that a set of points dominates. */
#pragma once

#include "explorer/pareto/rows.h"

#define COSH_EXACT_HYPERVOLUME_OBJECTIVES 3

/* Of the box from each row up to `reference`, united; a row that is not below it adds nothing. With more than three
 * objectives (and at most 40) it is estimated from 32,768 Sobol points, always the same ones. */
bool cosh_hypervolume(CoshRows rows, const double *reference, double *volume, GError **error);
