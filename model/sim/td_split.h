/* The dispatcher's rule for turning visits into tasks: a large one is split by group, and then by neighbour subset. */
#pragma once

#include "model/sim/cvf_lists.h"
#include "model/sim/hdl_traversal.h"

typedef struct {
    CoshWalk walk;
    uint64_t task_limit;
    bool ran[COSH_MODE_COUNT];

    /* What is left of the current visit. */
    CoshVisit visit;
    CoshSegment *segments;
    uint32_t next_segment, segment_count;
    bool whole;       /* it is one task */
    uint64_t pieces;  /* still to cut from the next segment */
    CoshMerge *merge; /* of those */
} CoshTaskSplitter;

bool cosh_task_splitter_init(CoshTaskSplitter *splitter, CoshNeighbourhood *neighbourhood, const CoshDesign *design,
                             GError **error);
void cosh_task_splitter_clear(CoshTaskSplitter *splitter);

/* The walk's next task, which the caller owns. NULL at its end, or with an error for lack of memory. */
CoshTask *cosh_task_splitter_next(CoshTaskSplitter *splitter, GError **error);
