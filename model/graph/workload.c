#include "model/graph/workload.h"

#include "model/graph/shapes.h"
#include "model/graph/versions.h"

#include <inttypes.h>

#define OVERFLOWS_PER_EDGE 4 /* in the update buffer, in G_all, as a join and as a leave */

/* The host takes outputs as they come, and list overflow is soon read back, so each goes round in a ring. */
#define RING_BYTES (UINT64_C(128) << 20)

static uint16_t group_of(const CoshWorkload *workload, uint32_t relation)
{
    switch (workload->network.gnn) {
    case COSH_GNN_DYHAN:
        return workload->graph->relations[relation].edge_type;
    case COSH_GNN_HTGNN:
        return workload->graph->relations[relation].src_type;
    case COSH_GNN_MTHG_PA:
        break;
    }
    return (uint16_t)relation;
}

static bool count_vectors(CoshWorkload *workload, GError **error)
{
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, error);
    if (!versions)
        return false;
    uint64_t *bytes = workload->region_bytes;
    while (cosh_versions_advance(versions)) {
        uint64_t input_bytes = (versions->end_vector - versions->first_vector) *
                               cosh_stored_bytes(cosh_layer_input_dim(&workload->network, versions->layer));
        if (versions->layer == 0)
            bytes[COSH_REGION_INPUTS] += input_bytes;
        else
            bytes[COSH_REGION_OUTPUTS] = MAX(bytes[COSH_REGION_OUTPUTS], input_bytes);
    }
    if (versions->end_vector >= UINT32_MAX)
        return cosh_refuse(error,
                           "the workload has %" PRIu64 " projected feature vectors, more than any HBM holds; "
                           "lower layers or feature_change_rate",
                           versions->end_vector);
    workload->vector_count = versions->end_vector;
    return true;
}

static void measure_regions(CoshWorkload *workload)
{
    uint64_t *bytes = workload->region_bytes;
    uint64_t vector_bytes = cosh_stored_bytes(workload->network.hidden_dim);
    bool dense = workload->network.stages == COSH_STAGES_ALL;
    for (uint32_t window = 0; window < workload->graph->window_count; window++) {
        const CoshTraversal *traversal = &workload->traversals[window];
        workload->most_edges = MAX(workload->most_edges, traversal->most_edges);
        bytes[COSH_REGION_WORK_LIST] += traversal->lists * COSH_VISIT_BYTES;
        bytes[COSH_REGION_LISTS] += (traversal->edges_total + traversal->lists) * COSH_ID_BYTES;
        bytes[COSH_REGION_RESULTS] = MAX(bytes[COSH_REGION_RESULTS], traversal->sublists * vector_bytes);
        uint64_t output_bytes = dense ? traversal->lists * vector_bytes : 0;
        uint64_t overflow_bytes = traversal->edges_total * OVERFLOWS_PER_EDGE * COSH_ID_BYTES;
        bytes[COSH_REGION_OUTPUTS] = MAX(bytes[COSH_REGION_OUTPUTS], MIN(output_bytes, RING_BYTES));
        bytes[COSH_REGION_OVERFLOW] = MAX(bytes[COSH_REGION_OVERFLOW], MIN(overflow_bytes, RING_BYTES));
    }
    bytes[COSH_REGION_WEIGHTS] = cosh_network_weight_bytes(&workload->network, workload->graph);
    bytes[COSH_REGION_VECTORS] = workload->vector_count * vector_bytes;
    bytes[COSH_REGION_SPILLS] =
        (workload->most_edges + COSH_MAX_WINDOW) * cosh_partial_stored_bytes(&workload->network);
    for (int region = 0; region < COSH_REGION_COUNT; region++)
        workload->footprint_bytes += bytes[region];
}

CoshWorkload *cosh_workload_new(CoshGraph *graph, const CoshNetwork *network, GError **error)
{
    if (network->hidden_dim % network->heads) {
        cosh_refuse(error, "heads (%" PRId64 ") does not divide hidden_dim (%" PRId64 "); choose a number that does",
                    network->heads, network->hidden_dim);
        return NULL;
    }
    g_autoptr(CoshWorkload) workload = g_new0(CoshWorkload, 1);
    workload->graph = cosh_graph_ref(graph);
    workload->network = *network;
    workload->group_of = g_new(uint16_t, graph->relation_count);
    for (uint32_t relation = 0; relation < graph->relation_count; relation++)
        workload->group_of[relation] = group_of(workload, relation);
    workload->traversals = cosh_traversals_new(graph, error);
    if (!workload->traversals || !count_vectors(workload, error))
        return NULL;
    measure_regions(workload);
    return g_steal_pointer(&workload);
}

void cosh_workload_free(CoshWorkload *workload)
{
    if (!workload)
        return;
    cosh_traversals_free(workload->traversals, workload->graph->window_count);
    g_free(workload->group_of);
    cosh_graph_unref(workload->graph);
    g_free(workload);
}
