/* Which axes each part of the model depends on, and how to cut the space so that its tables pay.
 *
 * The space is cut into boxes, as a matrix product is into blocks: large enough that each entry of a part serves many
 * designs, and small enough that the entries which one box needs fit the part's table together. */
#pragma once

#include "explorer/sweep/study.h"
#include "model/analytic/batch.h"

/* A term of the model, or a rule of feasibility with one slot that is 1 where it is broken. */
typedef struct {
    CoshKeyMask keys;
    size_t first_slot, slot_count;
    size_t axes[COSH_MAX_AXES], axis_count; /* those it depends on that have a choice, workload axes included */
    double entry_count;
    size_t table_rows; /* a power of two */
    /* A point's entry is the sum of its places in its box times `strides`, and its box's places times `box_strides`,
     * so a box's entries are consecutive. Both are by axis, and 0 for one that the part does not depend on. */
    uint64_t strides[COSH_MAX_AXES], box_strides[COSH_MAX_AXES];
    bool numbered; /* false if the entries are too many for 64 bits; the part is then computed for each design */
} CoshPart;

typedef struct {
    const CoshStudy *study;
    CoshPart *parts; /* the terms, then the rules */
    size_t term_count, part_count, slot_count;
    uint32_t box[COSH_MAX_AXES]; /* its extent on each axis; 1 on a workload axis */
    size_t order[COSH_MAX_AXES]; /* the axes, those on which the fewest slots depend first */
} CoshTermLayout;

CoshTermLayout *cosh_term_layout_new(const CoshStudy *study);
void cosh_term_layout_free(CoshTermLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTermLayout, cosh_term_layout_free)

/* How many boxes lie along an axis; the last may be short. */
/* The design keys that an axis moves; a workload axis counts as all. */
static inline CoshKeyMask cosh_axis_keys(const CoshSpace *space, size_t axis)
{
    return axis < space->workload_axis_count ? COSH_ALL_KEYS
                                             : (CoshKeyMask)1 << (space->axes[axis].key - cosh_design_keys.keys);
}

/* Whether a step along the axis leaves the aggregate phases as they were. */
static inline bool cosh_axis_is_dense_only(const CoshSpace *space, size_t axis)
{
    return !(cosh_axis_keys(space, axis) & ~COSH_DENSE_ONLY_KEYS);
}

static inline uint32_t cosh_boxes_along(const CoshTermLayout *layout, size_t axis)
{
    return (layout->study->sweep->space.axes[axis].count - 1) / layout->box[axis] + 1;
}
