/* One thread's way from points to a batch of results, whichever engine gives them. */
#pragma once

#include "explorer/sweep/engine/tables.h"

typedef struct {
    const CoshSweep *sweep;
    const CoshSearch *search;
    const GArray *simulated; /* a CoshBrief by point, then by workload; NULL to use the model */
    CoshBatch batch;
    CoshTables *tables[COSH_MAX_WORKLOADS];
} CoshEvaluator;

CoshEvaluator *cosh_evaluator_new(const CoshTermLayout *layout, const CoshSearch *search, const GArray *simulated);
void cosh_evaluator_free(CoshEvaluator *evaluator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshEvaluator, cosh_evaluator_free)

/* Evaluates the first of these points and as many after it as can share its batch, and returns how many that is. */
size_t cosh_evaluator_take(CoshEvaluator *evaluator, const uint64_t *numbers, size_t count);

/* A lane's result on each workload. */
void cosh_evaluator_results(const CoshEvaluator *evaluator, size_t lane, CoshResult *results);

/* For walking a grid with the model: announce new points in the batch, shift them within their box, evaluate them. */
void cosh_evaluator_load(CoshEvaluator *evaluator);
void cosh_evaluator_move(CoshEvaluator *evaluator, size_t axis, int64_t steps);
void cosh_evaluator_estimate(CoshEvaluator *evaluator);
