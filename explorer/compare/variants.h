/* COSH, its baselines and its ablations, and running a handful of designs at once. */
#pragma once

#include "model/analytic/model.h"

typedef enum {
    COSH_VARIANT_COSH,
    COSH_VARIANT_SNAPSHOT,
    COSH_VARIANT_RACE,
    COSH_VARIANT_SERIAL_FILTER,
    COSH_VARIANT_PLAIN_LOADER,
    COSH_VARIANT_PLAIN_AGGREGATOR,
    COSH_VARIANT_COUNT
} CoshVariant;

/* The keys in which the variants differ. */
#define COSH_VARIANT_KEYS                                                                                              \
    (COSH_KEY_BIT(dataflow) | COSH_KEY_BIT(parallel_filter) | COSH_KEY_BIT(hierarchical_loader) |                      \
     COSH_KEY_BIT(coordinated_aggregator))

extern const char *const cosh_variant_names[COSH_VARIANT_COUNT];

/* Refuses a design that has one of `keys` off its default, as the user's value would be overwritten. */
bool cosh_variants_may_set(const CoshDesign *design, CoshKeyMask keys, GError **error);

/* `design` has the variants' keys at their defaults. */
CoshDesign cosh_variant_design(CoshDesign design, CoshVariant variant);

typedef struct {
    const CoshWorkload *workload;
    CoshDesign design;
    CoshResult result;
} CoshVariantRun;

/* Simulates each on all cores, and refuses a design that is infeasible. */
bool cosh_simulate_variants(CoshVariantRun *runs, size_t count, const CoshTechnology *technology, GError **error);

/* The share of per-snapshot execution's partials that a run does without. */
static inline double cosh_redundancy_removed(const CoshResult *result, const CoshResult *snapshot)
{
    return 1 - result->figures[COSH_FIGURE_PARTIALS] / snapshot->figures[COSH_FIGURE_PARTIALS];
}
