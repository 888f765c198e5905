#include "model/flag/inference.h"

#include "model/flag/dense.h"
#include "model/flag/reference.h"
#include "model/flag/score.h"
#include "model/flag/vector.h"

#include <string.h>

/* With fewer features or hidden values, a whole vector may cancel to nearly 0 by chance, and no FP32 sum is then right
 * to four digits. Its error is taken relative to at least 1, the standard deviation of the values that were summed. */
#define NARROW_DIM 4

struct CoshInference {
    const CoshVersions *versions;
    size_t hidden_dim;
    CoshInputs *inputs;
    float *vectors; /* z, by vector number */
    float *input;   /* one row */
    CoshCheckResult verdict;

    /* Of the current layer. */
    CoshWeights *weights;
    CoshResults *results;
    CoshDense *dense;
};

/* The arrays that grow with the workload, each at its largest. */
static double bytes_needed(const CoshWorkload *workload)
{
    const CoshNetwork *network = &workload->network;
    double row_bytes = (double)network->hidden_dim * sizeof(float), results = 0;
    for (uint32_t w = 0; w < workload->graph->window_count; w++)
        results = MAX(results, (double)workload->traversals[w].sublists);
    double vectors = (double)workload->vector_count, inputs = (double)cosh_inputs_most_rows(workload);
    double weights = (double)MAX(cosh_weights_value_count(workload, 0), cosh_weights_value_count(workload, 1));
    return (vectors + (double)workload->most_edges) * row_bytes + MIN(vectors, inputs) * 2 * row_bytes +
           inputs * (sizeof(uint32_t) + (network->layers > 1 ? row_bytes : 0)) +
           results * (row_bytes + sizeof(CoshResultGroup) + 2 * sizeof(float)) + weights * sizeof(float);
}

CoshInference *cosh_inference_new(const CoshVersions *versions, GError **error)
{
    const CoshWorkload *workload = versions->workload;
    double bytes = bytes_needed(workload);
    if (bytes > COSH_CHECK_MAX_BYTES) {
        cosh_refuse(error,
                    "checking this workload could take %.1f GiB, over the limit of %d GiB; lower hidden_dim, window or "
                    "layers, or check a smaller graph",
                    bytes / COSH_GIB, (int)(COSH_CHECK_MAX_BYTES / COSH_GIB));
        return NULL;
    }
    g_autoptr(CoshInference) inference = g_new0(CoshInference, 1);
    inference->versions = versions;
    inference->hidden_dim = (size_t)workload->network.hidden_dim;
    inference->verdict.done = true;
    inference->input = g_new(float, (size_t)MAX(workload->network.feature_dim, workload->network.hidden_dim));
    if (!(inference->inputs = cosh_inputs_new(versions, error)) ||
        !(inference->vectors = cosh_try_array(workload->vector_count, inference->hidden_dim * sizeof(float), error)))
        return NULL;
    return g_steal_pointer(&inference);
}

static void clear_layer(CoshInference *inference)
{
    g_clear_pointer(&inference->results, cosh_results_free);
    g_clear_pointer(&inference->dense, cosh_dense_free);
}

void cosh_inference_free(CoshInference *inference)
{
    if (!inference)
        return;
    clear_layer(inference);
    cosh_inputs_free(inference->inputs);
    g_free(inference->weights);
    g_free(inference->vectors);
    g_free(inference->input);
    g_free(inference);
}

static float *vector_at(const CoshInference *inference, uint64_t vector)
{
    return inference->vectors + vector * inference->hidden_dim;
}

/* Once for each new version; one that an earlier window projected is still there. */
static void project(CoshInference *inference)
{
    const CoshVersions *versions = inference->versions;
    const CoshWeights *weights = inference->weights;
    for (uint32_t i = 0; i < versions->traversal->vertex_count; i++) {
        uint32_t vertex = versions->traversal->vertices[i];
        const float *matrix =
            cosh_weights_projection(weights, cosh_graph_vertex_type(versions->workload->graph, vertex));
        for (CoshSnapshotMask left = versions->of[vertex].starts; left; left &= left - 1) {
            uint32_t vector = cosh_vector_at(&versions->of[vertex], cosh_mask_first(left));
            if (vector < versions->first_vector)
                continue;
            cosh_inputs_read(inference->inputs, vertex, cosh_mask_first(left), inference->input);
            cosh_multiply(vector_at(inference, vector), inference->input, matrix, weights->input_dim,
                          weights->hidden_dim);
        }
    }
}

bool cosh_inference_begin_layer(CoshInference *inference, GError **error)
{
    const CoshVersions *versions = inference->versions;
    cosh_inputs_enter_window(inference->inputs);
    if (!inference->weights || versions->workload->network.layers > 1) {
        g_free(inference->weights);
        inference->weights =
            cosh_weights_new(versions->workload, versions->layer, cosh_inputs_rms(inference->inputs), error);
    }
    if (!inference->weights || !(inference->results = cosh_results_new(versions, error)))
        return false;
    project(inference);
    return true;
}

void cosh_inference_partial(const CoshInference *inference, const CoshPartial *partial, float *values)
{
    const CoshWeights *weights = inference->weights;
    const float *z_dst = vector_at(inference, partial->dst_vector), *z_src = vector_at(inference, partial->src_vector);
    const float *a_dst = weights->a_dst + partial->relation * weights->hidden_dim;
    const float *a_src = weights->a_src + partial->relation * weights->hidden_dim;
    size_t width = weights->head_dim;
    float *thetas = values + weights->hidden_dim;
    for (size_t head = 0, at = 0; head < weights->heads; head++, at += width) {
        thetas[head] =
            cosh_score_weight(cosh_dot(a_dst + at, z_dst + at, width) + cosh_dot(a_src + at, z_src + at, width));
        cosh_scale(values + at, thetas[head], z_src + at, width);
    }
}

void cosh_inference_store(CoshInference *inference, uint32_t target, uint16_t group, uint32_t snapshot,
                          const float *sum)
{
    const CoshWeights *weights = inference->weights;
    float *h = cosh_results_store(inference->results, cosh_results_group(inference->results, target, group), snapshot);
    for (size_t head = 0, at = 0; head < weights->heads; head++, at += weights->head_dim)
        cosh_scale(h + at, 1 / sum[weights->hidden_dim + head], sum + at, weights->head_dim);
    for (size_t i = 0; i < weights->hidden_dim; i++)
        h[i] = h[i] > 0 ? h[i] : expf(h[i]) - 1;
}

static void compare(CoshInference *inference, const float *actual, const double *expected)
{
    const CoshNetwork *network = &inference->versions->workload->network;
    double largest = MIN(network->feature_dim, network->hidden_dim) < NARROW_DIM ? 1 : 0, worst = 0;
    double total = 0; /* a maximum would lose a NaN */
#pragma omp simd reduction(max : largest, worst) reduction(+ : total)
    for (size_t i = 0; i < inference->hidden_dim; i++) {
        double difference = fabs(actual[i] - expected[i]);
        total += difference;
        largest = MAX(largest, fabs(expected[i]));
        worst = MAX(worst, difference);
    }
    inference->verdict.outputs++;
    if (!isfinite(total))
        inference->verdict.non_finite++;
    else if (worst > 0)
        inference->verdict.max_error = MAX(inference->verdict.max_error, largest > 0 ? worst / largest : 1);
}

static void compare_result(void *context, uint32_t target, uint16_t group, uint32_t snapshot, const double *expected)
{
    const CoshResults *results = ((CoshInference *)context)->results;
    uint32_t row = cosh_results_row(results, cosh_results_group(results, target, group), snapshot);
    compare(context, cosh_results_values(results, row), expected);
}

static void compare_output(void *context, uint32_t target, uint32_t snapshot, const double *expected)
{
    const float *actual = cosh_dense_output(((CoshInference *)context)->dense, target, snapshot);
    g_assert(actual);
    compare(context, actual, expected);
}

/* A vertex that has no neighbour in a snapshot hands on its z. */
static void pass_on_outputs(CoshInference *inference)
{
    const CoshVersions *versions = inference->versions;
    const CoshWindow *window = versions->window;
    float *row = inference->inputs->rows;
    for (uint32_t i = 0, target = 0; i < versions->traversal->vertex_count; i++) {
        uint32_t vertex = versions->traversal->vertices[i];
        bool is_target = target < window->target_count && window->targets[target] == vertex;
        for (CoshSnapshotMask left = versions->traversal->active[i]; left; left &= left - 1) {
            uint32_t snapshot = cosh_mask_first(left);
            const float *output = is_target ? cosh_dense_output(inference->dense, target, snapshot) : NULL;
            if (!output)
                output = vector_at(inference, cosh_vector_at(&versions->of[vertex], snapshot));
            memcpy(row, output, inference->hidden_dim * sizeof *row);
            row += inference->hidden_dim;
        }
        target += is_target;
    }
}

bool cosh_inference_end_layer(CoshInference *inference, GError **error)
{
    const CoshVersions *versions = inference->versions;
    inference->dense = cosh_dense_new(versions, inference->weights, inference->results, inference->vectors, error);
    g_autoptr(CoshReference) reference =
        inference->dense ? cosh_reference_new(inference->inputs, inference->weights, error) : NULL;
    if (!reference)
        return false;
    cosh_reference_run(reference, &(CoshReferenceSink){inference, compare_result, compare_output});
    if (versions->layer + 1 < versions->workload->network.layers)
        pass_on_outputs(inference);
    clear_layer(inference);
    return true;
}

CoshCheckResult cosh_inference_verdict(const CoshInference *inference)
{
    return inference->verdict;
}
