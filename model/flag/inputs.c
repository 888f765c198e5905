#include "model/flag/inputs.h"

#include "model/random/hash.h"

#include <math.h>
#include <string.h>

uint64_t cosh_inputs_most_rows(const CoshWorkload *workload)
{
    uint64_t most = 0;
    for (uint32_t w = 0; w < workload->graph->window_count; w++) {
        uint64_t rows = 0;
        for (uint32_t i = 0; i < workload->traversals[w].vertex_count; i++)
            rows += cosh_mask_count(workload->traversals[w].active[i]);
        most = MAX(most, rows);
    }
    return most;
}

CoshInputs *cosh_inputs_new(const CoshVersions *versions, GError **error)
{
    const CoshWorkload *workload = versions->workload;
    g_autoptr(CoshInputs) inputs = g_new0(CoshInputs, 1);
    inputs->versions = versions;
    inputs->of = cosh_try_array(workload->graph->vertex_count, sizeof *inputs->of, error);
    if (!inputs->of)
        return NULL;
    if (workload->network.layers > 1) {
        size_t row_bytes = (size_t)workload->network.hidden_dim * sizeof(float);
        inputs->rows = cosh_try_array(cosh_inputs_most_rows(workload), row_bytes, error);
        if (!inputs->rows)
            return NULL;
    }
    return g_steal_pointer(&inputs);
}

void cosh_inputs_free(CoshInputs *inputs)
{
    if (!inputs)
        return;
    g_free(inputs->of);
    g_free(inputs->rows);
    g_free(inputs);
}

void cosh_inputs_enter_window(CoshInputs *inputs)
{
    const CoshTraversal *traversal = inputs->versions->traversal;
    inputs->row_count = 0;
    for (uint32_t i = 0; i < traversal->vertex_count; i++) {
        inputs->of[traversal->vertices[i]] = (CoshVertexRows){traversal->active[i], inputs->row_count};
        inputs->row_count += cosh_mask_count(traversal->active[i]);
    }
}

void cosh_inputs_read(const CoshInputs *inputs, uint32_t vertex, uint32_t snapshot, float *values)
{
    const CoshNetwork *network = &inputs->versions->workload->network;
    if (inputs->versions->layer > 0) {
        size_t hidden = (size_t)network->hidden_dim;
        memcpy(values, inputs->rows + cosh_inputs_row(inputs, vertex, snapshot) * hidden, hidden * sizeof *values);
        return;
    }
    uint64_t version = cosh_mix(cosh_vector_at(&inputs->versions->of[vertex], snapshot));
    for (int64_t i = 0; i < network->feature_dim; i++)
        values[i] = (float)((cosh_hash_unit(cosh_mix(version + (uint64_t)i)) - 0.5) * sqrt(12));
}

double cosh_inputs_rms(const CoshInputs *inputs)
{
    if (inputs->versions->layer == 0)
        return 1;
    size_t count = inputs->row_count * (size_t)inputs->versions->workload->network.hidden_dim;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += inputs->rows[i] * inputs->rows[i];
    return squares > 0 ? sqrt(squares / (double)count) : 1;
}
