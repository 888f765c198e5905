/* Up to COSH_BATCH points of one variant, side by side in lanes, with their results on each workload. */
#pragma once

#include "explorer/evaluate/lanes.h"
#include "explorer/search/space.h"

/* A lane holds its point plus `shift`, so that a walk over a grid moves all lanes in one step. */
typedef struct {
    size_t count;
    CoshPoint points[COSH_BATCH], shift;
    uint64_t numbers[COSH_BATCH], number_shift;
    CoshLanes *workloads;
} CoshBatch;

static inline uint32_t cosh_batch_at(const CoshBatch *batch, size_t lane, size_t axis)
{
    return batch->points[lane].at[axis] + batch->shift.at[axis];
}
