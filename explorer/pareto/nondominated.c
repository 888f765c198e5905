#include "explorer/pareto/nondominated.h"

#include "explorer/pareto/staircase.h"
#include "explorer/pareto/tree.h"

#include <math.h>

static bool keep_by_staircase(CoshRows rows, CoshRowRef *sorted, size_t *count, GError **error)
{
    g_autoptr(CoshStaircase) staircase =
        cosh_staircase_new(rows, sorted, (const double[]){INFINITY, INFINITY, INFINITY}, error);
    if (!staircase)
        return false;
    bool kept = false;
    for (size_t i = 0; i < rows.count; i++) {
        /* A covered row is dominated unless it ties with the one before it, whose fate it then shares. */
        kept = cosh_staircase_next(staircase) == COSH_STEP_ADDED ||
               (kept && cosh_ties(cosh_rows_at(rows, cosh_row_number(sorted[*count - 1])),
                                  cosh_rows_at(rows, cosh_row_number(sorted[i])), rows.dimensions));
        if (kept)
            sorted[(*count)++] = sorted[i];
    }
    return true;
}

static bool keep_by_tree(CoshRows rows, CoshRowRef *sorted, size_t *count, GError **error)
{
    g_autoptr(CoshTree) tree = cosh_tree_new(rows, error);
    if (!tree)
        return false;
    for (size_t i = 0; i < rows.count; i++)
        if (!cosh_tree_dominates(tree, cosh_rows_at(rows, cosh_row_number(sorted[i]))))
            sorted[(*count)++] = sorted[i];
    return true;
}

CoshRowRef *cosh_nondominated(CoshRows rows, size_t *count, GError **error)
{
    g_autofree CoshRowRef *refs = cosh_row_refs_new(rows.count, error);
    if (!refs)
        return NULL;
    cosh_rows_sort(rows, refs, refs + rows.count, rows.count);
    *count = 0;
    if (!(rows.dimensions <= 3 ? keep_by_staircase : keep_by_tree)(rows, refs, count, error))
        return NULL;
    return g_steal_pointer(&refs);
}
