/* Up to COSH_BATCH points of one variant, side by side in lanes, with their results on each workload. */
#pragma once

#include "explorer/search/space.h"
#include "model/analytic/batch.h"

#define COSH_MAX_RULES 64

typedef struct {
    CoshBatchResults results;
    uint8_t broken[COSH_BATCH]; /* 1 more than the first rule that the design breaks; 0 if it can be built */
} CoshLanes;

/* Zeroed memory for g_free that starts on a cache line, as a vector that straddles two takes twice as long to load. */
void *cosh_lines_new(size_t bytes);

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

/* One lane's results, in a form that can be stored and sent. */
typedef struct {
    double figures[COSH_FIGURE_COUNT];
    uint16_t broken, mode, bottleneck, extrapolated;
} CoshBrief;

CoshBrief cosh_lanes_get(const CoshLanes *lanes, size_t lane);
void cosh_lanes_set(CoshLanes *lanes, size_t lane, const CoshBrief *brief);

/* A brief has none of a result's details by unit, stage or event. */
CoshBrief cosh_brief_of(const CoshResult *result);
void cosh_brief_expand(const CoshBrief *brief, CoshEngine engine, CoshResult *result);
bool cosh_brief_is_valid(const CoshBrief *brief);
