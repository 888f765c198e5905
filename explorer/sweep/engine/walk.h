/* A whole grid through the model, in numbered pieces.
 *
 * The first axes of the layout's order fill the lanes of a batch. The batch then steps through the other axes like an
 * odometer, so that most parts of the model keep their columns from one step to the next. */
#pragma once

#include "explorer/sweep/engine/tally.h"

typedef struct {
    const CoshTermLayout *layout;
    size_t lane_axes;
    uint64_t lane_points, fillings; /* the combinations of those axes, and how many batches they fill */
    uint64_t steps;                 /* the combinations of the other design axes */
    uint64_t batch_count, piece_batches, piece_count;
} CoshWalk;

CoshWalk cosh_walk_plan(const CoshTermLayout *layout);

/* Pieces lie scattered over the grid, so that the first few already give a front that rejects most points. */
void cosh_walk_piece(const CoshWalk *walk, uint64_t piece, CoshEvaluator *evaluator, CoshTally *tally,
                     const CoshSieve *sieve);
