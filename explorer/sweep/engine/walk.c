#include "explorer/sweep/engine/walk.h"

#include "explorer/search/shuffle.h"

enum { MIN_PIECE_BATCHES = 32, MAX_PIECE_BATCHES = 4096, WANTED_PIECES = 256 };

static uint64_t divide_up(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

static bool fills_batches(uint64_t points)
{
    return 8 * points >= 7 * divide_up(points, COSH_BATCH) * COSH_BATCH;
}

CoshWalk cosh_walk_plan(const CoshTermLayout *layout)
{
    const CoshSpace *space = &layout->study->sweep->space;
    CoshWalk walk = {.layout = layout, .lane_points = 1, .steps = 1};
    while (walk.lane_axes < layout->order_count && !fills_batches(walk.lane_points))
        walk.lane_points *= space->axes[layout->order[walk.lane_axes++]].count;
    for (size_t i = walk.lane_axes; i < layout->order_count; i++)
        walk.steps *= space->axes[layout->order[i]].count;
    walk.fillings = divide_up(walk.lane_points, COSH_BATCH);
    walk.batch_count = (uint64_t)cosh_space_size(space, 0, space->workload_axis_count) * walk.fillings * walk.steps;
    walk.piece_batches = CLAMP(walk.batch_count / WANTED_PIECES, MIN_PIECE_BATCHES, MAX_PIECE_BATCHES);
    walk.piece_count = divide_up(walk.batch_count, walk.piece_batches);
    return walk;
}

static void fill_lanes(const CoshWalk *walk, uint64_t filling, CoshEvaluator *evaluator)
{
    const CoshSpace *space = &evaluator->sweep->space;
    CoshBatch *batch = &evaluator->batch;
    uint64_t first = filling % walk->fillings * COSH_BATCH;
    CoshPoint point = {0};
    cosh_space_decode(space, 0, space->workload_axis_count, filling / walk->fillings, &point);
    batch->count = MIN(walk->lane_points - first, COSH_BATCH);
    for (size_t lane = 0; lane < batch->count; lane++) {
        uint64_t rest = first + lane;
        for (const size_t *axis = walk->layout->order; axis < walk->layout->order + walk->lane_axes; axis++) {
            point.at[*axis] = (uint32_t)(rest % space->axes[*axis].count);
            rest /= space->axes[*axis].count;
        }
        batch->points[lane] = point;
        batch->numbers[lane] = cosh_space_encode(space, 0, space->axis_count, &point);
    }
    cosh_evaluator_load(evaluator);
}

static void go_to_step(const CoshWalk *walk, uint64_t step, CoshEvaluator *evaluator)
{
    const CoshSpace *space = &evaluator->sweep->space;
    for (size_t i = walk->lane_axes; i < walk->layout->order_count; i++) {
        size_t axis = walk->layout->order[i];
        cosh_evaluator_move(evaluator, axis, (uint32_t)(step % space->axes[axis].count));
        step /= space->axes[axis].count;
    }
    evaluator->batch.number_shift = cosh_space_encode(space, 0, space->axis_count, &evaluator->batch.shift);
}

void cosh_walk_piece(const CoshWalk *walk, uint64_t piece, CoshEvaluator *evaluator, CoshTally *tally,
                     const CoshSieve *sieve)
{
    uint64_t first = cosh_shuffle(piece, walk->piece_count, 0) * walk->piece_batches;
    uint64_t end = MIN(first + walk->piece_batches, walk->batch_count);
    for (uint64_t batch = first; batch < end; batch++) {
        if (batch == first || batch % walk->steps == 0)
            fill_lanes(walk, batch / walk->steps, evaluator);
        go_to_step(walk, batch % walk->steps, evaluator);
        cosh_evaluator_estimate(evaluator);
        cosh_tally_batch(tally, &evaluator->batch, sieve);
    }
}
