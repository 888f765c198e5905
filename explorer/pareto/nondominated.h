/* The front of points that are all in memory. */
#pragma once

#include "explorer/pareto/rows.h"

/* The rows that no other dominates, and their *count, sorted by the objectives. Ties are all kept, in their own order.
 * Linear time for up to three objectives. */
CoshRowRef *cosh_nondominated(CoshRows rows, size_t *count, GError **error);
