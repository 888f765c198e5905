/* Designs put through both the simulator and the model, on several workloads. */
#pragma once

#include "explorer/accuracy/sampler.h"
#include "explorer/cli/setup.h"

#define COSH_TAKES_FOR_TRIAL                                                                                           \
    (COSH_TAKES_KEYS | COSH_TAKES(RUNS) | COSH_TAKES(SEED) | COSH_TAKES(OUTPUT) | COSH_TAKES(FORMAT) |                 \
     COSH_TAKES(THREADS) | COSH_TAKES(TECHNOLOGY))

typedef struct {
    const char *name;
    CoshSpec *spec;
    char *snapshot_rule;
    CoshWorkload *workload;
    CoshModel *model;
} CoshSubject;

typedef struct {
    size_t subject;
    CoshDesign design;
    CoshResult simulated, estimated;
} CoshPair;

typedef struct {
    CoshSetup *setup;    /* the technology and the calibration of every subject */
    CoshSampler sampler; /* the design keys that the options set are pinned */
    CoshSubject *subjects;
    size_t subject_count;
    CoshPair *pairs; /* subject by subject */
    size_t pair_count;
} CoshTrial;

/* A subject for each operand. Reads no graph yet. Refuses an --output that is one of the inputs. */
CoshTrial *cosh_trial_new(const CoshOptions *options, GError **error);
void cosh_trial_free(CoshTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTrial, cosh_trial_free)

/* Reads the graphs, and runs `runs` designs on each, on all cores. The pairs do not depend on how many there are. */
bool cosh_trial_run(CoshTrial *trial, CoshSampling sampling, uint64_t seed, size_t runs, GError **error);
