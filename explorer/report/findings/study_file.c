/* study.json. docs/report.md lists its fields. */
#include "explorer/report/report.h"

#include "explorer/advice/advice.h"
#include "explorer/output/file.h"
#include "explorer/output/record.h"
#include "explorer/report/findings/findings.h"
#include "explorer/report/folder.h"
#include "explorer/sweep/verdict.h"
#include "model/random/hash.h"

#include <math.h>

#define SAMPLE_SIZE 1000

/* The designs behind the front: all of a small space, or a random draw. Those that cannot be built are left out. */
static json_t *sample_space(const CoshStudy *study)
{
    const CoshSweep *sweep = study->sweep;
    const CoshSpace *space = &sweep->space;
    double size = cosh_space_size(space, 0, space->axis_count);
    json_t *sample = json_array();
    for (uint64_t i = 0; (double)i < fmin(size, SAMPLE_SIZE); i++) {
        CoshPoint point = {0};
        if (size <= SAMPLE_SIZE)
            cosh_space_decode(space, 0, space->axis_count, i, &point);
        for (size_t a = 0; size > SAMPLE_SIZE && a < space->axis_count; a++)
            point.at[a] = (uint32_t)(cosh_hash(i, a) % space->axes[a].count);
        CoshProbe probe = cosh_probe_point(study, &point);
        if (probe.mean.reason)
            continue;
        json_t *row = json_pack("{sb}", "feasible", !probe.broken);
        for (size_t f = 0; f < sweep->objective_count + sweep->constraint_count; f++) {
            CoshFigure figure = f < sweep->objective_count ? sweep->objectives[f]
                                                           : sweep->constraints[f - sweep->objective_count].figure;
            json_object_set_new(row, cosh_figures[figure].name, json_real(probe.mean.figures[figure]));
        }
        json_array_append_new(sample, row);
    }
    return sample;
}

/* With several workloads, each part is its mean share of the whole, times the geometric mean of the wholes. */
static json_t *breakdown(const CoshResult *results, size_t count)
{
    CoshResult mean = cosh_mean_result(results, count);
    if (mean.reason)
        return json_null();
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

/* The article gives no node or clock, so its design takes those of the design that it is compared with. */
static json_t *article_design(const CoshStudy *study, const CoshPoint *focus)
{
    const CoshSweep *sweep = study->sweep;
    const CoshCase *cases = cosh_study_cases(study, focus);
    CoshDesign design = cosh_design_default(), rival = cosh_sweep_design(sweep, focus);
    design.node_nm = rival.node_nm;
    design.clock_mhz = rival.clock_mhz;
    CoshResult results[COSH_MAX_WORKLOADS];
    for (size_t w = 0; w < sweep->workload_count; w++)
        cosh_estimate(cases[w].model, &design, &results[w]);
    CoshProbe probe = cosh_probe(sweep, cases, &design);
    if (probe.mean.reason)
        return json_null();
    json_t *article = json_pack("{so}", "breakdown", breakdown(results, sweep->workload_count));
    cosh_record_add_keys(article, cosh_design_keys, &design);
    cosh_probe_add_result(article, &probe);
    return article;
}

static json_t *advise_each(const CoshStudy *study, const CoshPick *focus, const CoshResult *results, GError **error)
{
    const CoshCase *cases = cosh_study_cases(study, &focus->point);
    g_autoptr(json_t) each = json_array();
    for (size_t w = 0; w < study->sweep->workload_count; w++) {
        CoshSetup setup = {.workload = cases[w].workload,
                           .design = cosh_sweep_design(study->sweep, &focus->point),
                           .technology = study->technology,
                           .calibration = cases[w].calibration};
        g_autoptr(json_t) advice = cosh_advise(&setup, cases[w].model, &results[w], error);
        if (!advice)
            return NULL;
        json_array_append_new(each, json_pack("{so so sO}", "workload", cosh_json_text(study->sweep->workloads[w].name),
                                              "digest", cosh_advice_digest(advice), "fallback",
                                              json_object_get(advice, "fallback")));
    }
    return g_steal_pointer(&each);
}

/* The focus is the recommended design, or the knee if every simulated design broke a constraint. */
static json_t *around_focus(const CoshStudy *study, const CoshAnswer *answer, const CoshPick *focus, GError **error)
{
    const CoshResult *results = focus->simulated ? focus->simulated : focus->estimated;
    g_autoptr(json_t) advice = advise_each(study, focus, results, error);
    json_t *robustness = advice ? cosh_find_robustness(study, answer, &focus->point, error) : NULL;
    if (!robustness)
        return NULL;
    return json_pack("{so sO so so so}", "breakdown", breakdown(results, study->sweep->workload_count), "advice",
                     advice, "sensitivity", cosh_find_sensitivity(study, &focus->point), "fallback",
                     cosh_find_fallback(study, &focus->point), "technology", robustness);
}

bool cosh_report_write_study(const CoshStudy *study, const CoshAnswer *answer, const char *folder, GError **error)
{
    const CoshPick *focus = answer->recommended ? answer->recommended : answer->pick_count ? answer->picks : NULL;
    g_autoptr(json_t) summary = cosh_folder_load_json(folder, COSH_SUMMARY_FILE, error);
    json_t *findings = !summary ? NULL : focus ? around_focus(study, answer, focus, error) : json_null();
    if (!findings)
        return false;
    g_autoptr(json_t) file = json_pack("{si sO sO so so so so}", "format_version", COSH_STUDY_FORMAT, "identity",
                                       json_object_get(summary, "identity"), "points_evaluated",
                                       json_object_get(summary, "points_evaluated"), "focus", findings, "article",
                                       article_design(study, focus ? &focus->point : &(CoshPoint){0}), "curves",
                                       cosh_find_curves(study), "sample", sample_space(study));
    g_autofree char *text = json_dumps(file, JSON_COMPACT | JSON_REAL_PRECISION(9));
    g_autofree char *path = g_build_filename(folder, COSH_STUDY_FILE, NULL);
    return cosh_write_file(path, text, strlen(text), error);
}
