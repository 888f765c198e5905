/* The simulations that put the article's claims to the test on one workload. */
#pragma once

#include "explorer/cli/setup.h"
#include "explorer/compare/roofline.h"
#include "explorer/compare/variants.h"

#define COSH_LONG_WINDOW 8
#define COSH_SHORT_WINDOW 2
#define COSH_BUFFER_CUT 8

/* The keys whose values the claims name. */
#define COSH_CLAIM_KEYS                                                                                                \
    (COSH_VARIANT_KEYS | COSH_KEY_BIT(gall_array_bytes) | COSH_KEY_BIT(delta_array_bytes) |                            \
     COSH_KEY_BIT(common_array_bytes))

/* After the runs of CoshVariant. Each is the setup's design but for what its name says. */
typedef enum {
    COSH_RUN_ARRAYS_512 = COSH_VARIANT_COUNT,
    COSH_RUN_ARRAYS_4096,
    COSH_RUN_COMMON_64,
    COSH_RUN_COMMON_2048,
    COSH_RUN_CUT_AGG_BUFFER,
    COSH_RUN_CUT_FEATURE_BUFFER,
    COSH_RUN_CUT_WEIGHT_BUFFER,
    COSH_RUN_SHORT, /* from here on, each run is followed by its per-snapshot baseline */
    COSH_RUN_SHORT_SNAPSHOT,
    COSH_RUN_LONG,
    COSH_RUN_LONG_SNAPSHOT,
    COSH_RUN_CHURN,
    COSH_RUN_CHURN_SNAPSHOT,
    COSH_RUN_COUNT
} CoshRunId;

typedef struct {
    CoshResult runs[COSH_RUN_COUNT];
    CoshRoofline a100;
    double redundancy; /* the graph's own: 1 - edges_union / edges_total */
} CoshExperiment;

/* Runs the setup's design on its workload with `stages`. Refuses a window shorter than COSH_LONG_WINDOW. */
bool cosh_experiment_run(const CoshSetup *setup, CoshStages stages, CoshExperiment *experiment, GError **error);
