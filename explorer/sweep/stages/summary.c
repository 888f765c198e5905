#include "explorer/sweep/stages/summary.h"

#include "explorer/output/record.h"
#include "explorer/pareto/hypervolume.h"
#include "explorer/sweep/folder/inputs.h"
#include "explorer/sweep/stages/picks.h"
#include "explorer/sweep/stages/scan.h"
#include "explorer/sweep/verdict.h"
#include "model/design/feasibility.h"

#include <math.h>

static json_t *count_of(uint64_t count)
{
    return json_integer((json_int_t)count);
}

static void append_option(GString *options, const CoshKey *key, const char *value)
{
    g_autofree char *setting = g_strconcat(key->name, "=", value, NULL);
    cosh_shell_append_option(options, "--set", setting);
}

static json_t *options_of(const CoshSweep *sweep, const CoshPoint *point, const CoshDesign *design)
{
    g_autoptr(GString) options = g_string_new(NULL);
    for (guint i = 0; i < sweep->fixed->len; i++) {
        const CoshFixedKey *fixed = &g_array_index(sweep->fixed, CoshFixedKey, i);
        if (!cosh_is_design_key(fixed->key))
            append_option(options, fixed->key, fixed->text);
    }
    for (size_t i = 0; i < sweep->space.workload_axis_count; i++)
        append_option(options, sweep->space.axes[i].key, sweep->space.axes[i].texts[point->at[i]]);
    g_autofree char *of_design = cosh_design_as_options(design);
    return cosh_json_text(g_strchug(g_string_append(options, of_design)->str));
}

json_t *cosh_result_fields(const CoshSweep *sweep, const CoshResult *results)
{
    json_t *fields = json_object();
    CoshResult mean = cosh_mean_result(results, sweep->workload_count);
    cosh_record_add_result(fields, &mean, false);
    const CoshConstraint *broken = mean.reason ? NULL : cosh_broken_constraint(sweep, results);
    if (broken) {
        g_autofree char *rejection = cosh_constraint_rejection(broken);
        json_object_update_new(fields, json_pack("{sb ss}", "feasible", false, "reason", rejection));
    }
    return fields;
}

static void add_ties(json_t *record, const CoshRun *run, uint64_t number)
{
    CoshRows front = cosh_front_rows(run->state.tally->front);
    for (size_t row = 0; row < front.count; row++) {
        const CoshMember *member = cosh_member_at(front, row);
        if (member->number != number)
            continue;
        g_autofree char *ranges = cosh_member_ranges(member, &run->sweep->space);
        json_object_update_new(
            record, json_pack("{so so}", "ties", count_of(member->ties), "tied_ranges", cosh_json_text(ranges)));
    }
}

static json_t *design_record(CoshRun *run, const CoshAnswer *answer, CoshPoint point)
{
    const CoshSweep *sweep = run->sweep;
    const CoshPick *pick = cosh_answer_find(answer, &sweep->space, &point);
    uint64_t number = 0;
    bool numbered = cosh_search_number(run->state.search, &point, &number);
    g_autofree CoshResult *estimated = g_new(CoshResult, 2 * sweep->workload_count);
    CoshResult *results = pick && pick->simulated ? pick->simulated : estimated;
    cosh_study_estimate(run->study, &point, estimated);
    if (results == estimated && sweep->engine == COSH_ENGINE_SIMULATOR) {
        results = estimated + sweep->workload_count;
        cosh_run_recall(run, number, &point, results);
    }

    json_t *record = json_pack("{so}", "point", numbered ? count_of(number) : json_null());
    for (size_t i = 0; i < sweep->space.workload_axis_count; i++)
        json_object_set_new(record, sweep->space.axes[i].key->name,
                            cosh_axis_to_json(&sweep->space.axes[i], point.at[i]));
    CoshDesign design = cosh_sweep_design(sweep, &point);
    cosh_record_add_keys(record, cosh_design_keys, &design);
    json_object_update_new(record, cosh_result_fields(sweep, results));
    json_object_update_new(record, json_pack("{sb so so}", "simulated", results != estimated, "options",
                                             options_of(sweep, &point, &design), "model",
                                             cosh_result_fields(sweep, estimated)));
    if (numbered)
        add_ties(record, run, number);
    if (sweep->workload_count == 1)
        return record;
    json_t *workloads = json_object();
    for (size_t i = 0; i < sweep->workload_count; i++) {
        json_t *own = json_object();
        cosh_record_add_result(own, &results[i], false);
        json_object_set_new(workloads, sweep->workloads[i].name, own);
    }
    json_object_set_new(record, "workloads", workloads);
    return record;
}

static json_t *numbered_design(CoshRun *run, const CoshAnswer *answer, uint64_t number)
{
    CoshPoint point = {0};
    cosh_search_point(run->state.search, number, &point);
    return design_record(run, answer, point);
}

static void add_rejections(json_t *summary, CoshRun *run, const CoshAnswer *answer)
{
    const CoshCounts *counts = &run->state.tally->counts;
    json_t *unbuildable = json_array(), *constraints = json_array(), *miss = json_null();
    for (size_t rule = 0; rule < cosh_rule_count; rule++)
        if (counts->unbuildable[rule])
            json_array_append_new(unbuildable, json_pack("{ss so}", "reason", cosh_rules[rule].reason, "count",
                                                         count_of(counts->unbuildable[rule])));
    for (size_t i = 0; i < run->sweep->constraint_count; i++) {
        const CoshConstraint *it = &run->sweep->constraints[i];
        json_t *best = isfinite(counts->best[i]) ? cosh_json_number(fabs(counts->best[i])) : json_null();
        json_array_append_new(constraints,
                              json_pack("{ss ss so so so}", "figure", cosh_figures[it->figure].name, "bound",
                                        it->is_max ? "max" : "min", "limit", cosh_json_number(it->limit), "rejected",
                                        count_of(counts->rejected[i]), "best", best));
    }
    if (counts->feasible == 0 && isfinite(counts->miss_excess)) {
        miss = numbered_design(run, answer, counts->miss_number);
        json_object_set_new(miss, "excess", json_real(counts->miss_excess));
    }
    json_object_update_new(
        summary, json_pack("{so so so}", "unbuildable", unbuildable, "constraints", constraints, "nearest_miss", miss));
}

static void add_designs(json_t *summary, CoshRun *run, const CoshAnswer *answer)
{
    CoshRows front = cosh_front_rows(run->state.tally->front);
    json_t *extremes = json_object();
    for (size_t i = 0; front.count && i < front.dimensions; i++) {
        const CoshMember *member = cosh_member_at(front, cosh_extreme_row(front, i));
        json_object_set_new(extremes, cosh_figures[run->sweep->objectives[i]].name,
                            numbered_design(run, answer, member->number));
    }
    json_t *best = answer->recommended ? design_record(run, answer, answer->recommended->point) : json_null();
    json_t *knee = answer->pick_count ? design_record(run, answer, answer->picks->point) : json_null();
    json_object_update_new(summary, json_pack("{so so so}", "recommended", best, "knee", knee, "extremes", extremes));
}

static size_t count_simulated(const CoshAnswer *answer)
{
    size_t count = 0;
    while (count < answer->pick_count && answer->picks[count].simulated)
        count++;
    return count;
}

static void add_errors(json_t *record, const CoshSweep *sweep, const CoshAnswer *answer, CoshFigure figure,
                       const char *name)
{
    size_t count = count_simulated(answer);
    double sum = 0, worst = 0;
    for (size_t i = 0; i < count; i++) {
        double off = fabs(cosh_pick_error(sweep, &answer->picks[i], figure));
        sum += off;
        worst = MAX(worst, off);
    }
    g_autofree char *mean_name = g_strdup_printf("mean_%s_error", name),
                    *worst_name = g_strdup_printf("worst_%s_error", name);
    json_object_set_new(record, mean_name, json_real(sum / (double)count));
    json_object_set_new(record, worst_name, json_real(worst));
}

static json_t *verification_of(const CoshSweep *sweep, const CoshAnswer *answer)
{
    if (count_simulated(answer) == 0)
        return json_null();
    json_t *record = json_pack("{so sf}", "simulated", count_of(count_simulated(answer)), "regret", answer->regret);
    add_errors(record, sweep, answer, COSH_FIGURE_CYCLES, "cycles");
    add_errors(record, sweep, answer, COSH_FIGURE_ENERGY_J, "energy");
    return record;
}

static json_t *log_hypervolume(CoshRows rows, const double *reference, GError **error)
{
    g_autofree double *logs = cosh_try_array(rows.count, rows.dimensions * sizeof *logs, error);
    if (!logs)
        return NULL;
    for (size_t i = 0; i < rows.count * rows.dimensions; i++)
        logs[i] = cosh_log_objective(cosh_rows_at(rows, i / rows.dimensions)[i % rows.dimensions]);
    double volume = 0;
    CoshRows in_logs = {logs, rows.count, rows.dimensions, rows.dimensions};
    return cosh_hypervolume(in_logs, reference, &volume, error) ? json_real(volume) : NULL;
}

/* The history is in the order of its milestones, so the fronts up to one are its first rows. */
static bool add_steps(json_t *steps, const CoshRun *run, const double *reference, json_t *last, GError **error)
{
    const GArray *history = run->state.history;
    size_t dimensions = run->sweep->objective_count;
    CoshRows past = {(const double *)history->data, 0, dimensions, dimensions + 1};
    uint64_t spacing = cosh_milestone_points(run->sweep), evaluated = run->state.tally->counts.evaluated;
    for (uint64_t end = spacing; end < evaluated + spacing; end += spacing) {
        while (past.count < history->len && cosh_rows_at(past, past.count)[dimensions] < (double)end)
            past.count++;
        json_t *volume = end < evaluated ? log_hypervolume(past, reference, error) : json_incref(last);
        if (!volume)
            return false;
        json_array_append_new(
            steps, json_pack("{so so}", "evaluations", count_of(MIN(end, evaluated)), "hypervolume", volume));
    }
    return true;
}

static bool add_hypervolume(json_t *summary, const CoshRun *run, GError **error)
{
    CoshRows front = cosh_front_rows(run->state.tally->front);
    double reference[COSH_FIGURE_COUNT];
    for (size_t i = 0; i < front.dimensions; i++) {
        double worst = 0;
        for (size_t row = 0; row < front.count; row++)
            worst = MAX(worst, cosh_rows_at(front, row)[i]);
        reference[i] = cosh_log_objective(worst) + log(1.1);
    }
    json_t *volume = front.count ? log_hypervolume(front, reference, error) : json_null();
    if (!volume)
        return false;
    json_t *steps = json_array();
    json_object_set_new(summary, "hypervolume", volume);
    json_object_set_new(summary, "hypervolume_exact",
                        json_boolean(front.dimensions <= COSH_EXACT_HYPERVOLUME_OBJECTIVES));
    json_object_set_new(summary, "hypervolume_history", steps);
    return front.count == 0 || run->sweep->search == COSH_SEARCH_GRID ||
           add_steps(steps, run, reference, volume, error);
}

json_t *cosh_summarise(CoshRun *run, const CoshAnswer *answer, GError **error)
{
    const CoshSweep *sweep = run->sweep;
    const CoshTally *tally = run->state.tally;
    g_autoptr(json_t) summary = json_pack("{si ss sb}", "format_version", COSH_FOLDER_VERSION, "program_version",
                                          COSH_VERSION, "partial", answer->partial);
    json_object_set_new(summary, "points_total", count_of(sweep->point_count));
    json_object_set_new(summary, "points_evaluated", count_of(tally->counts.evaluated));
    json_object_set_new(summary, "points_feasible", count_of(tally->counts.feasible));
    json_object_set_new(summary, "points_written", count_of(cosh_spool_is_whole(run->points) ? sweep->keep_points : 0));
    json_object_set_new(summary, "front_size", count_of(cosh_front_rows(tally->front).count));
    json_object_set_new(summary, "points_verified", count_of(count_simulated(answer)));
    add_designs(summary, run, answer);
    json_object_set_new(summary, "verification", verification_of(sweep, answer));
    add_rejections(summary, run, answer);
    if (!add_hypervolume(summary, run, error))
        return NULL;
    json_object_update(summary, run->inputs);
    return g_steal_pointer(&summary);
}
