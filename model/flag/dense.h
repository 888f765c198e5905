/* The semantic and temporal stages in FP32, on the results that the aggregation stored. */
#pragma once

#include "model/flag/results.h"
#include "model/flag/weights.h"

typedef struct CoshDense CoshDense;

/* Scores every stored result. `vectors` holds each z by its vector number. All must outlive it.
 * With stages: aggregation, a target's output is the mean of its groups' results, which is what a next layer reads. */
CoshDense *cosh_dense_new(const CoshVersions *versions, const CoshWeights *weights, const CoshResults *results,
                          const float *vectors, GError **error);
void cosh_dense_free(CoshDense *dense);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshDense, cosh_dense_free)

/* The layer's output for a target, or NULL for a snapshot in which it has no neighbour. It holds until another target
 * is asked for. */
const float *cosh_dense_output(CoshDense *dense, uint32_t target, uint32_t snapshot);
