/* Fits the calibration that is compiled in, and writes it as C. scripts/calibrate runs this.
 *
 * Unlike cosh calibrate, it starts from the coefficients' initial values, so that it does not depend on the file
 * that it replaces, and holds out whole workloads, so that its error bars are those of graphs it has not seen. */
#include "explorer/accuracy/cross_validation.h"
#include "explorer/cli/command.h"
#include "explorer/output/file.h"

#include <gsl/gsl_errno.h>

#define DEFAULT_RUNS 128
#define ABLATION_SHARE (1 / 16.0)

static GString *as_initialiser(const CoshCalibration *calibration, const CoshTrial *trial)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "/* Written by scripts/calibrate, from %zu simulations of %zu generated workloads. */\n",
                    trial->pair_count, trial->subject_count);
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        g_string_append_printf(text, ".coefficients[COSH_COEFFICIENT_%s] = %.6g,\n", cosh_coefficients[i].name,
                               calibration->coefficients[i]);
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        g_autofree char *name = g_ascii_strup(cosh_unit_names[unit], -1);
        g_string_append_printf(text, ".cycles_ratio[COSH_UNIT_%s] = {%.4f, %.4f},\n", name,
                               calibration->cycles_ratio[unit].low, calibration->cycles_ratio[unit].high);
    }
    for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++)
        g_string_append_printf(text, ".keys[COSH_KEY_%s] = {%.15g, %.15g},\n", cosh_design_keys.keys[id].name,
                               calibration->keys[id].low, calibration->keys[id].high);
    return text;
}

static bool check_generated(const CoshTrial *trial, GError **error)
{
    for (size_t i = 0; i < trial->subject_count; i++) {
        g_auto(GStrv) files = cosh_spec_files(trial->subjects[i].spec, error);
        if (!files || *files)
            return files && cosh_refuse(error, "%s is an edge list; fit on generated graphs only", *files);
    }
    return true;
}

static bool run(const CoshOptions *options, GError **error)
{
    if (!options->output)
        return cosh_refuse(error, "add -o FILE");
    g_autoptr(CoshTrial) trial = cosh_trial_new(options, error);
    if (!trial || !check_generated(trial, error))
        return false;
    trial->sampler.ablation_share = ABLATION_SHARE;
    if (!cosh_trial_run(trial, COSH_SAMPLE_SOBOL, options->seed, options->runs ? (size_t)options->runs : DEFAULT_RUNS,
                        error))
        return false;
    CoshCalibration start = {0};
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        start.coefficients[i] = cosh_coefficients[i].initial;
    g_auto(CoshCalibrated) calibrated = cosh_cross_validate(trial, &start, COSH_FIT_GENERAL);
    cosh_calibrated_print(&calibrated);
    g_autoptr(GString) text = as_initialiser(&calibrated.calibration, trial);
    return cosh_write_file(options->output, text->str, text->len, error);
}

int main(G_GNUC_UNUSED int count, char **arguments)
{
    static const CoshCommand command = {
        .name = "ship-calibration",
        .operands = "WORKLOAD... -o FILE",
        .min_operands = 2,
        .max_operands = INT_MAX,
        .summary = "Fit the calibration that is compiled in",
        .example = "scripts/calibrate --runs 256",
        .options = COSH_TAKES(RUNS) | COSH_TAKES(SEED) | COSH_TAKES(OUTPUT) | COSH_TAKES(THREADS),
    };
    gsl_set_error_handler_off();
    g_auto(CoshOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (cosh_options_parse(&options, &command, arguments, &error) && run(&options, &error))
        return 0;
    fprintf(stderr, "%s: %s\n", command.name, error->message);
    return 1;
}
