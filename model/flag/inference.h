/* A network run on real FP32 values and compared with the reference. Its driver decides which partials are made and
 * how they are summed; the dense stages then run on what it stored.
 *
 * Each layer is compared by itself, both sides starting from the FP32 outputs of the layer before. Otherwise a deep
 * network with sharp attention would magnify honest rounding without bound. */
#pragma once

#include "model/design/result.h"
#include "model/graph/neighbourhood.h"

#define COSH_CHECK_MAX_BYTES (4 * COSH_GIB)

typedef struct CoshInference CoshInference;

/* It follows `versions`, which must outlive it. Refuses a workload that could need more than COSH_CHECK_MAX_BYTES. */
CoshInference *cosh_inference_new(const CoshVersions *versions, GError **error);
void cosh_inference_free(CoshInference *inference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshInference, cosh_inference_free)

/* Call these around each step of the versions. The first projects; the second runs the dense stages and compares. */
bool cosh_inference_begin_layer(CoshInference *inference, GError **error);
bool cosh_inference_end_layer(CoshInference *inference, GError **error);

/* A partial, or a sum of them, has this many values: theta z_u or F, and then each head's theta or k. */
static inline size_t cosh_partial_width(const CoshNetwork *network)
{
    return (size_t)(network->hidden_dim + network->heads);
}

void cosh_inference_partial(const CoshInference *inference, const CoshPartial *partial, float *values);

/* Stores ELU(F / k) as the result of a group of the target with this index. */
void cosh_inference_store(CoshInference *inference, uint32_t target, uint16_t group, uint32_t snapshot,
                          const float *sum);

/* What the layers so far have shown. The driver counts the re-sums. */
CoshCheckResult cosh_inference_verdict(const CoshInference *inference);
