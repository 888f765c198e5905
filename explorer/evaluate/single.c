#include "explorer/advice/advice.h"
#include "explorer/evaluate/evaluate.h"
#include "explorer/evaluate/outcome.h"
#include "explorer/trace/trace.h"
#include "model/design/capacity.h"
#include "model/design/feasibility.h"
#include "model/sim/simulate.h"
#include "model/tech/price.h"

#include <math.h>

static void remove_defaults(json_t *record, CoshKeyTable table, const void *values)
{
    for (const CoshKey *key = table.keys; key < table.keys + table.count; key++)
        if (cosh_key_get(key, values) == key->default_value)
            json_object_del(record, key->name);
}

static void print_outcome(const CoshSetup *setup, const CoshResult *result, json_t *advice, CoshFormat format)
{
    g_autoptr(json_t) workload = cosh_outcome_workload(setup->spec, setup->snapshot_rule);
    if (format == COSH_FORMAT_CSV) {
        g_autoptr(GString) csv = g_string_new(NULL);
        cosh_outcome_append_fields(csv, workload, true);
        cosh_outcome_append_header(csv, result->engine, result->check.done);
        cosh_outcome_append_fields(csv, workload, false);
        cosh_outcome_append_row(csv, &setup->design, result, result->check.done);
        fputs(csv->str, stdout);
        return;
    }
    g_autoptr(json_t) record = cosh_outcome_record(workload, &setup->design, result);
    if (format == COSH_FORMAT_TEXT) {
        remove_defaults(record, cosh_design_keys, &setup->design);
        remove_defaults(record, cosh_network_keys, &setup->workload->network);
        json_object_del(record, "events");
        cosh_print_record(record, format);
        cosh_print_advice(advice);
    } else {
        json_object_set(record, "advice", advice);
        cosh_print_record(record, format);
    }
}

static bool simulate(const CoshSetup *setup, const CoshOptions *options, CoshResult *result, GError **error)
{
    if (!cosh_spare_inputs(options->trace, options, setup->spec, error) ||
        !cosh_spare_inputs(options->dram_trace, options, setup->spec, error))
        return false;
    g_autoptr(CoshTrace) trace = cosh_trace_open(options->trace, options->dram_trace, &setup->design, error);
    if (!trace)
        return false;
    CoshSimOptions run = {.check = options->check, .observer = cosh_trace_observer(trace)};
    return cosh_simulate(setup->workload, setup->technology, &setup->design, &run, result, error) &&
           cosh_trace_commit(trace, error);
}

/* A reason is a fixed text, so the two limits that no key shows are added to it. */
static bool refuse_infeasible(const CoshSetup *setup, const char *reason, GError **error)
{
    const CoshDesign *design = &setup->design;
    g_autoptr(GString) text = g_string_new(reason);
    double highest_mhz = cosh_max_clock_mhz(setup->technology, design->node_nm);
    if (design->clock_mhz > highest_mhz)
        g_string_append_printf(text, ". At %g nm clock_mhz can be %.0f", design->node_nm, floor(highest_mhz));
    double channels = ceil((double)setup->workload->footprint_bytes / (double)COSH_CHANNEL_BYTES);
    if (channels > (double)design->hbm_channels)
        g_string_append_printf(text, ". The workload fills %.0f channels", channels);
    return cosh_refuse(error, "this design is infeasible: %s", text->str);
}

bool cosh_evaluate_single(const CoshOptions *options, CoshEngine engine, GError **error)
{
    g_autoptr(CoshSetup) setup = cosh_setup_new(options, options->operands[0], error);
    if (!setup)
        return false;
    const char *reason = cosh_infeasible_reason(setup->workload, setup->technology, &setup->design);
    if (reason)
        return refuse_infeasible(setup, reason, error);

    bool advised = options->format != COSH_FORMAT_CSV, modelled = advised || engine == COSH_ENGINE_MODEL;
    g_autoptr(CoshModel) model =
        modelled ? cosh_model_new(setup->workload, setup->technology, setup->calibration, error) : NULL;
    if (modelled && !model)
        return false;
    CoshResult result;
    if (engine == COSH_ENGINE_MODEL)
        cosh_estimate(model, &setup->design, &result);
    else if (!simulate(setup, options, &result, error))
        return false;
    g_autoptr(json_t) advice = advised ? cosh_advise(setup, model, &result, error) : NULL;
    if (advised && !advice)
        return false;
    print_outcome(setup, &result, advice, options->format);
    return cosh_outcome_passes_check(&result, error);
}
