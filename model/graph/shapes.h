/* The dense work of the networks: the sizes of their weights, and what the semantic and temporal stages do. */
#pragma once

#include "model/design/design.h"
#include "model/graph/neighbourhood.h"

/* A row of FP32 values in HBM, where it takes whole accesses, and in a shared buffer, where it takes whole words. */
static inline uint64_t cosh_stored_bytes(int64_t values)
{
    return ((uint64_t)values * COSH_VALUE_BYTES + COSH_ACCESS_BYTES - 1) / COSH_ACCESS_BYTES * COSH_ACCESS_BYTES;
}

static inline uint64_t cosh_buffer_words(int64_t values)
{
    return ((uint64_t)values * COSH_VALUE_BYTES + COSH_WORD_BYTES - 1) / COSH_WORD_BYTES;
}

/* A partial is a vector and a weight for each head. A word of the aggregation buffer has room beside it for one. */
static inline uint64_t cosh_partial_words(const CoshNetwork *network)
{
    uint64_t word_values = COSH_WORD_BYTES / COSH_VALUE_BYTES + 1;
    uint64_t words = ((uint64_t)(network->hidden_dim + network->heads) + word_values - 1) / word_values;
    return MAX(words, cosh_buffer_words(network->hidden_dim));
}

static inline uint64_t cosh_partial_stored_bytes(const CoshNetwork *network)
{
    return cosh_stored_bytes(network->hidden_dim + network->heads);
}

/* The values of a vertex that the layer projects. */
static inline int64_t cosh_layer_input_dim(const CoshNetwork *network, uint32_t layer)
{
    return layer == 0 ? network->feature_dim : network->hidden_dim;
}

/* Whether the layer ends in temporal attention, after which every snapshot's output is different. */
bool cosh_layer_mixes_snapshots(const CoshNetwork *network, uint32_t layer);

/* The weights of every product of every layer. */
uint64_t cosh_network_weight_bytes(const CoshNetwork *network, const CoshGraph *graph);

/* A pass streams all the targets' results through up to two steps, each a product on the FP and then work on the FGPs.
 */
typedef enum { COSH_STEP_SEMANTIC, COSH_STEP_TEMPORAL, COSH_STEP_COUNT } CoshDenseStep;

typedef struct {
    bool scores, combines, attends;        /* e from h; h_vt from e and h; temporal attention */
    int64_t product_cols[COSH_STEP_COUNT]; /* a step's weights are hidden_dim x this; 0 where it has no product */
} CoshDensePass;

#define COSH_MAX_DENSE_PASSES 2

/* The passes that follow a layer's aggregation, with a barrier between them: none for `stages: aggregation`. */
uint32_t cosh_dense_passes(const CoshNetwork *network, uint32_t layer, CoshDensePass passes[COSH_MAX_DENSE_PASSES]);

typedef struct {
    uint64_t product_rows;
    uint64_t adds, macs, specials; /* of single values; a special is an exponential, tanh or reciprocal */
} CoshStepWork;

/* Vectors have hidden_dim values. */
typedef struct {
    uint64_t loaded_vectors, stored_vectors;
    uint64_t held_vectors; /* in the buffer at once, at most */
    CoshStepWork steps[COSH_STEP_COUNT];
} CoshDenseWork;

/* Adds what the pass does for the loaded target to `work`. With `reuse`, results that did not change are skipped. */
void cosh_dense_work_add(CoshDenseWork *work, const CoshDensePass *pass, const CoshNeighbourhood *neighbourhood,
                         bool reuse);
