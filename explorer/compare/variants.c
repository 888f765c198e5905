#include "explorer/compare/variants.h"

#include "explorer/output/progress.h"
#include "model/sim/simulate.h"

const char *const cosh_variant_names[COSH_VARIANT_COUNT] = {
    "cosh", "snapshot", "race", "no_parallel_filter", "no_hierarchical_loader", "no_coordinated_aggregator",
};

bool cosh_variants_may_set(const CoshDesign *design, CoshKeyMask keys, GError **error)
{
    for (size_t k = 0; k < cosh_design_keys.count; k++) {
        const CoshKey *key = &cosh_design_keys.keys[k];
        if ((keys >> k & 1) && cosh_key_get(key, design) != key->default_value)
            return cosh_refuse(error, "this command tries the values of %s itself; leave that key out", key->name);
    }
    return true;
}

CoshDesign cosh_variant_design(CoshDesign design, CoshVariant variant)
{
    if (variant == COSH_VARIANT_SNAPSHOT)
        design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    if (variant == COSH_VARIANT_RACE)
        design.dataflow = COSH_DATAFLOW_RACE;
    design.parallel_filter = variant != COSH_VARIANT_SERIAL_FILTER;
    design.hierarchical_loader = variant != COSH_VARIANT_PLAIN_LOADER;
    design.coordinated_aggregator = variant != COSH_VARIANT_PLAIN_AGGREGATOR;
    return design;
}

bool cosh_simulate_variants(CoshVariantRun *runs, size_t count, const CoshTechnology *technology, GError **error)
{
    g_auto(CoshProgress) progress = cosh_progress_start("simulations", 0, count);
    g_autofree GError **errors = g_new0(GError *, count);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        if (cosh_simulate(runs[i].workload, technology, &runs[i].design, NULL, &runs[i].result, &errors[i]) &&
            runs[i].result.reason)
            cosh_refuse(&errors[i], "this design is infeasible: %s", runs[i].result.reason);
        cosh_progress_add(&progress, 1);
    }
    bool done = true;
    for (size_t i = 0; i < count; i++) {
        if (errors[i])
            g_propagate_error(done ? error : NULL, errors[i]);
        done &= !errors[i];
    }
    return done;
}
