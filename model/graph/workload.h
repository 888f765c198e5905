/* A network on a graph, with the facts about them that no design key changes. Immutable; threads share it. */
#pragma once

#include "model/graph/graph.h"
#include "model/graph/network.h"

typedef struct {
    CoshGraph *graph;
    CoshNetwork network;
} CoshWorkload;

/* Takes its own reference to the graph. Refuses a network whose keys contradict each other. */
CoshWorkload *cosh_workload_new(CoshGraph *graph, const CoshNetwork *network, GError **error);
void cosh_workload_free(CoshWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshWorkload, cosh_workload_free)
