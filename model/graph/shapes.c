#include "model/graph/shapes.h"

#define QUERY_KEY_VALUE 3

bool cosh_layer_mixes_snapshots(const CoshNetwork *network, uint32_t layer)
{
    return network->stages == COSH_STAGES_ALL && (network->gnn == COSH_GNN_HTGNN || layer + 1 == network->layers);
}

uint32_t cosh_dense_passes(const CoshNetwork *network, uint32_t layer, CoshDensePass passes[COSH_MAX_DENSE_PASSES])
{
    if (network->stages != COSH_STAGES_ALL)
        return 0;
    bool attends = cosh_layer_mixes_snapshots(network, layer);
    int64_t semantic_cols = network->hidden_dim, temporal_cols = attends ? QUERY_KEY_VALUE * network->hidden_dim : 0;
    if (network->gnn != COSH_GNN_HTGNN) {
        passes[0] = (CoshDensePass){true, true, attends, {semantic_cols, temporal_cols}};
        return 1;
    }
    /* HTGNN's e is a mean over all vertices, so every score comes before any sum. */
    passes[0] = (CoshDensePass){true, false, false, {semantic_cols, 0}};
    passes[1] = (CoshDensePass){false, true, attends, {0, temporal_cols}};
    return 2;
}

uint64_t cosh_network_weight_bytes(const CoshNetwork *network, const CoshGraph *graph)
{
    int64_t values = 0;
    for (uint32_t layer = 0; layer < network->layers; layer++) {
        values += graph->vertex_type_count * cosh_layer_input_dim(network, layer) * network->hidden_dim;
        CoshDensePass passes[COSH_MAX_DENSE_PASSES];
        for (uint32_t pass = cosh_dense_passes(network, layer, passes); pass-- > 0;)
            for (int step = 0; step < COSH_STEP_COUNT; step++)
                values += network->hidden_dim * passes[pass].product_cols[step];
    }
    return (uint64_t)values * COSH_VALUE_BYTES;
}

/* A target's counts in one window. */
typedef struct {
    uint64_t results; /* h_vgt that were computed */
    uint64_t sums;    /* h_vt to compute */
    uint64_t terms;   /* of those sums */
    uint64_t rows;    /* snapshots in which it has a neighbour */
} Counts;

static Counts count_rows(const CoshNeighbourhood *neighbourhood, bool reuse)
{
    const CoshNetwork *network = &neighbourhood->versions->workload->network;
    /* HTGNN weighs the groups anew in every snapshot. */
    CoshSnapshotMask summed = reuse && network->gnn != COSH_GNN_HTGNN ? 0 : neighbourhood->live;
    Counts counts = {.rows = cosh_mask_count(neighbourhood->live)};
    for (uint32_t group = 0; group < neighbourhood->group_count; group++) {
        counts.results += cosh_mask_count(cosh_group_results(&neighbourhood->groups[group], reuse));
        summed |= neighbourhood->groups[group].changed & neighbourhood->live;
    }
    counts.sums = cosh_mask_count(summed);
    for (uint32_t group = 0; group < neighbourhood->group_count; group++)
        counts.terms += cosh_mask_count(neighbourhood->groups[group].live & summed);
    return counts;
}

static void add_attention(CoshDenseWork *work, const CoshNetwork *network, const Counts *counts)
{
    CoshStepWork *step = &work->steps[COSH_STEP_TEMPORAL];
    uint64_t hidden = (uint64_t)network->hidden_dim, heads = (uint64_t)network->heads, rows = counts->rows;
    uint64_t pairs = network->gnn == COSH_GNN_HTGNN ? rows * rows : rows * (rows + 1) / 2;
    step->product_rows += counts->sums;
    step->macs += pairs * 2 * hidden; /* a score, and a term of the sum */
    step->specials += (pairs + rows) * heads;
    if (network->gnn == COSH_GNN_HTGNN) { /* the gated residual, from z_v */
        step->macs += rows * 2 * hidden;
        work->loaded_vectors += rows;
    } else if (network->gnn == COSH_GNN_MTHG_PA) { /* one more aggregation over the snapshots so far */
        step->macs += (rows + pairs) * hidden;
        step->specials += (pairs + rows) * heads;
    }
    work->held_vectors += QUERY_KEY_VALUE * counts->sums + rows;
}

void cosh_dense_work_add(CoshDenseWork *work, const CoshDensePass *pass, const CoshNeighbourhood *neighbourhood,
                         bool reuse)
{
    const CoshNetwork *network = &neighbourhood->versions->workload->network;
    uint64_t hidden = (uint64_t)network->hidden_dim;
    Counts counts = count_rows(neighbourhood, reuse);
    CoshStepWork *semantic = &work->steps[COSH_STEP_SEMANTIC];
    work->loaded_vectors += counts.results;
    work->held_vectors += counts.results;
    if (pass->scores) { /* q . tanh(W h + b) */
        semantic->product_rows += counts.results;
        semantic->adds += counts.results * hidden;
        semantic->specials += counts.results * hidden;
        semantic->macs += counts.results * hidden;
        work->held_vectors += counts.results;
    }
    if (pass->combines) {
        semantic->specials += counts.terms + counts.sums;
        semantic->macs += counts.terms * hidden;
        work->stored_vectors += pass->attends ? counts.rows : counts.sums;
    }
    if (pass->attends)
        add_attention(work, network, &counts);
}
