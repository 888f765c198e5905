/* Which unit limits a design, the work that keeps it busy, and what relieves it. */
#include "explorer/advice/topics.h"

#include "explorer/output/quantity.h"

#define EVENT_BIT(id) (UINT64_C(1) << COSH_EVENT_##id)
#define BIT COSH_KEY_BIT

typedef struct {
    const char *name, *work;
    uint64_t events;    /* those that count the work */
    CoshKeyMask relief; /* keys that widen the unit or lessen its work */
} Limit;

static const Limit limits[COSH_UNIT_COUNT] = {
    [COSH_UNIT_HDL] = {"the data loader", "ids, merges and sort steps",
                       EVENT_BIT(HDL_ID) | EVENT_BIT(HDL_MERGE) | EVENT_BIT(HDL_SORT),
                       BIT(common_array_bytes) | BIT(prefetch_depth) | BIT(max_outstanding) | BIT(hierarchical_loader)},
    [COSH_UNIT_CVF] = {"the vertex filter", "comparisons", EVENT_BIT(CVF_COMPARE),
                       BIT(cvf_comparators) | BIT(update_buffer_bytes) | BIT(parallel_filter)},
    [COSH_UNIT_FP] = {"the feature projector", "multiply-adds", EVENT_BIT(FP_MAC),
                      BIT(fp_macs) | BIT(fp_cols) | BIT(fp_dataflow) | BIT(weight_buffer_bytes)},
    [COSH_UNIT_TD] = {"the task dispatcher", "tasks", EVENT_BIT(TD_TASK),
                      BIT(max_tasks) | BIT(split_degree) | BIT(gall_array_bytes)},
    [COSH_UNIT_PA] = {"the partial aggregators", "partials", EVENT_BIT(PA_PARTIAL), BIT(fa_count) | BIT(pa_macs)},
    [COSH_UNIT_FGP] = {"the gather processors", "lane operations",
                       EVENT_BIT(FGP_ADD) | EVENT_BIT(FGP_MAC) | EVENT_BIT(FGP_SPECIAL),
                       BIT(fa_count) | BIT(fgp_simd_units) | BIT(simd_lanes)},
    [COSH_UNIT_AGG_BUFFER] = {"the aggregation buffer", "word accesses", EVENT_BIT(AGG_READ) | EVENT_BIT(AGG_WRITE),
                              BIT(agg_buffer_banks)},
    [COSH_UNIT_FEATURE_BUFFER] = {"the feature buffer", "word accesses",
                                  EVENT_BIT(FEATURE_READ) | EVENT_BIT(FEATURE_WRITE),
                                  BIT(feature_buffer_banks) | BIT(common_array_bytes)},
    [COSH_UNIT_WEIGHT_BUFFER] = {"the weight buffer", "word accesses", EVENT_BIT(WEIGHT_READ) | EVENT_BIT(WEIGHT_WRITE),
                                 BIT(weight_buffer_bytes) | BIT(fp_cols) | BIT(fp_dataflow)},
    [COSH_UNIT_HBM] = {"the off-chip memory", "accesses of 64 B", EVENT_BIT(HBM_READ) | EVENT_BIT(HBM_WRITE),
                       BIT(hbm_channels) | BIT(max_outstanding) | BIT(feature_buffer_bytes) | BIT(agg_buffer_bytes) |
                           BIT(weight_buffer_bytes)},
};

static CoshUnit next_busiest(const CoshResult *result)
{
    CoshUnit next = result->bottleneck == 0 ? 1 : 0;
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        if (unit != result->bottleneck && result->units[unit].utilization > result->units[next].utilization)
            next = unit;
    return next;
}

json_t *cosh_advise_bottleneck(const CoshBaseline *baseline, const CoshResult *observed)
{
    CoshUnit unit = observed->bottleneck, next = next_busiest(observed);
    const Limit *limit = &limits[unit];
    double work = 0, utilization = observed->units[unit].utilization;
    for (size_t event = 0; event < COSH_EVENT_COUNT; event++)
        work += (limit->events >> event & 1) ? observed->events[event] : 0;

    CoshTrial relief = cosh_best_trial(baseline, limit->relief, cosh_gain);
    g_autofree char *remedy = relief.key ? cosh_trial_text(&relief)
                                         : g_strdup_printf("No single change to it gains %g%%", 100 * COSH_LEAST_GAIN);
    const char *engine = cosh_engine_name(observed->engine);
    json_t *text = json_sprintf("%s, %s: busy %s of the time with %s %s; next is %s at %s (%s). %s (model).",
                                cosh_unit_names[unit], limit->name, cosh_share(utilization).text,
                                cosh_quantity(work, "").text, limit->work, cosh_unit_names[next],
                                cosh_share(observed->units[next].utilization).text, engine, remedy);
    return json_pack("{ss ss sf so so}", "engine", engine, "unit", cosh_unit_names[unit], "utilization", utilization,
                     "change", cosh_trial_to_json(&relief), "text", text);
}
