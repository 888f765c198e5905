#include "model/flag/reference.h"

#include "model/flag/score.h"
#include "model/graph/shapes.h"

#include <string.h>

typedef struct {
    bool open;    /* has a neighbour in the snapshot being summed */
    bool scored;  /* `score` belongs to `scored_h` */
    double score; /* e */
} Group;

typedef struct {
    double sum, count;
} Mean;

struct CoshReference {
    const CoshInputs *inputs;
    const CoshWeights *weights;
    const CoshWorkload *workload;
    const CoshWindow *window;
    size_t hidden;

    double *z;
    uint32_t *z_of_row;

    Group *groups;
    uint16_t *open_groups;
    uint32_t open_count;
    Mean *mean_scores;        /* htgnn: by group and snapshot */
    double *storage;          /* of the arrays below */
    double *h, *scored_h, *k; /* by group; h holds F until it is divided */
    double *rows, *products, *outputs, *scratch;
};

/* out = in W, where W has `rows` rows of `cols` values. */
static void multiply(const double *in, const float *matrix, size_t rows, size_t cols, double *restrict out)
{
    memset(out, 0, cols * sizeof *out);
    for (size_t row = 0; row < rows; row += 2) { /* two at a time; an odd one out is paired with itself times 0 */
        const float *first = matrix + row * cols, *second = row + 1 < rows ? first + cols : first;
        double x = in[row], y = row + 1 < rows ? in[row + 1] : 0;
        for (size_t col = 0; col < cols; col++)
            out[col] += x * first[col] + y * second[col];
    }
}

static double weigh(const float *weights, const double *values, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += weights[i] * values[i];
    return sum;
}

static void accumulate(double *restrict sum, double factor, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += factor * values[i];
}

static void scale(double *values, double factor, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] *= factor;
}

static double theta(double score)
{
    return exp(CLAMP(MAX(score, COSH_LEAKY_SLOPE * score), -COSH_MAX_SCORE, COSH_MAX_SCORE));
}

/* Gives each row a z, shared with the row before where the inputs are equal. Without `z` it only counts them. */
static uint32_t project_rows(CoshReference *reference)
{
    const CoshTraversal *traversal = reference->inputs->versions->traversal;
    size_t width = reference->weights->input_dim;
    g_autofree float *input = g_new(float, width);
    g_autofree float *before = g_new0(float, width);
    g_autofree double *wide = g_new(double, width);
    uint32_t count = 0;
    for (uint32_t i = 0; i < traversal->vertex_count; i++) {
        uint32_t vertex = traversal->vertices[i], type = cosh_graph_vertex_type(reference->workload->graph, vertex);
        for (CoshSnapshotMask left = traversal->active[i]; left; left &= left - 1) {
            cosh_inputs_read(reference->inputs, vertex, cosh_mask_first(left), input);
            bool differs = left == traversal->active[i];
            for (size_t j = 0; j < width; j++) {
                differs |= input[j] != before[j];
                wide[j] = before[j] = input[j];
            }
            if (differs && reference->z)
                multiply(wide, cosh_weights_projection(reference->weights, type), width, reference->hidden,
                         reference->z + count * reference->hidden);
            count += differs;
            reference->z_of_row[cosh_inputs_row(reference->inputs, vertex, cosh_mask_first(left))] = count - 1;
        }
    }
    return count;
}

static const double *z_at(const CoshReference *reference, uint32_t vertex, uint32_t snapshot)
{
    return reference->z + reference->z_of_row[cosh_inputs_row(reference->inputs, vertex, snapshot)] * reference->hidden;
}

static void add_edge(CoshReference *reference, uint64_t edge, const double *z_dst, const double *z_src)
{
    const CoshWeights *weights = reference->weights;
    size_t hidden = reference->hidden, relation = reference->window->relation[edge];
    uint16_t group = reference->workload->group_of[relation];
    double *sum = reference->h + group * hidden, *k = reference->k + group * weights->heads;
    if (!reference->groups[group].open) {
        reference->groups[group].open = true;
        reference->open_groups[reference->open_count++] = group;
        memset(sum, 0, hidden * sizeof *sum);
        memset(k, 0, weights->heads * sizeof *k);
    }
    for (size_t head = 0, at = 0; head < weights->heads; head++, at += weights->head_dim) {
        double weight = theta(weigh(weights->a_dst + relation * hidden + at, z_dst + at, weights->head_dim) +
                              weigh(weights->a_src + relation * hidden + at, z_src + at, weights->head_dim));
        accumulate(sum + at, weight, z_src + at, weights->head_dim);
        k[head] += weight;
    }
}

/* Leaves h_vgt in `h` for each of the open groups. */
static void aggregate(CoshReference *reference, uint32_t target, uint32_t snapshot)
{
    const CoshWindow *window = reference->window;
    const CoshWeights *weights = reference->weights;
    reference->open_count = 0;
    for (uint64_t edge = window->first_edge[target]; edge < window->first_edge[target + 1]; edge++)
        if (window->present[edge] >> snapshot & 1)
            add_edge(reference, edge, z_at(reference, window->targets[target], snapshot),
                     z_at(reference, window->src[edge], snapshot));
    for (uint32_t i = 0; i < reference->open_count; i++) {
        uint16_t group = reference->open_groups[i];
        double *h = reference->h + group * reference->hidden;
        reference->groups[group].open = false;
        for (size_t head = 0; head < weights->heads; head++)
            scale(h + head * weights->head_dim, 1 / reference->k[group * weights->heads + head], weights->head_dim);
        for (size_t j = 0; j < reference->hidden; j++)
            h[j] = h[j] > 0 ? h[j] : exp(h[j]) - 1;
    }
}

/* e = q . tanh(W h + b) */
static double score_group(CoshReference *reference, uint16_t id)
{
    const CoshWeights *weights = reference->weights;
    size_t hidden = reference->hidden;
    Group *group = &reference->groups[id];
    double *h = reference->h + id * hidden, *scored_h = reference->scored_h + id * hidden;
    if (!group->scored || memcmp(h, scored_h, hidden * sizeof *h) != 0) {
        multiply(h, weights->semantic, hidden, hidden, reference->scratch);
        for (size_t i = 0; i < hidden; i++)
            reference->scratch[i] = 1 - 2 / (exp(2 * (reference->scratch[i] + weights->bias[i])) + 1);
        *group = (Group){.scored = true, .score = weigh(weights->q, reference->scratch, hidden)};
        memcpy(scored_h, h, hidden * sizeof *h);
    }
    return group->score;
}

static Mean *mean_score(const CoshReference *reference, uint16_t group, uint32_t snapshot)
{
    return &reference->mean_scores[(size_t)group * reference->window->snapshot_count + snapshot];
}

static void average_scores(CoshReference *reference)
{
    for (uint32_t target = 0; target < reference->window->target_count; target++) {
        for (uint32_t snapshot = 0; snapshot < reference->window->snapshot_count; snapshot++) {
            aggregate(reference, target, snapshot);
            for (uint32_t i = 0; i < reference->open_count; i++) {
                Mean *mean = mean_score(reference, reference->open_groups[i], snapshot);
                mean->sum += score_group(reference, reference->open_groups[i]);
                mean->count++;
            }
        }
    }
}

/* h_vt. A group that is alone has all the weight, whatever its score. */
static void combine_groups(CoshReference *reference, uint32_t snapshot, double *row)
{
    double total = 0;
    memset(row, 0, reference->hidden * sizeof *row);
    for (uint32_t i = 0; i < reference->open_count; i++) {
        uint16_t group = reference->open_groups[i];
        const Mean *mean = mean_score(reference, group, snapshot);
        double weight = reference->open_count == 1 ? 1
                        : mean->count > 0          ? exp(mean->sum / mean->count)
                                                   : exp(score_group(reference, group));
        accumulate(row, weight, reference->h + group * reference->hidden, reference->hidden);
        total += weight;
    }
    scale(row, 1 / total, reference->hidden);
}

/* One head of one row of `outputs`, from the first `seen` rows of `products`. */
static void attend(const CoshReference *reference, size_t row, size_t seen, size_t at)
{
    size_t hidden = reference->hidden, width = reference->weights->head_dim;
    const double *query = reference->products + row * 3 * hidden + at;
    double scores[COSH_MAX_WINDOW], highest = -INFINITY, total = 0;
    for (size_t other = 0; other < seen; other++) {
        const double *key = reference->products + (other * 3 + 1) * hidden + at;
        double product = 0;
#pragma omp simd reduction(+ : product)
        for (size_t i = 0; i < width; i++)
            product += query[i] * key[i];
        scores[other] = product / sqrt((double)width);
        highest = MAX(highest, scores[other]);
    }
    double *output = memset(reference->outputs + row * hidden + at, 0, width * sizeof *output);
    for (size_t other = 0; other < seen; other++) {
        double weight = exp(scores[other] - highest);
        accumulate(output, weight, reference->products + (other * 3 + 2) * hidden + at, width);
        total += weight;
    }
    scale(output, 1 / total, width);
}

/* mthg-pa: one head of `outputs` aggregates its rows so far into `result`. */
static void aggregate_across(const CoshReference *reference, size_t row, size_t at, double *result)
{
    size_t width = reference->weights->head_dim;
    const float *a = reference->weights->a_across + at;
    double own = weigh(a, reference->outputs + row * reference->hidden + at, width), total = 0;
    for (size_t other = 0; other <= row; other++) {
        const double *output = reference->outputs + other * reference->hidden + at;
        double weight = theta(own + weigh(a, output, width));
        accumulate(result + at, weight, output, width);
        total += weight;
    }
    scale(result + at, 1 / total, width);
}

/* Replaces the target's `rows`, which belong to `snapshots`, by the temporal stage's. */
static void mix_snapshots(CoshReference *reference, uint32_t target, const uint32_t *snapshots, size_t count)
{
    const CoshWeights *weights = reference->weights;
    CoshGnn gnn = reference->workload->network.gnn;
    size_t hidden = reference->hidden;
    for (size_t row = 0; row < count; row++) {
        double *in = reference->rows + row * hidden, *out = reference->products + row * 3 * hidden;
        if (row && memcmp(in, in - hidden, hidden * sizeof *in) == 0)
            memcpy(out, out - 3 * hidden, 3 * hidden * sizeof *out);
        else
            multiply(in, weights->query_key_value, hidden, 3 * hidden, out);
    }
    for (size_t row = 0; row < count; row++) {
        double *result = memset(reference->rows + row * hidden, 0, hidden * sizeof *result);
        for (size_t at = 0; at < hidden; at += weights->head_dim) {
            attend(reference, row, gnn == COSH_GNN_HTGNN ? count : row + 1, at);
            if (gnn == COSH_GNN_MTHG_PA)
                aggregate_across(reference, row, at, result);
        }
        if (gnn != COSH_GNN_MTHG_PA)
            accumulate(result, gnn == COSH_GNN_HTGNN ? weights->gate : 1, reference->outputs + row * hidden, hidden);
        if (gnn == COSH_GNN_HTGNN)
            accumulate(result, 1 - weights->gate, z_at(reference, reference->window->targets[target], snapshots[row]),
                       hidden);
    }
}

static void run_target(CoshReference *reference, uint32_t target, const CoshReferenceSink *sink)
{
    const CoshNetwork *network = &reference->workload->network;
    uint32_t snapshots[COSH_MAX_WINDOW];
    size_t count = 0;
    for (uint32_t snapshot = 0; snapshot < reference->window->snapshot_count; snapshot++) {
        aggregate(reference, target, snapshot);
        for (uint32_t i = 0; i < reference->open_count; i++)
            sink->result(sink->context, target, reference->open_groups[i], snapshot,
                         reference->h + reference->open_groups[i] * reference->hidden);
        if (reference->open_count && network->stages == COSH_STAGES_ALL) {
            combine_groups(reference, snapshot, reference->rows + count * reference->hidden);
            snapshots[count++] = snapshot;
        }
    }
    if (cosh_layer_mixes_snapshots(network, reference->inputs->versions->layer))
        mix_snapshots(reference, target, snapshots, count);
    for (size_t row = 0; row < count; row++)
        sink->output(sink->context, target, snapshots[row], reference->rows + row * reference->hidden);
}

void cosh_reference_run(CoshReference *reference, const CoshReferenceSink *sink)
{
    const CoshNetwork *network = &reference->workload->network;
    if (network->gnn == COSH_GNN_HTGNN && network->stages == COSH_STAGES_ALL)
        average_scores(reference);
    for (uint32_t target = 0; target < reference->window->target_count; target++)
        run_target(reference, target, sink);
}

static bool allocate_workspace(CoshReference *reference, GError **error)
{
    const CoshGraph *graph = reference->workload->graph;
    size_t groups = MAX(graph->relation_count, MAX(graph->vertex_type_count, graph->edge_type_count));
    size_t hidden = reference->hidden, snapshots = reference->window->snapshot_count;
    reference->groups = g_new0(Group, groups);
    reference->open_groups = g_new(uint16_t, groups);
    reference->mean_scores = g_new0(Mean, groups * snapshots);
    reference->storage = cosh_try_array(3 * groups + 5 * snapshots + 1, hidden * sizeof(double), error);
    if (!reference->storage)
        return false;
    reference->h = reference->storage;
    reference->scored_h = reference->h + groups * hidden;
    reference->k = reference->scored_h + groups * hidden;
    reference->rows = reference->k + groups * hidden;
    reference->outputs = reference->rows + snapshots * hidden;
    reference->products = reference->outputs + snapshots * hidden;
    reference->scratch = reference->products + 3 * snapshots * hidden;
    return true;
}

CoshReference *cosh_reference_new(const CoshInputs *inputs, const CoshWeights *weights, GError **error)
{
    g_autoptr(CoshReference) reference = g_new(CoshReference, 1);
    *reference = (CoshReference){.inputs = inputs,
                                 .weights = weights,
                                 .workload = inputs->versions->workload,
                                 .window = inputs->versions->window,
                                 .hidden = weights->hidden_dim};
    reference->z_of_row = cosh_try_array(inputs->row_count, sizeof *reference->z_of_row, error);
    if (!reference->z_of_row || !allocate_workspace(reference, error))
        return NULL;
    reference->z = cosh_try_array(project_rows(reference), reference->hidden * sizeof(double), error);
    if (!reference->z)
        return NULL;
    project_rows(reference);
    return g_steal_pointer(&reference);
}

void cosh_reference_free(CoshReference *reference)
{
    if (!reference)
        return;
    g_free(reference->z);
    g_free(reference->z_of_row);
    g_free(reference->groups);
    g_free(reference->open_groups);
    g_free(reference->mean_scores);
    g_free(reference->storage);
    g_free(reference);
}
