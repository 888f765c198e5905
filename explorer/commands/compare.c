#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "explorer/compare/roofline.h"
#include "explorer/compare/variants.h"
#include "explorer/output/print.h"
#include "explorer/output/quantity.h"

#include <math.h>
#include <stdio.h>

/* A figure that is NAN, as the energy of a roofline is, stays empty. */
static void set_number(json_t *row, const char *name, double value)
{
    json_object_set_new(row, name, isnan(value) ? json_null() : cosh_json_number(value));
}

static void add_figures(json_t *row, const CoshResult *result, const CoshVariantRun *runs)
{
    const double *own = result->figures, *cosh = runs[COSH_VARIANT_COSH].result.figures;
    set_number(row, "latency_s", own[COSH_FIGURE_LATENCY_S]);
    set_number(row, "speed", cosh[COSH_FIGURE_LATENCY_S] / own[COSH_FIGURE_LATENCY_S]);
    set_number(row, "energy_j", own[COSH_FIGURE_ENERGY_J]);
    set_number(row, "energy_ratio", own[COSH_FIGURE_ENERGY_J] / cosh[COSH_FIGURE_ENERGY_J]);
    set_number(row, "dram_bytes", own[COSH_FIGURE_DRAM_BYTES]);
    set_number(row, "traffic_ratio", own[COSH_FIGURE_DRAM_BYTES] / cosh[COSH_FIGURE_DRAM_BYTES]);
    set_number(row, "partials", own[COSH_FIGURE_PARTIALS]);
    set_number(row, "redundancy_removed", cosh_redundancy_removed(result, &runs[COSH_VARIANT_SNAPSHOT].result));
}

static json_t *new_row(const char *variant, const char *source, CoshMode mode, const char *bottleneck)
{
    return json_pack("{ss ss ss ss}", "variant", variant, "source", source, "mode", cosh_mode_names[mode], "bottleneck",
                     bottleneck);
}

static json_t *variant_row(const CoshVariantRun *runs, CoshVariant variant)
{
    const CoshResult *result = &runs[variant].result;
    json_t *row = new_row(cosh_variant_names[variant], "simulator", result->mode, cosh_unit_names[result->bottleneck]);
    add_figures(row, result, runs);
    return row;
}

static json_t *bound_row(const CoshVariantRun *runs)
{
    CoshResult gpu = runs[COSH_VARIANT_SNAPSHOT].result;
    CoshRoofline bound = cosh_a100_bound(runs->workload, &gpu);
    gpu.figures[COSH_FIGURE_LATENCY_S] = bound.latency_s;
    gpu.figures[COSH_FIGURE_DRAM_BYTES] = bound.dram_bytes;
    gpu.figures[COSH_FIGURE_ENERGY_J] = NAN;
    json_t *row = new_row("a100_bound", "roofline bound, not a measurement", gpu.mode,
                          bound.compute_bound ? "compute" : "memory");
    add_figures(row, &gpu, runs);
    return row;
}

static void print_for_people(const CoshSetup *setup, json_t *rows, CoshMode mode)
{
    static const char *const columns[][3] = {{"latency", "latency_s", "s"},
                                             {"speed", "speed", "×"},
                                             {"energy", "energy_j", "J"},
                                             {"traffic", "dram_bytes", "B"},
                                             {"redundancy removed", "redundancy_removed", "%"}};
    g_autoptr(json_t) table = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i), *shown = json_pack("{sO}", "variant", json_object_get(row, "variant"));
        for (size_t c = 0; c < G_N_ELEMENTS(columns); c++) {
            json_t *value = json_object_get(row, columns[c][1]);
            json_object_set_new(
                shown, columns[c][0],
                json_string(json_is_null(value) ? "" : cosh_quantity(json_number_value(value), columns[c][2]).text));
        }
        json_object_set(shown, "mode", json_object_get(row, "mode"));
        json_object_set(shown, "bottleneck", json_object_get(row, "bottleneck"));
        json_array_append_new(table, shown);
    }
    printf("%s, simulated (%s; change rate %.2f)\n\n", cosh_spec_name(setup->spec), setup->snapshot_rule,
           setup->workload->graph->change_rate);
    cosh_print_rows(table, COSH_FORMAT_TEXT);
    puts("\nspeed is relative to cosh. race is RACE as the article describes it; the real RACE does more.\n"
         "a100_bound is a roofline bound, not a measurement: no A100 running snapshot by snapshot in FP32 can be "
         "faster.");
    if (mode != COSH_MODE_FLAG)
        puts("cosh fell back to per-snapshot execution here; --set fallback_scope=off compares FLAG itself.");
}

static bool run(const CoshOptions *options, GError **error)
{
    g_autoptr(CoshSetup) setup = cosh_setup_new(options, options->operands[0], error);
    if (!setup || !cosh_variants_may_set(&setup->design, COSH_VARIANT_KEYS, error))
        return false;
    CoshVariantRun runs[COSH_VARIANT_COUNT];
    for (CoshVariant variant = 0; variant < COSH_VARIANT_COUNT; variant++)
        runs[variant] =
            (CoshVariantRun){.workload = setup->workload, .design = cosh_variant_design(setup->design, variant)};
    if (!cosh_simulate_variants(runs, COSH_VARIANT_COUNT, setup->technology, error))
        return false;

    g_autoptr(json_t) rows = json_array();
    for (CoshVariant variant = 0; variant < COSH_VARIANT_COUNT; variant++)
        json_array_append_new(rows, variant_row(runs, variant));
    json_array_append_new(rows, bound_row(runs));
    if (options->format == COSH_FORMAT_TEXT) {
        print_for_people(setup, rows, runs[COSH_VARIANT_COSH].result.mode);
        return true;
    }
    g_autoptr(json_t) source = json_pack("{so so}", "workload", cosh_json_text(cosh_spec_name(setup->spec)),
                                         "snapshot_rule", cosh_json_text(setup->snapshot_rule));
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_update(json_array_get(rows, i), source);
    cosh_print_rows(rows, options->format);
    return true;
}

const CoshCommand cosh_command_compare = {
    .name = "compare",
    .operands = "WORKLOAD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Simulate COSH beside its baselines and ablations",
    .example = "cosh compare social --set stages=aggregation",
    .options =
        COSH_TAKES_KEYS | COSH_TAKES(FORMAT) | COSH_TAKES(THREADS) | COSH_TAKES(TECHNOLOGY) | COSH_TAKES(CALIBRATION),
    .run = run,
};
