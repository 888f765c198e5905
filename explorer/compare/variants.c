#include "explorer/compare/variants.h"

#include "explorer/evaluate/parallel.h"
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

typedef struct {
    CoshVariantRun *runs;
    const CoshTechnology *technology;
} Variants;

static bool simulate_variant(void *context, size_t index, GError **error)
{
    const Variants *variants = context;
    CoshVariantRun *run = &variants->runs[index];
    return cosh_simulate(run->workload, variants->technology, &run->design, NULL, &run->result, error) &&
           (!run->result.reason || cosh_refuse(error, "this design is infeasible: %s", run->result.reason));
}

bool cosh_simulate_variants(CoshVariantRun *runs, size_t count, const CoshTechnology *technology, GError **error)
{
    return cosh_run_in_parallel("simulations", count, simulate_variant, &(Variants){runs, technology}, error);
}
