#include "model/graph/versions.h"

#include "model/graph/shapes.h"
#include "model/random/hash.h"

#include <gsl/gsl_pow_int.h>

#define FEATURE_CHANGE_SEED UINT64_C(0x76657273696f6e73)

/* A vertex's first-layer input when it last had an edge. */
struct CoshLastInput {
    uint32_t vector;
    uint32_t next_snapshot; /* the one after; 0 if it has had no edge yet */
};

CoshVersions *cosh_versions_new(const CoshWorkload *workload, GError **error)
{
    g_autoptr(CoshVersions) versions = g_new0(CoshVersions, 1);
    const CoshGraph *graph = workload->graph;
    size_t remembered = graph->window_count > 1 ? graph->vertex_count : 0;
    size_t targets = workload->network.layers > 1 ? graph->vertex_count : 0;
    versions->workload = workload;
    if (!(versions->of = cosh_try_array(graph->vertex_count, sizeof *versions->of, error)) ||
        !(versions->last_inputs = cosh_try_array(remembered, sizeof *versions->last_inputs, error)) ||
        !(versions->target_changes = cosh_try_array(targets, sizeof *versions->target_changes, error)))
        return NULL;
    return g_steal_pointer(&versions);
}

void cosh_versions_free(CoshVersions *versions)
{
    if (!versions)
        return;
    g_free(versions->of);
    g_free(versions->last_inputs);
    g_free(versions->target_changes);
    g_free(versions);
}

/* Numbers a vertex's versions. The first keeps the number that it has, if it is `carried` from an earlier window. */
static void number_versions(CoshVersions *versions, CoshVertexVersions *vertex, bool carried)
{
    uint32_t later_count = cosh_mask_count(vertex->starts) - 1;
    if (!carried)
        vertex->first_vector = (uint32_t)versions->end_vector++;
    vertex->second_vector = (uint32_t)versions->end_vector;
    versions->end_vector += later_count;
    versions->constant &= later_count == 0;
}

/* The active snapshots before which the features changed. One draw covers all the steps since the last such
 * snapshot, so a vertex costs nothing while it has no edge. */
static CoshSnapshotMask feature_changes(const CoshVersions *versions, uint32_t vertex, CoshSnapshotMask active,
                                        uint32_t next_snapshot)
{
    double keep_rate = 1 - versions->workload->network.feature_change_rate;
    CoshSnapshotMask changes = 0;
    for (; active && keep_rate < 1; active &= active - 1) {
        uint32_t snapshot = versions->window->first_snapshot + cosh_mask_first(active);
        double draw = cosh_hash_unit(cosh_hash(cosh_hash(FEATURE_CHANGE_SEED, vertex), snapshot));
        if (draw >= gsl_pow_uint(keep_rate, snapshot + 1 - next_snapshot))
            changes |= active & -active;
        next_snapshot = snapshot + 1;
    }
    return changes;
}

static void enter_first_layer(CoshVersions *versions)
{
    const CoshTraversal *traversal = versions->traversal;
    bool remembering = versions->workload->graph->window_count > 1;
    versions->constant = true;
    for (uint32_t i = 0; i < traversal->vertex_count; i++) {
        uint32_t id = traversal->vertices[i];
        CoshSnapshotMask active = traversal->active[i], first = active & -active;
        struct CoshLastInput last = remembering ? versions->last_inputs[id] : (struct CoshLastInput){0};
        CoshSnapshotMask changes = feature_changes(versions, id, active, last.next_snapshot);
        CoshVertexVersions *vertex = &versions->of[id];
        *vertex = (CoshVertexVersions){.starts = changes | first, .first_vector = last.vector};
        number_versions(versions, vertex, last.next_snapshot && !(changes & first));
        if (remembering)
            versions->last_inputs[id] =
                (struct CoshLastInput){cosh_vector_at(vertex, cosh_mask_last(active)),
                                       versions->window->first_snapshot + cosh_mask_last(active) + 1};
    }
}

/* Moves each change to the first active snapshot at or after it: the addition carries it across the inactive ones. */
static CoshSnapshotMask defer_to_active(CoshSnapshotMask changes, CoshSnapshotMask active)
{
    return (changes | ((changes & ~active) + ~active)) & active;
}

static void enter_later_layer(CoshVersions *versions)
{
    const CoshWindow *window = versions->window;
    const CoshTraversal *traversal = versions->traversal;
    bool mixes_time = cosh_layer_mixes_snapshots(&versions->workload->network, versions->layer - 1);
    for (uint32_t target = 0; target < window->target_count; target++) {
        CoshSnapshotMask changes = 0;
        for (uint64_t edge = window->first_edge[target]; edge < window->first_edge[target + 1]; edge++)
            changes |=
                cosh_edge_changes(versions, window->targets[target], edge) | (mixes_time ? window->present[edge] : 0);
        versions->target_changes[target] = changes;
    }
    versions->constant = true;
    for (uint32_t i = 0, target = 0; i < traversal->vertex_count; i++) {
        CoshVertexVersions *vertex = &versions->of[traversal->vertices[i]];
        if (target < window->target_count && window->targets[target] == traversal->vertices[i])
            vertex->starts |= defer_to_active(versions->target_changes[target++], traversal->active[i]);
        number_versions(versions, vertex, false);
    }
}

bool cosh_versions_advance(CoshVersions *versions)
{
    const CoshWorkload *workload = versions->workload;
    versions->first_vector = versions->end_vector;
    if (versions->window && versions->layer + 1 < workload->network.layers) {
        versions->layer++;
        enter_later_layer(versions);
        return true;
    }
    uint32_t next = versions->window ? versions->window_index + 1 : 0;
    if (next == workload->graph->window_count)
        return false;
    versions->window_index = next;
    versions->layer = 0;
    versions->window = &workload->graph->windows[next];
    versions->traversal = &workload->traversals[next];
    versions->snapshots = cosh_mask_all(versions->window->snapshot_count);
    enter_first_layer(versions);
    return true;
}
