#include "model/design/feasibility.h"

#include "model/design/capacity.h"
#include "model/tech/price.h"

/* Every rule has the same parameters and needs only some. */
#define RULE(name)                                                                                                     \
    static bool name(G_GNUC_UNUSED const CoshWorkload *workload, G_GNUC_UNUSED const CoshTechnology *technology,       \
                     const CoshDesign *design)

RULE(projector_has_a_row)
{
    return cosh_design_fp_rows(design) >= 1;
}

RULE(node_reaches_clock)
{
    return design->clock_mhz <= cosh_max_clock_mhz(technology, design->node_nm);
}

RULE(agg_banks_hold_a_word)
{
    return design->agg_buffer_bytes >= design->agg_buffer_banks * COSH_WORD_BYTES;
}

RULE(feature_banks_hold_a_word)
{
    return design->feature_buffer_bytes >= design->feature_buffer_banks * COSH_WORD_BYTES;
}

RULE(agg_buffer_holds_a_partial)
{
    return cosh_agg_buffer_slots(design, &workload->network) >= 1;
}

RULE(feature_buffer_holds_an_edge)
{
    return cosh_feature_buffer_lines(design, &workload->network) >= 2;
}

RULE(workload_fits_hbm)
{
    return workload->footprint_bytes <= (uint64_t)design->hbm_channels * COSH_CHANNEL_BYTES;
}

const CoshRule cosh_rules[] = {
    {COSH_KEY_BIT(fp_macs) | COSH_KEY_BIT(fp_cols), projector_has_a_row,
     "the systolic array has no whole row; raise fp_macs or lower fp_cols"},
    {COSH_KEY_BIT(clock_mhz) | COSH_KEY_BIT(node_nm), node_reaches_clock,
     "the node cannot reach this clock; lower clock_mhz or node_nm"},
    {COSH_KEY_BIT(agg_buffer_bytes) | COSH_KEY_BIT(agg_buffer_banks), agg_banks_hold_a_word,
     "a bank of the aggregation buffer is smaller than a 128 B word; raise agg_buffer_bytes or lower agg_buffer_banks"},
    {COSH_KEY_BIT(feature_buffer_bytes) | COSH_KEY_BIT(feature_buffer_banks), feature_banks_hold_a_word,
     "a bank of the feature buffer is smaller than a 128 B word; raise feature_buffer_bytes or lower "
     "feature_buffer_banks"},
    {COSH_KEY_BIT(agg_buffer_bytes), agg_buffer_holds_a_partial,
     "the aggregation buffer cannot hold one partial; raise agg_buffer_bytes or lower hidden_dim"},
    {COSH_KEY_BIT(feature_buffer_bytes), feature_buffer_holds_an_edge,
     "the feature buffer cannot hold both ends of an edge; raise feature_buffer_bytes or lower hidden_dim"},
    {COSH_KEY_BIT(hbm_channels), workload_fits_hbm,
     "the workload does not fit the HBM, which has 1 GiB a channel; raise hbm_channels or shorten the window"},
};

const size_t cosh_rule_count = G_N_ELEMENTS(cosh_rules);

const char *cosh_infeasible_reason(const CoshWorkload *workload, const CoshTechnology *technology,
                                   const CoshDesign *design)
{
    for (size_t rule = 0; rule < cosh_rule_count; rule++)
        if (!cosh_rules[rule].holds(workload, technology, design))
            return cosh_rules[rule].reason;
    return NULL;
}
