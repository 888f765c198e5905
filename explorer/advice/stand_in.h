/* Graphs that stand in for one with another change rate or another length: its own edges, with other times. */
#pragma once

#include "model/graph/graph.h"

typedef struct CoshStandIn CoshStandIn;

/* Takes the edges of the graph's largest whole window. If its snapshots hold more than `most_edges` in all, every few
 * consecutive vertices become one, which has the incoming edges of one of them: that keeps the degrees, the locality
 * and the ratio of edges to vertices. The graph must outlive the stand-in. NULL if that leaves no edge. */
CoshStandIn *cosh_stand_in_new(const CoshGraph *graph, uint64_t most_edges);
void cosh_stand_in_free(CoshStandIn *stand_in);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshStandIn, cosh_stand_in_free)

/* How many vertices became one. */
uint32_t cosh_stand_in_fold(const CoshStandIn *stand_in);

/* Each edge lasts `lifetime` snapshots on average, from a random time, for a change rate near 2 / (lifetime + 1). The
 * snapshots keep their size: edges are left out, or repeated with a source close by, as that needs. */
CoshGraph *cosh_stand_in_with_lifetime(const CoshStandIn *stand_in, double lifetime, GError **error);

/* Only the `count` snapshots in the middle of the window, which has at least as many. */
CoshGraph *cosh_stand_in_with_length(const CoshStandIn *stand_in, uint32_t count, GError **error);
