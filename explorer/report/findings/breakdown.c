#include "explorer/report/findings/findings.h"

#include "explorer/sweep/verdict.h"

/* With several workloads, each part is its mean share of the whole, times the geometric mean of the wholes. */
json_t *cosh_find_breakdown(const CoshResult *results, size_t count)
{
    CoshResult mean = cosh_mean_result(results, count);
    json_t *units = json_object(), *stages = json_object();
    for (size_t unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        double energy_share = 0, utilization = 0;
        for (const CoshResult *result = results; result < results + count; result++) {
            energy_share += result->units[unit].energy_j / result->figures[COSH_FIGURE_ENERGY_J] / (double)count;
            utilization += result->units[unit].utilization / (double)count;
        }
        json_object_set_new(units, cosh_unit_names[unit],
                            json_pack("{sf sf sf}", "area_mm2", mean.units[unit].area_mm2, "energy_j",
                                      energy_share * mean.figures[COSH_FIGURE_ENERGY_J], "busy_s",
                                      utilization * mean.figures[COSH_FIGURE_LATENCY_S]));
    }
    for (size_t stage = 0; stage < COSH_STAGE_COUNT; stage++) {
        double share = 0;
        for (const CoshResult *result = results; result < results + count; result++)
            share += result->stage_cycles[stage] / result->figures[COSH_FIGURE_CYCLES] / (double)count;
        json_object_set_new(stages, cosh_stage_names[stage],
                            json_pack("{sf}", "busy_s", share * mean.figures[COSH_FIGURE_LATENCY_S]));
    }
    return json_pack("{sb so so}", "simulated", results->engine == COSH_ENGINE_SIMULATOR, "units", units, "stages",
                     stages);
}
