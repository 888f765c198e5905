/* A k-d tree that finds a dominating point in any number of objectives. */
#pragma once

#include "explorer/pareto/rows.h"

typedef struct CoshTree CoshTree;

/* Copies the objectives. O(n log n). */
CoshTree *cosh_tree_new(CoshRows rows, GError **error);
void cosh_tree_free(CoshTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTree, cosh_tree_free)

/* Whether some row is nowhere worse than the point, and somewhere better. */
bool cosh_tree_dominates(const CoshTree *tree, const double *point);
