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
} CoshSplitter;

bool cosh_splitter_init(CoshSplitter *splitter, CoshNeighbourhood *neighbourhood, const CoshDesign *design,
                        GError **error);
void cosh_splitter_clear(CoshSplitter *splitter);

/* The walk's next task, which the caller owns. NULL at its end, or with an error for lack of memory. */
CoshTask *cosh_splitter_next(CoshSplitter *splitter, GError **error);
