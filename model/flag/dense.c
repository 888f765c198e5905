#include "model/flag/dense.h"

#include "model/flag/score.h"
#include "model/flag/vector.h"
#include "model/graph/shapes.h"

#include <string.h>

struct CoshDense {
    const CoshVersions *versions;
    const CoshWeights *weights;
    const CoshResults *results;
    const float *vectors;
    float *scores;      /* e, by row of the results */
    float *mean_scores; /* htgnn: by group and snapshot */

    uint32_t target; /* whose outputs are held */
    CoshSnapshotMask live;
    /* By snapshot, in one block. */
    float *outputs, *products, *attended;
};

static void score_results(CoshDense *dense)
{
    const CoshWeights *weights = dense->weights;
    size_t hidden = weights->hidden_dim;
    float *product = dense->products;
    for (uint32_t row = 0; row < dense->results->row_count; row++) {
        cosh_multiply(product, cosh_results_values(dense->results, row), weights->semantic, hidden, hidden);
        for (size_t i = 0; i < hidden; i++) /* tanh, on the exponential unit */
            product[i] = 2 / (1 + expf(-2 * (product[i] + weights->bias[i]))) - 1;
        dense->scores[row] = cosh_dot(weights->q, product, hidden);
    }
}

/* HTGNN's e of a group in a snapshot is the mean over all targets. They are millions, so the sums are kept wide. */
static void average_scores(CoshDense *dense)
{
    const CoshResults *results = dense->results;
    const CoshResultGroup *end = results->groups + results->first_group[dense->versions->window->target_count];
    size_t cells = (size_t)dense->versions->workload->graph->vertex_type_count * COSH_MAX_WINDOW;
    g_autofree double *sums = g_new0(double, cells);
    g_autofree uint32_t *counts = g_new0(uint32_t, cells);
    for (const CoshResultGroup *group = results->groups; group < end; group++) {
        for (CoshSnapshotMask left = group->live; left; left &= left - 1) {
            uint32_t snapshot = cosh_mask_first(left);
            sums[group->id * COSH_MAX_WINDOW + snapshot] += dense->scores[cosh_results_row(results, group, snapshot)];
            counts[group->id * COSH_MAX_WINDOW + snapshot]++;
        }
    }
    dense->mean_scores = g_new(float, cells);
    for (size_t cell = 0; cell < cells; cell++)
        dense->mean_scores[cell] = (float)(sums[cell] / MAX(counts[cell], 1));
}

/* h_vt for all the target's snapshots. */
static void combine_groups(CoshDense *dense)
{
    const CoshResults *results = dense->results;
    size_t hidden = results->hidden_dim;
    float totals[COSH_MAX_WINDOW] = {0};
    dense->live = 0;
    for (uint64_t i = results->first_group[dense->target]; i < results->first_group[dense->target + 1]; i++) {
        const CoshResultGroup *group = &results->groups[i];
        for (CoshSnapshotMask left = group->live; left; left &= left - 1) {
            uint32_t snapshot = cosh_mask_first(left), row = cosh_results_row(results, group, snapshot);
            float *output = dense->outputs + snapshot * hidden;
            float weight = expf(dense->mean_scores ? dense->mean_scores[group->id * COSH_MAX_WINDOW + snapshot]
                                                   : dense->scores[row]);
            if (!(dense->live & cosh_mask_only(snapshot)))
                memset(output, 0, hidden * sizeof *output);
            cosh_add_scaled(output, weight, cosh_results_values(results, row), hidden);
            totals[snapshot] += weight;
        }
        dense->live |= group->live;
    }
    for (CoshSnapshotMask left = dense->live; left; left &= left - 1) {
        float *output = dense->outputs + cosh_mask_first(left) * hidden;
        cosh_scale(output, 1 / totals[cosh_mask_first(left)], output, hidden);
    }
}

/* A head's mean of the `seen` snapshots' rows, which lie `stride` values apart. */
static void weighted_mean(float *mean, CoshSnapshotMask seen, const float *weights, const float *rows, size_t stride,
                          size_t width)
{
    float total = 0;
    memset(mean, 0, width * sizeof *mean);
    for (; seen; seen &= seen - 1) {
        cosh_add_scaled(mean, weights[cosh_mask_first(seen)], rows + cosh_mask_first(seen) * stride, width);
        total += weights[cosh_mask_first(seen)];
    }
    cosh_scale(mean, 1 / total, mean, width);
}

static void project_outputs(CoshDense *dense)
{
    size_t hidden = dense->weights->hidden_dim;
    uint32_t before = 0;
    for (CoshSnapshotMask left = dense->live; left; left &= left - 1) {
        uint32_t snapshot = cosh_mask_first(left);
        const float *input = dense->outputs + snapshot * hidden;
        float *product = dense->products + 3 * hidden * snapshot;
        if (left != dense->live && memcmp(input, dense->outputs + before * hidden, hidden * sizeof *input) == 0)
            memcpy(product, dense->products + 3 * hidden * before, 3 * hidden * sizeof *product);
        else
            cosh_multiply(product, input, dense->weights->query_key_value, hidden, 3 * hidden);
        before = snapshot;
    }
}

/* Scaled dot-product attention of the head that starts at value `at`. */
static void attend(const CoshDense *dense, size_t at, bool causal, float *attended)
{
    size_t hidden = dense->weights->hidden_dim, width = dense->weights->head_dim, stride = 3 * hidden;
    const float *queries = dense->products + at, *keys = queries + hidden, *values = keys + hidden;
    float weights[COSH_MAX_WINDOW] = {0}, scale = 1 / sqrtf((float)width);
    for (CoshSnapshotMask left = dense->live; left; left &= left - 1) {
        uint32_t snapshot = cosh_mask_first(left);
        CoshSnapshotMask seen = causal ? dense->live & cosh_mask_all(snapshot + 1) : dense->live;
        float highest = -INFINITY;
        for (CoshSnapshotMask others = seen; others; others &= others - 1) {
            uint32_t other = cosh_mask_first(others);
            weights[other] = scale * cosh_dot(queries + snapshot * stride, keys + other * stride, width);
            highest = MAX(highest, weights[other]);
        }
        for (CoshSnapshotMask others = seen; others; others &= others - 1)
            weights[cosh_mask_first(others)] = expf(weights[cosh_mask_first(others)] - highest);
        weighted_mean(attended + snapshot * hidden + at, seen, weights, values, stride, width);
    }
}

/* MTHG-PA aggregates once more, with the snapshots so far as a snapshot's neighbours. */
static void aggregate_across(const CoshDense *dense, size_t at)
{
    size_t hidden = dense->weights->hidden_dim, width = dense->weights->head_dim;
    float scores[COSH_MAX_WINDOW] = {0}, weights[COSH_MAX_WINDOW] = {0};
    for (CoshSnapshotMask left = dense->live; left; left &= left - 1) {
        uint32_t snapshot = cosh_mask_first(left);
        CoshSnapshotMask seen = dense->live & cosh_mask_all(snapshot + 1);
        scores[snapshot] = cosh_dot(dense->weights->a_across + at, dense->attended + snapshot * hidden + at, width);
        for (CoshSnapshotMask others = seen; others; others &= others - 1)
            weights[cosh_mask_first(others)] = cosh_score_weight(scores[snapshot] + scores[cosh_mask_first(others)]);
        weighted_mean(dense->outputs + snapshot * hidden + at, seen, weights, dense->attended + at, hidden, width);
    }
}

static void add_gated_residual(const CoshDense *dense)
{
    size_t hidden = dense->weights->hidden_dim;
    const CoshVertexVersions *vertex = &dense->versions->of[dense->versions->window->targets[dense->target]];
    for (CoshSnapshotMask left = dense->live; left; left &= left - 1) {
        float *output = dense->outputs + cosh_mask_first(left) * hidden;
        const float *z = dense->vectors + cosh_vector_at(vertex, cosh_mask_first(left)) * hidden;
        cosh_scale(output, dense->weights->gate, output, hidden);
        cosh_add_scaled(output, 1 - dense->weights->gate, z, hidden);
    }
}

static void mix_snapshots(CoshDense *dense)
{
    CoshGnn gnn = dense->versions->workload->network.gnn;
    project_outputs(dense);
    for (size_t at = 0; at < dense->weights->hidden_dim; at += dense->weights->head_dim) {
        attend(dense, at, gnn != COSH_GNN_HTGNN, gnn == COSH_GNN_MTHG_PA ? dense->attended : dense->outputs);
        if (gnn == COSH_GNN_MTHG_PA)
            aggregate_across(dense, at);
    }
    if (gnn == COSH_GNN_HTGNN)
        add_gated_residual(dense);
}

const float *cosh_dense_output(CoshDense *dense, uint32_t target, uint32_t snapshot)
{
    if (dense->target != target) {
        dense->target = target;
        combine_groups(dense);
        if (cosh_layer_mixes_snapshots(&dense->versions->workload->network, dense->versions->layer))
            mix_snapshots(dense);
    }
    return dense->live & cosh_mask_only(snapshot) ? dense->outputs + snapshot * dense->weights->hidden_dim : NULL;
}

CoshDense *cosh_dense_new(const CoshVersions *versions, const CoshWeights *weights, const CoshResults *results,
                          const float *vectors, GError **error)
{
    const CoshNetwork *network = &versions->workload->network;
    size_t values = versions->window->snapshot_count * weights->hidden_dim;
    g_autoptr(CoshDense) dense = g_new(CoshDense, 1);
    *dense = (CoshDense){
        .versions = versions, .weights = weights, .results = results, .vectors = vectors, .target = UINT32_MAX};
    if (!(dense->scores = cosh_try_array(results->row_count, sizeof(float), error)) ||
        !(dense->outputs = cosh_try_array(5 * values, sizeof(float), error)))
        return NULL;
    dense->attended = dense->outputs + values;
    dense->products = dense->attended + values;
    if (network->stages == COSH_STAGES_ALL) {
        score_results(dense);
        if (network->gnn == COSH_GNN_HTGNN)
            average_scores(dense);
    }
    return g_steal_pointer(&dense);
}

void cosh_dense_free(CoshDense *dense)
{
    if (!dense)
        return;
    g_free(dense->scores);
    g_free(dense->mean_scores);
    g_free(dense->outputs);
    g_free(dense);
}
