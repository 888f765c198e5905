/* Up to COSH_BATCH designs side by side: the columns of their slots, and their results. */
#pragma once

#include "model/analytic/batch.h"

#define COSH_MAX_RULES 64

typedef struct {
    CoshBatchResults results;
    uint8_t broken[COSH_BATCH]; /* 1 more than the first rule that the design breaks; 0 if it can be built */
} CoshLanes;

/* Zeroed; free them with g_free. */
CoshLanes *cosh_lanes_new(size_t count);

/* Columns are padded so that the slots of one lane do not all fall into the same cache sets. */
enum { COSH_VECTOR_LANES = 8, COSH_COLUMN_STRIDE = COSH_BATCH + COSH_VECTOR_LANES };

typedef struct {
    size_t count;
    double *cells;
    const double *columns[];
} CoshColumnSet;

CoshColumnSet *cosh_column_set_new(size_t slot_count);
void cosh_column_set_free(CoshColumnSet *set);

/* Writes `count` values into one lane of the columns from `first_slot` on. */
static inline void cosh_column_set_put(CoshColumnSet *set, size_t first_slot, size_t count, size_t lane,
                                       const double *values)
{
    double *cells = set->cells + first_slot * COSH_COLUMN_STRIDE + lane;
    for (size_t slot = 0; slot < count; slot++)
        cells[slot * COSH_COLUMN_STRIDE] = values[slot];
}

/* Sets the results of the first `count` lanes, but not `broken`. */
void cosh_column_set_combine(const CoshColumnSet *set, const CoshModel *model, size_t count, CoshKeyMask changed,
                             CoshLanes *lanes);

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
