#include "explorer/claims/experiment.h"

#include "explorer/advice/stand_in.h"

static void vary_sizes(CoshVariantRun *runs)
{
    runs[COSH_RUN_ARRAYS_512].design.gall_array_bytes = runs[COSH_RUN_ARRAYS_512].design.delta_array_bytes = 512;
    runs[COSH_RUN_ARRAYS_4096].design.gall_array_bytes = runs[COSH_RUN_ARRAYS_4096].design.delta_array_bytes = 4096;
    runs[COSH_RUN_COMMON_64].design.common_array_bytes = 64;
    runs[COSH_RUN_COMMON_2048].design.common_array_bytes = 2048;
    runs[COSH_RUN_CUT_AGG_BUFFER].design.agg_buffer_bytes /= COSH_BUFFER_CUT;
    runs[COSH_RUN_CUT_FEATURE_BUFFER].design.feature_buffer_bytes /= COSH_BUFFER_CUT;
    runs[COSH_RUN_CUT_WEIGHT_BUFFER].design.weight_buffer_bytes /= COSH_BUFFER_CUT;
}

static CoshGraph *graph_of(CoshRunId run, const CoshStandIn *stand_in, GError **error)
{
    if (run == COSH_RUN_CHURN)
        return cosh_stand_in_with_lifetime(stand_in, 1, error);
    return cosh_stand_in_with_length(stand_in, run == COSH_RUN_SHORT ? COSH_SHORT_WINDOW : COSH_LONG_WINDOW, error);
}

/* Gives each stand-in to a run of FLAG that never falls back, and to the baseline after it. `owner` keeps them. */
static bool vary_graphs(CoshVariantRun *runs, const CoshStandIn *stand_in, GPtrArray *owner, GError **error)
{
    for (CoshRunId run = COSH_RUN_SHORT; run < COSH_RUN_COUNT; run += 2) {
        g_autoptr(CoshGraph) graph = graph_of(run, stand_in, error);
        CoshWorkload *workload = graph ? cosh_workload_new(graph, &runs->workload->network, error) : NULL;
        if (!workload)
            return false;
        g_ptr_array_add(owner, workload);
        runs[run].workload = runs[run + 1].workload = workload;
        runs[run].design.fallback_scope = COSH_FALLBACK_OFF;
        runs[run + 1].design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    }
    return true;
}

bool cosh_experiment_run(const CoshSetup *setup, CoshStages stages, CoshExperiment *experiment, GError **error)
{
    CoshGraph *graph = setup->workload->graph;
    g_autoptr(CoshStandIn) stand_in = cosh_stand_in_new(graph, UINT64_MAX);
    if (!stand_in || graph->windows->snapshot_count < COSH_LONG_WINDOW)
        return cosh_refuse(error, "%s: the claims need a window of at least %d snapshots; set snapshots and window",
                           cosh_spec_name(setup->spec), COSH_LONG_WINDOW);
    CoshNetwork network = setup->workload->network;
    network.stages = stages;
    g_autoptr(CoshWorkload) whole = cosh_workload_new(graph, &network, error);
    if (!whole)
        return false;
    CoshVariantRun runs[COSH_RUN_COUNT];
    for (unsigned i = 0; i < COSH_RUN_COUNT; i++) {
        CoshVariant variant = i < COSH_VARIANT_COUNT ? i : COSH_VARIANT_COSH;
        runs[i] = (CoshVariantRun){.workload = whole, .design = cosh_variant_design(setup->design, variant)};
    }
    vary_sizes(runs);
    g_autoptr(GPtrArray) workloads = g_ptr_array_new_with_free_func((GDestroyNotify)cosh_workload_free);
    if (!vary_graphs(runs, stand_in, workloads, error) ||
        !cosh_simulate_variants(runs, COSH_RUN_COUNT, setup->technology, error))
        return false;

    for (size_t i = 0; i < COSH_RUN_COUNT; i++)
        experiment->runs[i] = runs[i].result;
    experiment->a100 = cosh_a100_bound(whole, &experiment->runs[COSH_VARIANT_SNAPSHOT]);
    experiment->redundancy = 1 - (double)graph->edges_union / (double)graph->edges_total;
    return true;
}
