#include "explorer/accuracy/calibration_format.h"
#include "explorer/accuracy/cross_validation.h"
#include "explorer/cli/command.h"
#include "explorer/output/file.h"
#include "explorer/technology/measurements.h"

#define DEFAULT_RUNS 64

static void print_text(const CoshCalibrated *calibrated, json_t *measurements, const char *path)
{
    if (measurements) {
        cosh_print_record(measurements, COSH_FORMAT_TEXT);
        putchar('\n');
    }
    cosh_calibrated_print(calibrated);
    if (!calibrated->improved)
        puts("No fit was clearly better on the held-out runs, so the file keeps the shipped coefficients.");
    printf("Wrote %s; use it with --calibration.\n", path);
}

/* The errors are at the top level, as before_NAME and after_NAME, so that CSV has them too. */
static void print_record(const CoshCalibrated *calibrated, json_t *measurements, const CoshOptions *options)
{
    g_autoptr(json_t) record = json_pack("{so sO sb}", "file", cosh_json_text(options->output), "runs",
                                         json_object_get(calibrated->after, "runs"), "improved", calibrated->improved);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (calibrated->after, name, value) {
        if (g_str_equal(name, "runs"))
            continue;
        g_autofree char *before = g_strconcat("before_", name, NULL), *after = g_strconcat("after_", name, NULL);
        json_object_set(record, before, json_object_get(calibrated->before, name));
        json_object_set(record, after, value);
    }
    if (measurements)
        json_object_set(record, "measurements", measurements);
    cosh_print_record(record, options->format);
}

/* `cosh calibrate shop.csv -o shop.yaml` must not replace the workload that someone wrote by hand. */
static bool spare_settings(const char *path, GError **error)
{
    g_autoptr(CoshYaml) root = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? cosh_yaml_load(path, NULL) : NULL;
    if (root && root->count && !cosh_yaml_find(root, "format_version"))
        return cosh_refuse(error, "%s holds settings and is not a calibration; give -o another name", path);
    return true;
}

static bool run(const CoshOptions *options, GError **error)
{
    if (!options->output)
        return cosh_refuse(error, "calibrate needs a file to write; add -o FILE");
    g_autoptr(CoshTrial) trial = cosh_trial_new(options, error);
    if (!trial || !spare_settings(options->output, error))
        return false;
    g_autoptr(json_t) measurements = NULL;
    if (options->measurements) {
        measurements =
            cosh_measurements_apply(trial->setup->technology, options->measurements, &trial->setup->design, error);
        if (!measurements)
            return false;
    }
    g_autoptr(CoshOutputFile) file = cosh_output_open(options->output, error);
    size_t runs = options->runs ? (size_t)options->runs : DEFAULT_RUNS;
    if (!file || !cosh_trial_run(trial, COSH_SAMPLE_SOBOL, options->seed, runs, error))
        return false;

    g_auto(CoshCalibrated) calibrated = cosh_cross_validate(trial, cosh_calibration_shipped(), COSH_FIT_REFINE);
    g_autoptr(GString) text = cosh_calibration_text(&calibrated.calibration, trial, measurements, error);
    if (!text)
        return false;
    fputs(text->str, cosh_output_stream(file));
    if (!cosh_output_commit(file, error))
        return false;
    if (options->format == COSH_FORMAT_TEXT)
        print_text(&calibrated, measurements, options->output);
    else
        print_record(&calibrated, measurements, options);
    return true;
}

const CoshCommand cosh_command_calibrate = {
    .name = "calibrate",
    .operands = "WORKLOAD... -o FILE",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Fit the model to simulations of your workloads, and the technology to your measurements",
    .example = "cosh calibrate social --runs 64 -o fit.yaml",
    .options = COSH_TAKES_FOR_TRIAL | COSH_TAKES(MEASUREMENTS),
    .run = run,
};
