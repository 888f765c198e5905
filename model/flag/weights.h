/* Seeded weights of one layer, scaled so that z has unit variance and attention scores have attention_spread. */
#pragma once

#include "model/graph/workload.h"

/* Matrices have a row for each input value. */
typedef struct {
    size_t input_dim, hidden_dim, heads, head_dim;
    float *projection;    /* by vertex type: input_dim x hidden_dim */
    float *a_dst, *a_src; /* by relation: hidden_dim, a head after another */
    float *semantic;      /* W: hidden_dim x hidden_dim */
    float *bias, *q;
    float *query_key_value; /* hidden_dim x 3 hidden_dim */
    float *a_across;        /* mthg-pa: scores a snapshot's output */
    float gate;             /* htgnn: the share of the attention's output; the rest is z_v */
    float storage[];
} CoshWeights;

/* `input_rms` is the root mean square of the layer's input values. Free the weights with g_free. */
CoshWeights *cosh_weights_new(const CoshWorkload *workload, uint32_t layer, double input_rms, GError **error);

size_t cosh_weights_value_count(const CoshWorkload *workload, uint32_t layer);

static inline const float *cosh_weights_projection(const CoshWeights *weights, uint32_t vertex_type)
{
    return weights->projection + vertex_type * weights->input_dim * weights->hidden_dim;
}
