/* A network on a graph, with the facts about them that no design key changes. Immutable; threads share it. */
#pragma once

#include "model/graph/network.h"
#include "model/graph/traversal.h"

/* The arrays that a run keeps in HBM. The last four are used again by every window and layer. */
typedef enum {
    COSH_REGION_WEIGHTS,
    COSH_REGION_WORK_LIST, /* a record for each visit to a target */
    COSH_REGION_LISTS,     /* the targets' neighbour lists */
    COSH_REGION_INPUTS,    /* x of each version */
    COSH_REGION_VECTORS,   /* z of each version and layer, by vector number */
    COSH_REGION_RESULTS,   /* h of each target, group and snapshot */
    COSH_REGION_OUTPUTS,   /* what a layer hands to the next, or to the host */
    COSH_REGION_SPILLS,    /* vectors that do not fit the aggregation buffer */
    COSH_REGION_OVERFLOW,  /* list entries that do not fit the update buffer or the arrays */
    COSH_REGION_COUNT
} CoshRegion;

#define COSH_VISIT_BYTES 8 /* a record of the work list: the target and the place of its lists */

typedef struct {
    CoshGraph *graph;
    CoshNetwork network;
    uint16_t *group_of;        /* by relation: the group that the network puts it in */
    CoshTraversal *traversals; /* by window */
    uint64_t most_edges;       /* the largest of the traversals' */
    uint64_t vector_count;     /* (layer, vertex, version) triples of the whole run; each is projected once */
    uint64_t region_bytes[COSH_REGION_COUNT]; /* enough for any design and dataflow */
    uint64_t footprint_bytes;                 /* their sum */
} CoshWorkload;

/* Takes its own reference to the graph. Refuses a network whose keys contradict each other. Linear in the graph. */
CoshWorkload *cosh_workload_new(CoshGraph *graph, const CoshNetwork *network, GError **error);
void cosh_workload_free(CoshWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshWorkload, cosh_workload_free)
