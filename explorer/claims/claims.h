/* The article's published claims, each with the rule that decides it. The rules are set from the claims' own words. */
#pragma once

#include "explorer/claims/experiment.h"

/* A figure taken from an experiment. Shares are averaged over workloads; ratios take a geometric mean. */
typedef struct {
    const char *meaning;
    const char *unit; /* "%" or "×" */
    double (*take)(const CoshExperiment *experiment);
} CoshMeasure;

typedef struct {
    const char *name, *statement;
    CoshMeasure measure;
    double least, most;     /* the claim holds between these */
    const char *untestable; /* why cosh cannot decide it, or NULL */
    CoshMeasure context;    /* what explains the figure */
} CoshClaim;

extern const CoshClaim cosh_claims[];
extern const size_t cosh_claim_count;
