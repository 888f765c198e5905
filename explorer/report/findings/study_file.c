/* study.json. docs/report.md lists its fields. */
#include "explorer/report/report.h"

#include "explorer/advice/advice.h"
#include "explorer/compare/variants.h"
#include "explorer/output/file.h"
#include "explorer/output/record.h"
#include "explorer/report/findings/findings.h"
#include "explorer/report/folder.h"
#include "explorer/sweep/stages/summary.h"
#include "explorer/sweep/verdict.h"
#include "model/random/hash.h"

#include <math.h>

#define SAMPLE_SIZE 1000

static void add_figure(json_t *row, const CoshProbe *probe, CoshFigure figure)
{
    json_object_set_new(row, cosh_figures[figure].name, json_real(probe->mean.figures[figure]));
}

/* Beside the objectives, whatever a single one may be plotted against. */
static json_t *sample_row(const CoshSweep *sweep, const CoshProbe *probe)
{
    json_t *row = json_pack("{sb}", "feasible", probe->feasible);
    for (size_t i = 0; i < sweep->objective_count; i++)
        add_figure(row, probe, sweep->objectives[i]);
    for (size_t i = 0; i < sweep->constraint_count; i++)
        add_figure(row, probe, sweep->constraints[i].figure);
    add_figure(row, probe, COSH_FIGURE_LATENCY_S);
    add_figure(row, probe, COSH_FIGURE_AREA_MM2);
    return row;
}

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
        json_array_append_new(sample, sample_row(sweep, &probe));
    }
    return sample;
}

/* A design on each workload, in full detail. */
typedef struct {
    CoshDesign design;
    bool built, simulated;
    CoshResult model[COSH_MAX_WORKLOADS], best[COSH_MAX_WORKLOADS]; /* `best` is the simulator's, if it ran */
} Subject;

enum { FOCUS, ARTICLE, SUBJECT_COUNT };

/* The article gives no node or clock, so its design takes those of the focus. It is simulated if the focus was, so that
 * like is compared with like; and the focus once more, as a sweep keeps no figures by unit. */
static bool evaluate_subjects(const CoshStudy *study, const CoshPoint *focus, bool simulate, Subject *subjects,
                              GError **error)
{
    const CoshSweep *sweep = study->sweep;
    const CoshCase *cases = focus ? cosh_study_cases(study, focus) : study->cases;
    subjects[FOCUS].design = focus ? cosh_sweep_design(sweep, focus) : sweep->base;
    subjects[ARTICLE].design = cosh_design_default();
    subjects[ARTICLE].design.node_nm = subjects[FOCUS].design.node_nm;
    subjects[ARTICLE].design.clock_mhz = subjects[FOCUS].design.clock_mhz;

    CoshVariantRun runs[SUBJECT_COUNT * COSH_MAX_WORKLOADS];
    size_t run_count = 0;
    for (Subject *it = subjects; it < subjects + SUBJECT_COUNT; it++) {
        cosh_estimate_each(sweep, cases, &it->design, it->model);
        it->built = !cosh_mean_result(it->model, sweep->workload_count).reason;
        it->simulated = it->built && simulate;
        for (size_t w = 0; it->simulated && w < sweep->workload_count; w++)
            runs[run_count++] = (CoshVariantRun){.workload = cases[w].workload, .design = it->design};
    }
    if (!cosh_simulate_variants(runs, run_count, study->technology, error))
        return false;
    const CoshVariantRun *run = runs;
    for (Subject *it = subjects; it < subjects + SUBJECT_COUNT; it++)
        for (size_t w = 0; w < sweep->workload_count; w++)
            it->best[w] = it->simulated ? (run++)->result : it->model[w];
    return true;
}

/* In the form of the summary's designs. */
static json_t *article_record(const CoshSweep *sweep, const Subject *article)
{
    if (!article->built)
        return json_null();
    json_t *record =
        json_pack("{sb so so}", "simulated", article->simulated, "model", cosh_result_fields(sweep, article->model),
                  "breakdown", cosh_find_breakdown(article->best, sweep->workload_count));
    cosh_record_add_keys(record, cosh_design_keys, &article->design);
    json_object_update_new(record, cosh_result_fields(sweep, article->best));
    return record;
}

static json_t *advise_each(const CoshStudy *study, const CoshCase *cases, const Subject *focus, GError **error)
{
    g_autoptr(json_t) each = json_array();
    for (size_t w = 0; w < study->sweep->workload_count; w++) {
        CoshSetup setup = {.workload = cases[w].workload,
                           .design = focus->design,
                           .technology = study->technology,
                           .calibration = cases[w].calibration};
        g_autoptr(json_t) advice = cosh_advise(&setup, cases[w].model, &focus->best[w], error);
        if (!advice)
            return NULL;
        json_array_append_new(each, json_pack("{so so sO}", "workload", cosh_json_text(study->sweep->workloads[w].name),
                                              "digest", cosh_advice_digest(advice), "fallback",
                                              json_object_get(advice, "fallback")));
    }
    return g_steal_pointer(&each);
}

static json_t *focus_record(const CoshStudy *study, const CoshAnswer *answer, const CoshPoint *point,
                            const Subject *focus, GError **error)
{
    g_autoptr(json_t) advice = advise_each(study, cosh_study_cases(study, point), focus, error);
    json_t *robustness = advice ? cosh_find_robustness(study, answer, point, error) : NULL;
    if (!robustness)
        return NULL;
    return json_pack("{so sO so so so}", "breakdown", cosh_find_breakdown(focus->best, study->sweep->workload_count),
                     "advice", advice, "sensitivity", cosh_find_sensitivity(study, point), "fallback",
                     cosh_find_fallback(study, point), "technology", robustness);
}

/* The focus is the recommended design, or the knee if every simulated design broke a constraint. */
bool cosh_report_write_study(const CoshStudy *study, const CoshAnswer *answer, const char *folder, GError **error)
{
    const CoshPick *focus = answer->recommended ? answer->recommended : answer->pick_count ? answer->picks : NULL;
    const CoshPoint *point = focus ? &focus->point : NULL;
    g_autofree Subject *subjects = g_new(Subject, SUBJECT_COUNT);
    g_autoptr(json_t) summary = cosh_folder_load_json(folder, COSH_SUMMARY_FILE, error);
    if (!summary || !evaluate_subjects(study, point, focus && focus->simulated && !answer->partial, subjects, error))
        return false;
    json_t *findings = focus ? focus_record(study, answer, point, &subjects[FOCUS], error) : json_null();
    if (!findings)
        return false;
    g_autoptr(json_t) file = json_pack("{si sO sO so so so so}", "format_version", COSH_FOLDER_VERSION, "identity",
                                       json_object_get(summary, "identity"), "points_evaluated",
                                       json_object_get(summary, "points_evaluated"), "focus", findings, "article",
                                       article_record(study->sweep, &subjects[ARTICLE]), "curves",
                                       cosh_find_curves(study), "sample", sample_space(study));
    g_autofree char *text = json_dumps(file, JSON_COMPACT | JSON_REAL_PRECISION(9));
    g_autofree char *path = g_build_filename(folder, COSH_STUDY_FILE, NULL);
    return cosh_write_file(path, text, strlen(text), error);
}
