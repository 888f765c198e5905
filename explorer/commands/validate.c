#include "explorer/accuracy/agreement.h"
#include "explorer/accuracy/pairs.h"
#include "explorer/cli/command.h"
#include "explorer/output/file.h"

#define DEFAULT_RUNS 100

static void add_lines(json_t *table, json_t *record, const CoshCompared *compared, const char *group)
{
    g_autofree char *field = g_strconcat("by_", group, NULL);
    json_t *rows = json_object_get(record, field);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        g_autofree char *label = g_strconcat(group, " ", json_string_value(json_object_get(row, group)), NULL);
        cosh_agreement_add_line(table, row, compared, label);
    }
}

static void print_text(json_t *record)
{
    for (const CoshCompared *compared = cosh_compared; compared < cosh_compared + COSH_COMPARED_COUNT; compared++) {
        g_autoptr(json_t) table = json_array();
        cosh_agreement_add_line(table, record, compared, "overall");
        add_lines(table, record, compared, "workload");
        add_lines(table, record, compared, "bottleneck");
        cosh_print_rows(table, COSH_FORMAT_TEXT);
        putchar('\n');
    }
    printf("The 90%% interval held the simulated cycles in %.1f%% of the runs, and was %.1f%% of the estimate wide.\n",
           100 * json_real_value(json_object_get(record, "interval_coverage")),
           100 * json_real_value(json_object_get(record, "interval_width")));
}

static void print_agreement(const CoshTrial *trial, const CoshOptions *options)
{
    g_autoptr(json_t) record = json_pack("{sI}", "seed", (json_int_t)options->seed);
    json_object_update_new(record, cosh_agreement(trial));
    json_object_set_new(record, "by_workload", cosh_agreement_by_workload(trial));
    json_object_set_new(record, "by_bottleneck", cosh_agreement_by_bottleneck(trial));
    if (options->format == COSH_FORMAT_TEXT)
        print_text(record);
    else
        cosh_print_record(record, options->format);
}

static bool run(const CoshOptions *options, GError **error)
{
    g_autoptr(CoshTrial) trial = cosh_trial_new(options, error);
    g_autoptr(CoshOutputFile) file = trial && options->output ? cosh_output_open(options->output, error) : NULL;
    size_t runs = options->runs ? (size_t)options->runs : DEFAULT_RUNS;
    if (!trial || (options->output && !file) || !cosh_trial_run(trial, COSH_SAMPLE_RANDOM, options->seed, runs, error))
        return false;
    if (options->format == COSH_FORMAT_CSV)
        cosh_pairs_write(trial, stdout);
    else
        print_agreement(trial, options);
    if (file)
        cosh_pairs_write(trial, cosh_output_stream(file));
    return !file || cosh_output_commit(file, error);
}

const CoshCommand cosh_command_validate = {
    .name = "validate",
    .operands = "WORKLOAD...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Compare the model with the simulator on fresh random designs",
    .example = "cosh validate social finance --runs 50 -o pairs.csv",
    .options = COSH_TAKES_FOR_TRIAL | COSH_TAKES(CALIBRATION),
    .run = run,
};
