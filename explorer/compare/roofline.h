/* The least time in which an A100 could run a workload snapshot by snapshot. A bound, not a measurement: real
 * frameworks reach a small part of it on sparse graphs. */
#pragma once

#include "model/design/result.h"
#include "model/graph/workload.h"

/* The A100 SXM4 40 GB: NVIDIA's datasheet figures, as listed at glennklockwood.com/garden/processors/A100. The rate is
 * that of true FP32, in which COSH computes, and not the tensor cores' TF32. */
#define COSH_A100_FLOPS 19.5e12
#define COSH_A100_BYTES_PER_S 1555e9
#define COSH_A100_BOARD_W 400.0

typedef struct {
    double dram_bytes; /* the inputs, the weights and each snapshot's edges, read once */
    /* For those at peak bandwidth, or if that is longer, for the products with weights and a weighted sum over each
     * edge of each snapshot at the peak rate. */
    double latency_s;
    bool compute_bound;
} CoshRoofline;

/* `snapshot` is any design's result with dataflow: snapshot. */
CoshRoofline cosh_a100_bound(const CoshWorkload *workload, const CoshResult *snapshot);
