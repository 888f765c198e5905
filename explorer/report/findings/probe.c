#include "explorer/report/findings/findings.h"

#include "explorer/sweep/verdict.h"

#include <math.h>

CoshProbe cosh_probe(const CoshSweep *sweep, const CoshCase *cases, const CoshDesign *design)
{
    CoshResult results[COSH_MAX_WORKLOADS];
    cosh_estimate_each(sweep, cases, design, results);
    CoshProbe probe = {cosh_mean_result(results, sweep->workload_count), cosh_is_feasible(sweep, results), 0};
    if (probe.mean.reason)
        return probe;
    for (const CoshConstraint *limit = sweep->constraints; limit < sweep->constraints + sweep->constraint_count;
         limit++)
        for (size_t w = 0; w < sweep->workload_count; w++)
            probe.excess = fmax(probe.excess, cosh_constraint_excess(limit, results[w].figures[limit->figure]));
    return probe;
}

CoshProbe cosh_probe_point(const CoshStudy *study, const CoshPoint *point)
{
    CoshDesign design = cosh_sweep_design(study->sweep, point);
    return cosh_probe(study->sweep, cosh_study_cases(study, point), &design);
}

static int by_value(const void *a, const void *b, void *values)
{
    double first = ((double *)values)[*(const uint32_t *)a], second = ((double *)values)[*(const uint32_t *)b];
    return (first > second) - (first < second);
}

size_t cosh_axis_positions(const CoshAxis *axis, uint32_t wanted, uint32_t positions[COSH_MOST_POSITIONS])
{
    size_t spread = MIN(axis->count, COSH_MOST_POSITIONS - 1), count = 0;
    positions[count++] = wanted;
    for (size_t i = 0; i < spread && spread > 1; i++) {
        uint32_t position = (uint32_t)(i * (axis->count - 1) / (spread - 1));
        if (position != wanted)
            positions[count++] = position;
    }
    g_qsort_with_data(positions, (int)count, sizeof *positions, by_value, axis->values);
    return count;
}
