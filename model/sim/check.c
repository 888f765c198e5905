#include "model/sim/check.h"

#include "model/flag/inference.h"
#include "model/flag/vector.h"

#include <string.h>

struct CoshCheck {
    const CoshVersions *versions;
    CoshInference *inference;
    size_t width;        /* of every array of values here */
    uint32_t *target_of; /* by vertex: its index in the window */
    float *registers;    /* by aggregator: the add-only sum, then the running sum */
    float *scratch;
    float *places;
    size_t place_count;
    GError *failure; /* a place could not be made, so the layer's values mean nothing */
};

CoshCheck *cosh_check_new(const CoshVersions *versions, uint32_t fa_count, GError **error)
{
    g_autoptr(CoshCheck) check = g_new0(CoshCheck, 1);
    check->versions = versions;
    check->width = cosh_partial_width(&versions->workload->network);
    check->scratch = g_new0(float, check->width);
    if (!(check->inference = cosh_inference_new(versions, error)) ||
        !(check->target_of = cosh_try_array(versions->workload->graph->vertex_count, sizeof(uint32_t), error)) ||
        !(check->registers = cosh_try_array(2 * (size_t)fa_count, check->width * sizeof(float), error)))
        return NULL;
    return g_steal_pointer(&check);
}

void cosh_check_free(CoshCheck *check)
{
    if (!check)
        return;
    cosh_inference_free(check->inference);
    g_free(check->target_of);
    g_free(check->registers);
    g_free(check->scratch);
    g_free(check->places);
    g_clear_error(&check->failure);
    g_free(check);
}

bool cosh_check_begin_layer(CoshCheck *check, GError **error)
{
    const CoshWindow *window = check->versions->window;
    for (uint32_t target = 0; target < window->target_count; target++)
        check->target_of[window->targets[target]] = target;
    return cosh_inference_begin_layer(check->inference, error);
}

bool cosh_check_end_layer(CoshCheck *check, GError **error)
{
    if (check->failure)
        return cosh_fail(error, "%s", check->failure->message);
    return cosh_inference_end_layer(check->inference, error);
}

/* A place keeps what was last written to it, as a buffer does, so a read at the wrong time gives a wrong result. */
static float *place_at(CoshCheck *check, uint32_t place)
{
    if (place >= check->place_count) {
        size_t count = (size_t)place + 1 + place / 2, bytes = check->width * sizeof(float);
        float *places = check->failure ? NULL : cosh_try_resize(check->places, count, bytes, &check->failure);
        if (!places)
            return check->scratch;
        memset(places + check->place_count * check->width, 0, (count - check->place_count) * bytes);
        check->places = places;
        check->place_count = count;
    }
    return check->places + place * check->width;
}

static float *add_only_sum(const CoshCheck *check, uint32_t fa)
{
    return check->registers + 2 * check->width * fa;
}

static float *running_sum(const CoshCheck *check, uint32_t fa)
{
    return add_only_sum(check, fa) + check->width;
}

static void zero(const CoshCheck *check, float *values)
{
    memset(values, 0, check->width * sizeof *values);
}

/* Adds both of an aggregator's sums to `total`. */
static void add_registers(const CoshCheck *check, uint32_t fa, float *total)
{
    const float *add_only = add_only_sum(check, fa), *running = running_sum(check, fa);
    for (size_t i = 0; i < check->width; i++)
        total[i] += add_only[i] + running[i];
}

void cosh_check_partial(CoshCheck *check, const CoshPartial *partial, uint32_t place, float *weights)
{
    const CoshNetwork *network = &check->versions->workload->network;
    float *values = place_at(check, place);
    cosh_inference_partial(check->inference, partial, values);
    memcpy(weights, values + network->hidden_dim, (size_t)network->heads * sizeof *weights);
}

void cosh_check_clear(CoshCheck *check, uint32_t fa, bool resum)
{
    zero(check, running_sum(check, fa));
    if (!resum)
        zero(check, add_only_sum(check, fa));
}

void cosh_check_gather(CoshCheck *check, uint32_t fa, uint32_t place, CoshCheckGather how)
{
    float *sum = how == COSH_CHECK_ADD_FOR_GOOD ? add_only_sum(check, fa) : running_sum(check, fa);
    cosh_add_scaled(sum, how == COSH_CHECK_SUBTRACT ? -1 : 1, place_at(check, place), check->width);
}

void cosh_check_sum(CoshCheck *check, uint32_t fa, const CoshPartial *partials, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        cosh_inference_partial(check->inference, &partials[i], check->scratch);
        cosh_add_scaled(add_only_sum(check, fa), 1, check->scratch, check->width);
    }
}

void cosh_check_accumulate(CoshCheck *check, uint32_t fa, uint32_t place, bool first)
{
    float *total = place_at(check, place);
    if (first)
        zero(check, total);
    add_registers(check, fa, total);
}

void cosh_check_result(CoshCheck *check, uint32_t fa, uint32_t dst, uint16_t group, uint32_t snapshot)
{
    zero(check, check->scratch);
    add_registers(check, fa, check->scratch);
    cosh_inference_store(check->inference, check->target_of[dst], group, snapshot, check->scratch);
}

CoshCheckResult cosh_check_outcome(const CoshCheck *check)
{
    return cosh_inference_verdict(check->inference);
}
