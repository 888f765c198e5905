/* Which input each vertex has in each snapshot. A partial is reusable only while both its ends keep their version.
 *
 * In the first layer a vertex's features change at each step with the probability feature_change_rate, by a hash of
 * vertex and snapshot. In a later one they change when its own input or its neighbourhood did in the layer before.
 * Only versions that meet an edge count. Each has a vector number, given in the order of projection. */
#pragma once

#include "model/graph/mask.h"
#include "model/graph/workload.h"

typedef struct {
    CoshSnapshotMask starts; /* the first snapshot with an edge of each of its versions in this window */
    uint32_t first_vector;   /* of the first version; one from an earlier window if that version is still current */
    uint32_t second_vector;  /* the others are numbered on from here */
} CoshVertexVersions;

/* A cursor over the run: each window in turn, and within it each layer. Not shared between threads. */
typedef struct {
    const CoshWorkload *workload;
    const CoshWindow *window;
    const CoshTraversal *traversal;
    uint32_t window_index, layer;
    CoshSnapshotMask snapshots;        /* all of the window's */
    uint64_t first_vector, end_vector; /* new in this window and layer: by ascending vertex, then by time */
    bool constant;                     /* no vertex has a second version */
    CoshVertexVersions *of;            /* by vertex; valid for the traversal's vertices */

    struct CoshLastInput *last_inputs;
    CoshSnapshotMask *target_changes;
} CoshVersions;

/* Starts before the first window. The workload must outlive it. */
CoshVersions *cosh_versions_new(const CoshWorkload *workload, GError **error);
void cosh_versions_free(CoshVersions *versions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshVersions, cosh_versions_free)

/* Moves to the next layer or window, and is false after the last. Linear in the window. */
bool cosh_versions_advance(CoshVersions *versions);

/* The vector of a vertex in a snapshot in which it has an edge. */
static inline uint32_t cosh_vector_at(const CoshVertexVersions *vertex, uint32_t snapshot)
{
    CoshSnapshotMask later_starts = vertex->starts & (vertex->starts - 1) & cosh_mask_all(snapshot + 1);
    return later_starts ? vertex->second_vector + cosh_mask_count(later_starts) - 1 : vertex->first_vector;
}

/* How many of a vertex's versions must be projected in this window and layer. */
static inline uint32_t cosh_versions_new_count(const CoshVersions *versions, uint32_t vertex)
{
    return cosh_mask_count(versions->of[vertex].starts) - (versions->of[vertex].first_vector < versions->first_vector);
}

/* The snapshots at which an edge into `dst` joins, leaves, or stays while one of its ends changes. */
static inline CoshSnapshotMask cosh_edge_changes(const CoshVersions *versions, uint32_t dst, uint64_t edge)
{
    CoshSnapshotMask present = versions->window->present[edge];
    CoshSnapshotMask changes = cosh_mask_steps(present, versions->snapshots);
    if (!versions->constant)
        changes |= present & (versions->of[dst].starts | versions->of[versions->window->src[edge]].starts);
    return changes;
}
