/* The aggregation's results h_vgt in one window and layer. One that is not stored stands for "as in the last snapshot".
 */
#pragma once

#include "model/graph/neighbourhood.h"

typedef struct {
    CoshSnapshotMask live;
    uint64_t first_slot; /* it has a slot for each live snapshot */
    uint16_t id;
} CoshResultGroup;

typedef struct {
    size_t hidden_dim;
    uint64_t *first_group; /* by target index, and one more */
    CoshResultGroup *groups;
    uint32_t *row_of_slot;
    uint32_t row_count;
    float *rows; /* row 0 is all NaN: what a reader finds where nothing was ever stored */
} CoshResults;

/* Empty results for the window and layer that `versions` is at. */
CoshResults *cosh_results_new(const CoshVersions *versions, GError **error);
void cosh_results_free(CoshResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshResults, cosh_results_free)

/* The target must have this group. */
const CoshResultGroup *cosh_results_group(const CoshResults *results, uint32_t target, uint16_t id);

/* Where to write the result of a snapshot in which the group is live. */
float *cosh_results_store(CoshResults *results, const CoshResultGroup *group, uint32_t snapshot);

/* The row of the latest result stored for this snapshot or an earlier one. */
uint32_t cosh_results_row(const CoshResults *results, const CoshResultGroup *group, uint32_t snapshot);

static inline const float *cosh_results_values(const CoshResults *results, uint32_t row)
{
    return results->rows + row * results->hidden_dim;
}
