#include "explorer/accuracy/agreement.h"

#include "explorer/accuracy/statistics.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

const CoshCompared cosh_compared[COSH_COMPARED_COUNT] = {
    {"cycles", COSH_FIGURE_CYCLES, 1},
    {"energy", COSH_FIGURE_ENERGY_J, 0.5},
    {"traffic", COSH_FIGURE_DRAM_BYTES, 0.25},
};

double cosh_pair_error(const CoshPair *pair, CoshFigure figure)
{
    double estimated = pair->estimated.figures[figure], simulated = pair->simulated.figures[figure];
    return simulated > 0 ? estimated / simulated - 1 : estimated > 0;
}

/* A statistic without a value, such as the correlation of one run, is null. */
static void set_statistic(json_t *agreement, const CoshCompared *compared, const char *statistic, double value)
{
    g_autofree char *name = g_strconcat(compared->name, "_", statistic, NULL);
    json_object_set_new(agreement, name, isfinite(value) ? json_real(value) : json_null());
}

static double get_statistic(json_t *agreement, const CoshCompared *compared, const char *statistic)
{
    g_autofree char *name = g_strconcat(compared->name, "_", statistic, NULL);
    json_t *value = json_object_get(agreement, name);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void add_figure(json_t *agreement, const GPtrArray *pairs, const CoshCompared *compared)
{
    size_t count = pairs->len;
    g_autofree double *errors = g_new(double, count), *work = g_new(double, 2 * count);
    g_autofree double *estimated = g_new(double, count), *simulated = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        const CoshPair *pair = pairs->pdata[i];
        errors[i] = cosh_pair_error(pair, compared->figure);
        estimated[i] = pair->estimated.figures[compared->figure];
        simulated[i] = pair->simulated.figures[compared->figure];
    }
    CoshErrorSummary summary = cosh_summarize_errors(errors, count);
    set_statistic(agreement, compared, "mean_error", summary.mean);
    set_statistic(agreement, compared, "p95_error", summary.p95);
    set_statistic(agreement, compared, "worst_error", summary.worst);
    set_statistic(agreement, compared, "bias", summary.bias);
    set_statistic(agreement, compared, "rank_correlation", gsl_stats_spearman(estimated, 1, simulated, 1, count, work));
}

static json_t *agreement_of(json_t *agreement, const GPtrArray *pairs)
{
    json_object_set_new(agreement, "runs", json_integer(pairs->len));
    for (size_t i = 0; i < COSH_COMPARED_COUNT; i++)
        add_figure(agreement, pairs, &cosh_compared[i]);
    double covered = 0, widths = 0;
    for (guint i = 0; i < pairs->len; i++) {
        const CoshPair *pair = pairs->pdata[i];
        const double *estimated = pair->estimated.figures, cycles = pair->simulated.figures[COSH_FIGURE_CYCLES];
        covered += cycles >= estimated[COSH_FIGURE_CYCLES_LOW] && cycles <= estimated[COSH_FIGURE_CYCLES_HIGH];
        widths += (estimated[COSH_FIGURE_CYCLES_HIGH] - estimated[COSH_FIGURE_CYCLES_LOW]) /
                  MAX(estimated[COSH_FIGURE_CYCLES], 1);
    }
    json_object_set_new(agreement, "interval_coverage", json_real(covered / pairs->len));
    json_object_set_new(agreement, "interval_width", json_real(widths / pairs->len));
    return agreement;
}

#define ANY SIZE_MAX

static GPtrArray *select_pairs(const CoshTrial *trial, size_t subject, size_t bottleneck)
{
    GPtrArray *pairs = g_ptr_array_new();
    for (CoshPair *pair = trial->pairs; pair < trial->pairs + trial->pair_count; pair++)
        if ((subject == ANY || pair->subject == subject) &&
            (bottleneck == ANY || pair->simulated.bottleneck == bottleneck))
            g_ptr_array_add(pairs, pair);
    return pairs;
}

json_t *cosh_agreement(const CoshTrial *trial)
{
    g_autoptr(GPtrArray) pairs = select_pairs(trial, ANY, ANY);
    return agreement_of(json_object(), pairs);
}

json_t *cosh_agreement_by_workload(const CoshTrial *trial)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < trial->subject_count; i++) {
        g_autoptr(GPtrArray) pairs = select_pairs(trial, i, ANY);
        json_t *row = json_pack("{so so}", "workload", cosh_json_text(trial->subjects[i].name), "snapshot_rule",
                                cosh_json_text(trial->subjects[i].snapshot_rule));
        json_array_append_new(rows, agreement_of(row, pairs));
    }
    return rows;
}

json_t *cosh_agreement_by_bottleneck(const CoshTrial *trial)
{
    json_t *rows = json_array();
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        g_autoptr(GPtrArray) pairs = select_pairs(trial, ANY, unit);
        if (pairs->len)
            json_array_append_new(rows, agreement_of(json_pack("{ss}", "bottleneck", cosh_unit_names[unit]), pairs));
    }
    return rows;
}

void cosh_agreement_add_line(json_t *table, json_t *agreement, const CoshCompared *compared, const char *label)
{
    g_autofree char *title = g_strconcat("error of ", compared->name, NULL);
    json_t *line = json_pack("{ss sO}", title, label, "runs", json_object_get(agreement, "runs"));
    const char *const columns[][2] = {
        {"mean %", "mean_error"}, {"p95 %", "p95_error"}, {"worst %", "worst_error"}, {"bias %", "bias"}};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        json_object_set_new(line, columns[i][0], cosh_percent(get_statistic(agreement, compared, columns[i][1])));
    json_object_set_new(line, "rank correlation", json_real(get_statistic(agreement, compared, "rank_correlation")));
    json_array_append_new(table, line);
}
