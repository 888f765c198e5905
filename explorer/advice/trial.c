#include "explorer/advice/trial.h"

#include "explorer/output/record.h"

#include <math.h>

#define THRESHOLD_STEPS 20
#define MOST_CANDIDATES (THRESHOLD_STEPS + 1)

bool cosh_try_design(const CoshBaseline *baseline, const CoshDesign *design, CoshTrial *trial)
{
    CoshResult result;
    cosh_estimate(baseline->model, design, &result);
    if (result.reason)
        return false;
    const double *before = baseline->result.figures, *after = result.figures;
    *trial = (CoshTrial){
        .latency_ratio = after[COSH_FIGURE_LATENCY_S] / before[COSH_FIGURE_LATENCY_S],
        .energy_ratio = after[COSH_FIGURE_ENERGY_J] / before[COSH_FIGURE_ENERGY_J],
        .traffic_ratio = after[COSH_FIGURE_DRAM_BYTES] / before[COSH_FIGURE_DRAM_BYTES],
        .added_area_mm2 = after[COSH_FIGURE_AREA_MM2] - before[COSH_FIGURE_AREA_MM2],
    };
    return true;
}

bool cosh_try_value(const CoshBaseline *baseline, const CoshKey *key, double value, CoshTrial *trial)
{
    CoshDesign design = baseline->design;
    cosh_key_set(key, &design, value);
    if (value < key->min || value > key->max || !cosh_try_design(baseline, &design, trial))
        return false;
    trial->key = key;
    trial->from = cosh_key_get(key, &baseline->design);
    trial->to = value;
    return true;
}

/* The nearest come first, so that they win ties. */
static size_t list_candidates(const CoshDesign *design, const CoshKey *key, double values[MOST_CANDIDATES])
{
    static const double factors[] = {2, 0.5, 4, 0.25};
    size_t count = 0;
    if (key->kind == COSH_KIND_COUNT || key->kind == COSH_KIND_BYTES) {
        bool is_split = key == &cosh_design_keys.keys[COSH_KEY_split_degree];
        double size = is_split ? (double)cosh_design_split_degree(design) : cosh_key_get(key, design);
        for (; count < G_N_ELEMENTS(factors); count++)
            values[count] = floor(size * factors[count]);
    } else {
        size_t steps = key->kind == COSH_KIND_REAL ? THRESHOLD_STEPS : (size_t)key->max;
        for (; count <= steps; count++)
            values[count] = key->max * (double)count / (double)steps;
    }
    return count;
}

CoshTrial cosh_best_trial(const CoshBaseline *baseline, CoshKeyMask keys, CoshMerit *merit)
{
    CoshTrial best = {0};
    double best_merit = 0;
    for (size_t k = 0; k < cosh_design_keys.count; k++) {
        const CoshKey *key = &cosh_design_keys.keys[k];
        double values[MOST_CANDIDATES];
        size_t count = (keys >> k & 1) ? list_candidates(&baseline->design, key, values) : 0;
        for (size_t i = 0; i < count; i++) {
            CoshTrial trial;
            if (cosh_try_value(baseline, key, values[i], &trial) && cosh_gain(&trial) >= COSH_LEAST_GAIN &&
                merit(&trial) > best_merit) {
                best = trial;
                best_merit = merit(&trial);
            }
        }
    }
    return best;
}

double cosh_gain(const CoshTrial *trial)
{
    return 1 - trial->latency_ratio;
}

json_t *cosh_trial_to_json(const CoshTrial *trial)
{
    if (!trial->key)
        return json_null();
    return json_pack("{ss so so sf sf sf}", "key", trial->key->name, "from", cosh_key_to_json(trial->key, trial->from),
                     "to", cosh_key_to_json(trial->key, trial->to), "latency_ratio", trial->latency_ratio,
                     "energy_ratio", trial->energy_ratio, "added_area_mm2", trial->added_area_mm2);
}
