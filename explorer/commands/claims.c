#include "explorer/claims/ledger.h"
#include "explorer/cli/command.h"
#include "explorer/output/file.h"

#define MOST_WORKLOADS 64
#define LEDGER_FILE "ledger.md"
#define FIGURES_FILE "claims.csv"

static bool write_text(const char *folder, const char *name, GString *new_text, GError **error)
{
    g_autoptr(GString) text = new_text;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return cosh_write_file(path, text->str, text->len, error);
}

static bool write_folder(const char *folder, const CoshEvidence *evidence, size_t count, GError **error)
{
    g_autoptr(json_t) measurements = cosh_ledger_measurements(evidence, count);
    return write_text(folder, LEDGER_FILE, cosh_ledger_markdown(evidence, count), error) &&
           write_text(folder, FIGURES_FILE, cosh_rows_to_csv(measurements), error);
}

static bool spare_inputs(const CoshOptions *options, const CoshSpec *spec, GError **error)
{
    g_autofree char *ledger = g_build_filename(options->output, LEDGER_FILE, NULL);
    g_autofree char *figures = g_build_filename(options->output, FIGURES_FILE, NULL);
    return cosh_spare_inputs(ledger, options, spec, error) && cosh_spare_inputs(figures, options, spec, error);
}

static bool run(const CoshOptions *options, GError **error)
{
    size_t count = options->operand_count;
    g_autofree CoshEvidence *evidence = g_new(CoshEvidence, count);
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    if (options->output && !cosh_make_folder(options->output, error))
        return false;
    for (size_t w = 0; w < count; w++) {
        g_autoptr(CoshSetup) setup = cosh_setup_new(options, options->operands[w], error);
        if (!setup || !cosh_variants_may_set(&setup->design, COSH_CLAIM_KEYS, error))
            return false;
        if (options->output && !spare_inputs(options, setup->spec, error))
            return false;
        if (setup->workload->network.stages != COSH_STAGES_ALL)
            return cosh_refuse(error, "this command tries both values of stages itself; leave that key out");
        evidence[w].name = g_string_chunk_insert(names, cosh_spec_name(setup->spec));
        for (CoshStages stages = 0; stages < G_N_ELEMENTS(evidence->by_stages); stages++)
            if (!cosh_experiment_run(setup, stages, &evidence[w].by_stages[stages], error))
                return false;
    }
    if (options->output && !write_folder(options->output, evidence, count, error))
        return false;
    g_autoptr(json_t) rows = cosh_ledger_rows(evidence, count);
    for (size_t i = 0; i < json_array_size(rows) && options->format == COSH_FORMAT_TEXT; i++) {
        json_object_del(json_array_get(rows, i), "claim");
        json_object_del(json_array_get(rows, i), "figure");
        json_object_del(json_array_get(rows, i), "reason");
    }
    cosh_print_rows(rows, options->format);
    return true;
}

const CoshCommand cosh_command_claims = {
    .name = "claims",
    .operands = "WORKLOAD...",
    .min_operands = 1,
    .max_operands = MOST_WORKLOADS,
    .summary = "Test the article's published claims with the simulator",
    .example = "cosh claims social citation -o ledger",
    .options = COSH_TAKES_KEYS | COSH_TAKES(OUTPUT) | COSH_TAKES(FORMAT) | COSH_TAKES(THREADS) | COSH_TAKES(TECHNOLOGY),
    .run = run,
};
