/* Which axes each part of the model depends on, and the order of axes that makes its tables pay best. */
#pragma once

#include "explorer/sweep/study.h"

/* A term of the model, or a rule of feasibility with one slot that is 1 where it is broken. A part's entry for a point
 * is the sum of the point's positions times the strides. */
typedef struct {
    CoshKeyMask keys;
    size_t first_slot, slot_count;
    size_t axes[COSH_MAX_AXES], axis_count; /* those it depends on, workload axes included */
    uint64_t strides[COSH_MAX_AXES];        /* by axis; 0 for any other */
    double entry_count;
} CoshPart;

/* Beyond this, entries have no distinct numbers and the part is computed afresh for each design. */
#define COSH_MAX_ENTRIES 0x1p63

typedef struct {
    const CoshStudy *study;
    CoshPart *parts; /* the terms, then the rules */
    size_t term_count, part_count, slot_count;
    /* The design axes, those that the least of the model depends on first. A grid is walked with these changing
     * fastest, so that the costly parts change rarely and each is computed about once for each of its entries. */
    size_t order[COSH_MAX_AXES], order_count;
} CoshTermLayout;

CoshTermLayout *cosh_term_layout_new(const CoshStudy *study);
void cosh_term_layout_free(CoshTermLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTermLayout, cosh_term_layout_free)
