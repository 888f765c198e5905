#include "explorer/accuracy/cross_validation.h"

#include "explorer/accuracy/agreement.h"
#include "explorer/accuracy/fit.h"
#include "explorer/accuracy/statistics.h"
#include "explorer/output/progress.h"
#include "model/random/hash.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define FOLDS 8
#define TAIL 0.05              /* of the runs, on either side of the interval */
#define MIN_RUNS_FOR_TAILS 19  /* with fewer, not even the extremes enclose 90% of new runs */
#define MIN_RUNS_FOR_CLASS 100 /* a bottleneck with fewer takes the interval of all runs */

/* A refinement on 64 runs does best on fresh designs with a pull from 0.1 to 0.2. */
static const double pulls[] = {[COSH_FIT_REFINE] = 0.1, [COSH_FIT_GENERAL] = 0.02};

/* Runs are dealt by a hash, as every eighth point of a Sobol sequence lies in the same corner. */
static size_t fold_of(const CoshTrial *trial, size_t pair, CoshFitKind kind)
{
    size_t place = kind == COSH_FIT_GENERAL ? trial->pairs[pair].subject : pair;
    return (place + cosh_mix(place / FOLDS)) % FOLDS;
}

static void estimate_held_out(CoshTrial *trial, const CoshCalibration *start, CoshFitKind kind)
{
    g_auto(CoshProgress) progress = cosh_progress_start("fits", 0, FOLDS);
    g_autoptr(GPtrArray) folds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    CoshCalibration fits[FOLDS];
    for (size_t fold = 0; fold < FOLDS; fold++) {
        g_autoptr(GPtrArray) others = g_ptr_array_new();
        g_ptr_array_add(folds, g_ptr_array_new());
        for (size_t i = 0; i < trial->pair_count; i++)
            g_ptr_array_add(fold_of(trial, i, kind) == fold ? folds->pdata[fold] : others, &trial->pairs[i]);
        fits[fold] = *start;
        cosh_fit_coefficients(trial, others, pulls[kind], &fits[fold]);
        cosh_progress_add(&progress, 1);
    }
    for (size_t fold = 0; fold < FOLDS; fold++)
        cosh_estimate_again(trial, folds->pdata[fold], &fits[fold]);
}

/* For each run, the magnitude of its error in cycles, and the weighted sum of those of all compared figures. */
enum { CYCLES_LOSS, TOTAL_LOSS, LOSS_COUNT };

static void add_losses(const CoshTrial *trial, double sign, double *losses)
{
    for (size_t i = 0; i < trial->pair_count; i++) {
        double *loss = &losses[i * LOSS_COUNT];
        loss[CYCLES_LOSS] += sign * fabs(cosh_pair_error(&trial->pairs[i], COSH_FIGURE_CYCLES));
        for (const CoshCompared *compared = cosh_compared; compared < cosh_compared + COSH_COMPARED_COUNT; compared++)
            loss[TOTAL_LOSS] += sign * compared->weight * fabs(cosh_pair_error(&trial->pairs[i], compared->figure));
    }
}

/* A gain within its standard error may be luck, and the fit worse on other designs. */
static bool is_clear_gain(const double *gains, size_t count)
{
    const double *cycles = gains + CYCLES_LOSS;
    return count >= FOLDS && gsl_stats_mean(gains + TOTAL_LOSS, LOSS_COUNT, count) > 0 &&
           gsl_stats_mean(cycles, LOSS_COUNT, count) > gsl_stats_sd(cycles, LOSS_COUNT, count) / sqrt((double)count);
}

/* The interval of the runs in which the model names `unit` as the bottleneck, or of all for COSH_UNIT_COUNT. Gives
 * their number. */
static size_t find_interval(const CoshTrial *trial, CoshUnit unit, CoshRange *interval)
{
    g_autofree double *ratios = g_new(double, trial->pair_count);
    size_t count = 0;
    for (const CoshPair *pair = trial->pairs; pair < trial->pairs + trial->pair_count; pair++)
        if (unit == COSH_UNIT_COUNT || pair->estimated.bottleneck == unit)
            ratios[count++] = MAX(pair->simulated.figures[COSH_FIGURE_CYCLES], 1) /
                              MAX(pair->estimated.figures[COSH_FIGURE_CYCLES], 1);
    gsl_sort(ratios, 1, count);
    *interval = (CoshRange){1, 1};
    if (count)
        cosh_range_include(interval, (CoshRange){cosh_predicted_quantile(ratios, count, TAIL),
                                                 cosh_predicted_quantile(ratios, count, 1 - TAIL)});
    return count;
}

static void set_error_bars(const CoshTrial *trial, CoshCalibration *calibration)
{
    CoshRange pooled;
    bool enough = find_interval(trial, COSH_UNIT_COUNT, &pooled) >= MIN_RUNS_FOR_TAILS;
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        CoshRange *interval = &calibration->cycles_ratio[unit];
        if (!enough)
            cosh_range_include(interval, pooled);
        else if (find_interval(trial, unit, interval) < MIN_RUNS_FOR_CLASS)
            *interval = pooled;
    }
    for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++)
        calibration->keys[id] = cosh_sampler_range(&trial->sampler, id);
}

/* The estimates carry the start's error bars, which say nothing of the new ones. */
static json_t *errors_of(const CoshTrial *trial)
{
    json_t *errors = cosh_agreement(trial);
    json_object_del(errors, "interval_coverage");
    json_object_del(errors, "interval_width");
    return errors;
}

CoshCalibrated cosh_cross_validate(CoshTrial *trial, const CoshCalibration *start, CoshFitKind kind)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < trial->pair_count; i++)
        g_ptr_array_add(all, &trial->pairs[i]);
    g_autofree double *gains = g_new0(double, LOSS_COUNT * trial->pair_count);
    CoshCalibrated calibrated = {.calibration = *start};

    cosh_estimate_again(trial, all, start);
    calibrated.before = errors_of(trial);
    add_losses(trial, 1, gains);
    estimate_held_out(trial, start, kind);
    add_losses(trial, -1, gains);

    calibrated.improved = is_clear_gain(gains, trial->pair_count);
    if (!calibrated.improved)
        cosh_estimate_again(trial, all, start);
    calibrated.after = errors_of(trial);
    set_error_bars(trial, &calibrated.calibration);
    if (calibrated.improved)
        cosh_fit_coefficients(trial, all, pulls[kind], &calibrated.calibration);
    return calibrated;
}

void cosh_calibrated_clear(CoshCalibrated *calibrated)
{
    json_decref(calibrated->before);
    json_decref(calibrated->after);
}

void cosh_calibrated_print(const CoshCalibrated *calibrated)
{
    for (const CoshCompared *compared = cosh_compared; compared < cosh_compared + COSH_COMPARED_COUNT; compared++) {
        g_autoptr(json_t) table = json_array();
        cosh_agreement_add_line(table, calibrated->before, compared, "before");
        cosh_agreement_add_line(table, calibrated->after, compared, "after, held out");
        cosh_print_rows(table, COSH_FORMAT_TEXT);
        putchar('\n');
    }
}
