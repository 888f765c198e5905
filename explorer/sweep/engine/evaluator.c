#include "explorer/sweep/engine/evaluator.h"

CoshEvaluator *cosh_evaluator_new(const CoshTermLayout *layout, const CoshSearch *search, const GArray *simulated)
{
    CoshEvaluator *evaluator = g_new0(CoshEvaluator, 1);
    evaluator->sweep = layout->study->sweep;
    evaluator->search = search;
    evaluator->simulated = simulated;
    evaluator->batch.workloads = cosh_lanes_new(evaluator->sweep->workload_count);
    for (size_t i = 0; !simulated && i < evaluator->sweep->workload_count; i++)
        evaluator->tables[i] = cosh_tables_new(layout, &evaluator->batch, i);
    return evaluator;
}

void cosh_evaluator_free(CoshEvaluator *evaluator)
{
    if (!evaluator)
        return;
    for (size_t i = 0; i < evaluator->sweep->workload_count; i++)
        cosh_tables_free(evaluator->tables[i]);
    g_free(evaluator->batch.workloads);
    g_free(evaluator);
}

void cosh_evaluator_load(CoshEvaluator *evaluator)
{
    evaluator->batch.shift = (CoshPoint){0};
    evaluator->batch.number_shift = 0;
    for (size_t i = 0; i < evaluator->sweep->workload_count; i++)
        cosh_tables_load(evaluator->tables[i]);
}

void cosh_evaluator_move(CoshEvaluator *evaluator, size_t axis, int64_t steps)
{
    evaluator->batch.shift.at[axis] += (uint32_t)steps;
    for (size_t i = 0; i < evaluator->sweep->workload_count; i++)
        cosh_tables_move(evaluator->tables[i], axis, steps);
}

void cosh_evaluator_estimate(CoshEvaluator *evaluator)
{
    for (size_t i = 0; i < evaluator->sweep->workload_count; i++)
        cosh_tables_evaluate(evaluator->tables[i]);
}

static void recall(CoshEvaluator *evaluator)
{
    CoshBatch *batch = &evaluator->batch;
    size_t workloads = evaluator->sweep->workload_count;
    for (size_t lane = 0; lane < batch->count; lane++)
        for (size_t i = 0; i < workloads; i++)
            cosh_lanes_set(&batch->workloads[i], lane,
                           &g_array_index(evaluator->simulated, CoshBrief, batch->numbers[lane] * workloads + i));
}

size_t cosh_evaluator_take(CoshEvaluator *evaluator, const uint64_t *numbers, size_t count)
{
    CoshBatch *batch = &evaluator->batch;
    size_t variant_bytes = evaluator->sweep->space.workload_axis_count * sizeof *batch->points->at;
    for (batch->count = 0; batch->count < MIN(count, COSH_BATCH); batch->count++) {
        batch->numbers[batch->count] = numbers[batch->count];
        cosh_search_point(evaluator->search, numbers[batch->count], &batch->points[batch->count]);
        if (memcmp(batch->points[batch->count].at, batch->points[0].at, variant_bytes) != 0)
            break;
    }
    if (evaluator->simulated) {
        recall(evaluator);
    } else {
        cosh_evaluator_load(evaluator);
        cosh_evaluator_estimate(evaluator);
    }
    return batch->count;
}

void cosh_evaluator_results(const CoshEvaluator *evaluator, size_t lane, CoshResult *results)
{
    for (size_t i = 0; i < evaluator->sweep->workload_count; i++) {
        CoshBrief brief = cosh_lanes_get(&evaluator->batch.workloads[i], lane);
        cosh_brief_expand(&brief, evaluator->simulated ? COSH_ENGINE_SIMULATOR : COSH_ENGINE_MODEL, &results[i]);
    }
}
