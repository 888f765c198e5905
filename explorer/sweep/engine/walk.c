#include "explorer/sweep/engine/walk.h"

#include "explorer/search/shuffle.h"

typedef struct {
    CoshPoint origin, extents;
    size_t axes[COSH_MAX_AXES], axis_count; /* those along which it has a choice, fastest first */
    size_t lane_axes;                       /* how many of them fill the lanes */
    uint64_t lane_points;
    uint64_t number_strides[COSH_MAX_AXES];
} Box;

uint64_t cosh_box_count(const CoshTermLayout *layout)
{
    uint64_t count = 1;
    for (size_t axis = 0; axis < layout->study->sweep->space.axis_count; axis++)
        count *= cosh_boxes_along(layout, axis);
    return count;
}

/* Whether so many points leave at most a quarter of their batches' lanes empty. */
static bool fills_batches(uint64_t points)
{
    return 3 * (-points % COSH_BATCH) <= points;
}

/* The lanes take the other axes while there are any, so that the dense-only ones can be the first to step. */
static void arrange_axes(const CoshTermLayout *layout, Box *box)
{
    const CoshSpace *space = &layout->study->sweep->space;
    bool placed[COSH_MAX_AXES] = {0};
    for (int pass = 0; pass < 3; pass++) {
        for (const size_t *axis = layout->order; axis < layout->order + space->axis_count; axis++) {
            bool in_lanes = !fills_batches(box->lane_points), dense_only = cosh_axis_is_dense_only(space, *axis);
            bool wanted = pass == 0 ? in_lanes && !dense_only : pass == 2 || dense_only;
            if (!wanted || placed[*axis] || box->extents.at[*axis] == 1)
                continue;
            placed[*axis] = true;
            box->axes[box->axis_count++] = *axis;
            box->lane_axes += in_lanes;
            box->lane_points *= in_lanes ? box->extents.at[*axis] : 1;
        }
    }
}

static Box box_at(const CoshTermLayout *layout, uint64_t index)
{
    const CoshSpace *space = &layout->study->sweep->space;
    Box box = {.lane_points = 1};
    for (uint64_t axis = space->axis_count, stride = 1; axis-- > 0; stride *= space->axes[axis].count) {
        box.origin.at[axis] = (uint32_t)(index % cosh_boxes_along(layout, axis)) * layout->box[axis];
        box.extents.at[axis] = MIN(layout->box[axis], space->axes[axis].count - box.origin.at[axis]);
        box.number_strides[axis] = stride;
        index /= cosh_boxes_along(layout, axis);
    }
    arrange_axes(layout, &box);
    return box;
}

static void fill_lanes(const Box *box, uint64_t first, CoshEvaluator *evaluator)
{
    const CoshSpace *space = &evaluator->sweep->space;
    CoshBatch *batch = &evaluator->batch;
    batch->count = MIN(box->lane_points - first, COSH_BATCH);
    for (size_t lane = 0; lane < batch->count; lane++) {
        CoshPoint *point = &batch->points[lane];
        *point = box->origin;
        for (uint64_t i = 0, rest = first + lane; i < box->lane_axes; rest /= box->extents.at[box->axes[i++]])
            point->at[box->axes[i]] += (uint32_t)(rest % box->extents.at[box->axes[i]]);
        batch->numbers[lane] = cosh_space_encode(space, 0, space->axis_count, point);
    }
    cosh_evaluator_load(evaluator);
}

/* False when the odometer has come round. */
static bool step(const Box *box, CoshEvaluator *evaluator)
{
    CoshBatch *batch = &evaluator->batch;
    for (const size_t *axis = box->axes + box->lane_axes; axis < box->axes + box->axis_count; axis++) {
        int64_t shift = batch->shift.at[*axis], steps = shift + 1 < box->extents.at[*axis] ? 1 : -shift;
        cosh_evaluator_move(evaluator, *axis, steps);
        batch->number_shift += (uint64_t)steps * box->number_strides[*axis];
        if (steps > 0)
            return true;
    }
    return false;
}

void cosh_walk_box(const CoshTermLayout *layout, uint64_t number, CoshEvaluator *evaluator, CoshTally *tally,
                   const CoshSieve *sieve)
{
    Box box = box_at(layout, cosh_shuffle(number, cosh_box_count(layout), 0));
    for (uint64_t first = 0; first < box.lane_points; first += COSH_BATCH) {
        fill_lanes(&box, first, evaluator);
        do {
            cosh_evaluator_estimate(evaluator);
            cosh_tally_batch(tally, &evaluator->batch, sieve);
        } while (step(&box, evaluator));
    }
}
