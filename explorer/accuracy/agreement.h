/* How well the model agreed with the simulator in a trial. */
#pragma once

#include "explorer/accuracy/trial.h"
#include "explorer/output/print.h"

/* The figures that are compared, and what each counts for in a fit. */
typedef struct {
    const char *name;
    CoshFigure figure;
    double weight;
} CoshCompared;

#define COSH_COMPARED_COUNT 3
extern const CoshCompared cosh_compared[COSH_COMPARED_COUNT];

/* The estimate over the simulated figure, less 1. */
double cosh_pair_error(const CoshPair *pair, CoshFigure figure);

/* `runs`; for each compared figure NAME_mean_error, NAME_p95_error, NAME_worst_error, NAME_bias and
 * NAME_rank_correlation; then interval_coverage and interval_width. All are fractions. */
json_t *cosh_agreement(const CoshTrial *trial);

/* The same in rows, one for each workload or for each bottleneck of the simulator, named in their first field. */
json_t *cosh_agreement_by_workload(const CoshTrial *trial);
json_t *cosh_agreement_by_bottleneck(const CoshTrial *trial);

/* Adds to a table for people a line for one figure of an agreement, in percent, with `label` in the first column. */
void cosh_agreement_add_line(json_t *table, json_t *agreement, const CoshCompared *compared, const char *label);
