/* A dynamic heterogeneous graph in memory, cut into windows of snapshots. Immutable once built; threads share it. */
#pragma once

#include "model/error.h"

#include <stdint.h>

#define COSH_MAX_WINDOW 64

/* Bit t: true in the window's snapshot t. */
typedef uint64_t CoshSnapshotMask;

typedef struct {
    uint16_t src_type, edge_type, dst_type;
} CoshRelation;

/* The union of a window's snapshots, by target. A target's edges are its G_all, ordered by relation, then source. */
typedef struct {
    uint32_t first_snapshot, snapshot_count;
    uint32_t target_count;
    uint32_t *targets;    /* ascending: the vertices with an incoming edge in this window */
    uint64_t *first_edge; /* target_count + 1 offsets into the three arrays below */
    uint32_t *src;
    uint16_t *relation;
    CoshSnapshotMask *present; /* never 0 */
} CoshWindow;

/* Vertices are numbered by type, then by the natural order of their ids; each has an edge in some snapshot. */
typedef struct {
    uint32_t vertex_count, vertex_type_count, edge_type_count, relation_count, snapshot_count, window_count;
    uint32_t *first_vertex; /* vertex_type_count + 1 entries: type i is first_vertex[i] up to first_vertex[i + 1] */
    CoshRelation *relations;
    CoshWindow *windows;
    uint64_t *edges_per_snapshot;
    uint64_t edges_total, edges_union;
    double change_rate; /* over all consecutive snapshots, across windows too */
} CoshGraph;

/* An edge that is present from snapshot `first` through `last`. `dst` aggregates from `src`. */
typedef struct {
    uint32_t src, dst;
    uint16_t first, last;
    uint16_t relation;
} CoshSpan;

typedef struct {
    uint32_t vertex_type_count;
    const uint32_t *first_vertex; /* as in CoshGraph, but vertices without an edge may be among them */
    uint32_t relation_count;
    const CoshRelation *relations;
    uint32_t snapshot_count;
    uint32_t window; /* 1 to COSH_MAX_WINDOW */
} CoshGraphShape;

/* Builds a graph from spans in any order, which may repeat and overlap and which it may reorder. Vertices, types and
 * relations without an edge are dropped, and the rest keep their order. Linear in the spans and the result. */
CoshGraph *cosh_graph_new(const CoshGraphShape *shape, CoshSpan *spans, size_t span_count, GError **error);

CoshGraph *cosh_graph_ref(CoshGraph *graph);
void cosh_graph_unref(CoshGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshGraph, cosh_graph_unref)

uint32_t cosh_graph_vertex_type(const CoshGraph *graph, uint32_t vertex);
