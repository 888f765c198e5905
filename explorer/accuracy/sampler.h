/* Designs drawn from a box around the default one. */
#pragma once

#include "model/analytic/calibration.h"
#include "model/design/feasibility.h"

/* Each numeric hardware key is log-uniform from 1/8 to 8 times its default (buffers from 1/32), clipped and rounded
 * to its legal values; each policy is uniform. Zeroed, it draws them all, with every ablation switch on. */
typedef struct {
    CoshKeyMask pinned_keys; /* not drawn, but taken from `pinned` */
    CoshDesign pinned;
    double ablation_share; /* how often each ablation switch is off */
} CoshSampler;

/* The values that the sampler gives the key. */
CoshRange cosh_sampler_range(const CoshSampler *sampler, CoshDesignKeyId id);

typedef enum {
    COSH_SAMPLE_RANDOM,
    COSH_SAMPLE_SOBOL, /* a scrambled Sobol sequence, which covers the box more evenly */
} CoshSampling;

/* The first `count` designs of the seed's sequence that are feasible for the workload. Refuses, with the last reason,
 * when none is to be found. */
bool cosh_sample_designs(const CoshSampler *sampler, CoshSampling sampling, uint64_t seed, const CoshWorkload *workload,
                         const CoshTechnology *technology, CoshDesign *designs, size_t count, GError **error);
