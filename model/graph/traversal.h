/* What the loader needs to know of a window: the order of its targets, where their lists lie, and its change rate. */
#pragma once

#include "model/graph/graph.h"

typedef struct {
    /* Indices into the window's targets: breadth-first from target to source, each search starting from the lowest
     * target that is not yet visited. */
    uint32_t *order;
    /* By target index, target_count + 1 offsets in 4 B words. A target's record holds, for each snapshot in which it
     * has neighbours, a count and then their ids. */
    uint64_t *first_word;

    uint32_t vertex_count;
    uint32_t *vertices;       /* ascending: those at either end of an edge of the window */
    CoshSnapshotMask *active; /* for each of them, the snapshots in which it has an edge */

    uint64_t edges_total;
    uint64_t most_edges; /* the largest share of edges_total that one target has */
    uint64_t lists;      /* (target, snapshot) pairs with a neighbour */
    uint64_t sublists;   /* (target, relation, snapshot) triples with a neighbour */
    double change_rate;  /* as the graph's, within this window */
} CoshTraversal;

/* One for each window. Linear in the graph. */
CoshTraversal *cosh_traversals_new(const CoshGraph *graph, GError **error);
void cosh_traversals_free(CoshTraversal *traversals, uint32_t count);

/* The change rate of one target's incoming edges, by its index in the window. Linear in them. */
double cosh_target_change_rate(const CoshWindow *window, uint32_t target);
