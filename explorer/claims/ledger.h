/* The verdict on each claim, from experiments on some workloads. */
#pragma once

#include "explorer/claims/experiment.h"
#include "explorer/output/print.h"

typedef struct {
    char *name;
    CoshExperiment by_stages[2]; /* indexed by CoshStages */
} CoshEvidence;

/* A row for each claim: claim, statement, figure, aggregation, all, verdict and reason. */
json_t *cosh_ledger_rows(const CoshEvidence *evidence, size_t count);

/* A row for each claim, workload and value of stages: claim, workload, stages, value, holds and context. */
json_t *cosh_ledger_measurements(const CoshEvidence *evidence, size_t count);

/* The rows, then each workload's own figures, as a Markdown page. */
GString *cosh_ledger_markdown(const CoshEvidence *evidence, size_t count);
