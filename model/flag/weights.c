#include "model/flag/weights.h"

#include "model/graph/shapes.h"
#include "model/random/pcg32.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define WEIGHT_SEED 2024
#define GATE 0.6F

/* Draws the next `count` values of the storage, as runs of `run` values that each have this Euclidean norm. */
static float *draw(float **next, gsl_rng *rng, size_t count, size_t run, double norm)
{
    float *first = *next;
    for (float *values = first; values < first + count; values += run) {
        double squares = 0;
        for (size_t i = 0; i < run; i++) {
            values[i] = (float)gsl_ran_gaussian_ziggurat(rng, 1);
            squares += values[i] * values[i];
        }
        float scale = squares > 0 ? (float)(norm / sqrt(squares)) : 0;
        for (size_t i = 0; i < run; i++)
            values[i] *= scale;
    }
    *next += count;
    return first;
}

/* Keeps the variance of inputs with this root mean square. */
static float *draw_matrices(float **next, gsl_rng *rng, size_t count, size_t rows, size_t cols, double input_rms)
{
    return draw(next, rng, count * rows * cols, rows * cols, sqrt((double)cols) / input_rms);
}

size_t cosh_weights_value_count(const CoshWorkload *workload, uint32_t layer)
{
    size_t hidden = (size_t)workload->network.hidden_dim;
    size_t rows = workload->graph->vertex_type_count * (size_t)cosh_layer_input_dim(&workload->network, layer) +
                  2 * (size_t)workload->graph->relation_count;
    if (workload->network.stages == COSH_STAGES_ALL)
        rows += 4 * hidden + 3;
    return rows * hidden;
}

CoshWeights *cosh_weights_new(const CoshWorkload *workload, uint32_t layer, double input_rms, GError **error)
{
    const CoshNetwork *network = &workload->network;
    CoshWeights *weights =
        cosh_try_array(1, sizeof *weights + cosh_weights_value_count(workload, layer) * sizeof(float), error);
    if (!weights)
        return NULL;
    size_t hidden = weights->hidden_dim = (size_t)network->hidden_dim;
    weights->input_dim = (size_t)cosh_layer_input_dim(network, layer);
    weights->heads = (size_t)network->heads;
    weights->head_dim = hidden / weights->heads;

    g_autoptr(gsl_rng) rng = cosh_rng_new(WEIGHT_SEED, layer);
    float *next = weights->storage;
    size_t types = workload->graph->vertex_type_count, relations = workload->graph->relation_count;
    double half_spread = network->attention_spread / sqrt(2);
    weights->projection = draw_matrices(&next, rng, types, weights->input_dim, hidden, input_rms);
    weights->a_dst = draw(&next, rng, relations * hidden, weights->head_dim, half_spread);
    weights->a_src = draw(&next, rng, relations * hidden, weights->head_dim, half_spread);
    if (network->stages == COSH_STAGES_ALL) {
        weights->semantic = draw_matrices(&next, rng, 1, hidden, hidden, 1);
        weights->bias = draw(&next, rng, hidden, hidden, 1);
        weights->q = draw(&next, rng, hidden, hidden, 1);
        weights->query_key_value = draw_matrices(&next, rng, 1, hidden, 3 * hidden, 1);
        weights->a_across = draw(&next, rng, hidden, weights->head_dim, 1);
        weights->gate = GATE;
    }
    return weights;
}
