#include "explorer/claims/experiment.h"

#include "explorer/advice/stand_in.h"

/* For a change rate as near 1 as chance allows. */
#define SHORT_LIFETIME 1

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

/* Takes the graph, and gives its workload to a run of FLAG that never falls back and to the baseline after it. */
static CoshWorkload *pair_on(CoshGraph *new_graph, const CoshNetwork *network, CoshVariantRun *pair, GError **error)
{
    g_autoptr(CoshGraph) graph = new_graph;
    CoshWorkload *workload = graph ? cosh_workload_new(graph, network, error) : NULL;
    pair[0].workload = pair[1].workload = workload;
    pair[0].design.fallback_scope = COSH_FALLBACK_OFF;
    pair[1].design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    return workload;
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
    CoshVariantRun runs[COSH_RUN_COUNT];
    for (unsigned i = 0; i < COSH_RUN_COUNT; i++)
        runs[i] = (CoshVariantRun){
            .workload = whole,
            .design = cosh_variant_design(setup->design, i < COSH_VARIANT_COUNT ? i : COSH_VARIANT_COSH)};
    vary_sizes(runs);
    g_autoptr(CoshWorkload) brief = whole ? pair_on(cosh_stand_in_with_length(stand_in, COSH_SHORT_WINDOW, error),
                                                    &network, &runs[COSH_RUN_SHORT], error)
                                          : NULL;
    g_autoptr(CoshWorkload) lengthy = brief ? pair_on(cosh_stand_in_with_length(stand_in, COSH_LONG_WINDOW, error),
                                                      &network, &runs[COSH_RUN_LONG], error)
                                            : NULL;
    g_autoptr(CoshWorkload) churning = lengthy ? pair_on(cosh_stand_in_with_lifetime(stand_in, SHORT_LIFETIME, error),
                                                         &network, &runs[COSH_RUN_CHURN], error)
                                               : NULL;
    if (!churning || !cosh_simulate_variants(runs, COSH_RUN_COUNT, setup->technology, error))
        return false;

    for (size_t i = 0; i < COSH_RUN_COUNT; i++)
        experiment->runs[i] = runs[i].result;
    experiment->a100 = cosh_a100_bound(whole, &experiment->runs[COSH_VARIANT_SNAPSHOT]);
    experiment->redundancy = 1 - (double)graph->edges_union / (double)graph->edges_total;
    return true;
}
