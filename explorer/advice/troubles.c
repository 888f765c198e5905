/* The four troubles of the article's tuning guide (its section 5.3): each is tested for, and its remedies are tried. */
#include "explorer/advice/topics.h"

#include "explorer/output/quantity.h"

#include <math.h>

#define IDLE_BELOW 0.5        /* utilization of the busiest arithmetic unit */
#define SATURATED_FROM 0.7    /* utilization of the HBM */
#define OVERFLOWING_FROM 0.05 /* share of the traffic that larger buffers would save */
#define LITTLE_SPEEDUP_BELOW 1.1
#define OVERSIZED_FROM 0.1 /* share of the area that can go for free */

#define BIT COSH_KEY_BIT

/* Takes `evidence`. A trouble that is present ends with the best of the remedies. */
static json_t *trouble(const CoshBaseline *baseline, bool present, char *evidence, CoshKeyMask remedies)
{
    g_autofree char *finding = evidence;
    if (!present || !remedies)
        return json_pack("{sb sn ss}", "present", present, "change", "text", finding);
    CoshTrial best = cosh_best_trial(baseline, remedies, cosh_gain);
    g_autofree char *remedy = best.key
                                  ? cosh_trial_text(&best)
                                  : g_strdup_printf("None of the usual remedies gains %g%%", 100 * COSH_LEAST_GAIN);
    return json_pack("{sb so so}", "present", present, "change", cosh_trial_to_json(&best), "text",
                     json_sprintf("%s %s (model).", finding, remedy));
}

static json_t *idle_compute(const CoshBaseline *baseline, const CoshResult *observed)
{
    const CoshUnitResult *units = observed->units;
    double busiest =
        fmax(units[COSH_UNIT_FP].utilization, fmax(units[COSH_UNIT_PA].utilization, units[COSH_UNIT_FGP].utilization));
    bool saturated = units[COSH_UNIT_HBM].utilization >= SATURATED_FROM;
    CoshKeyMask feeding = BIT(hbm_channels) | BIT(feature_buffer_bytes) | BIT(agg_buffer_bytes) |
                          BIT(common_array_bytes) | BIT(prefetch_depth) | BIT(max_outstanding) | BIT(max_tasks) |
                          BIT(cvf_comparators) | BIT(hierarchical_loader);
    char *evidence =
        g_strdup_printf("The busiest of fp, pa and fgp works %s of the time, and the HBM is %s at %s (%s).",
                        cosh_share(busiest).text, saturated ? "saturated" : "not saturated",
                        cosh_share(units[COSH_UNIT_HBM].utilization).text, cosh_engine_name(observed->engine));
    return trouble(baseline, busiest < IDLE_BELOW, evidence, feeding);
}

static json_t *buffer_overflow(const CoshBaseline *baseline)
{
    static const CoshDesignKeyId stores[] = {COSH_KEY_agg_buffer_bytes, COSH_KEY_feature_buffer_bytes,
                                             COSH_KEY_gall_array_bytes, COSH_KEY_delta_array_bytes,
                                             COSH_KEY_update_buffer_bytes};
    CoshKeyMask remedies = BIT(split_degree) | BIT(max_tasks);
    CoshTrial worst = {.traffic_ratio = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(stores); i++) {
        const CoshKey *key = &cosh_design_keys.keys[stores[i]];
        CoshTrial unbounded;
        if (cosh_try_value(baseline, key, key->max, &unbounded) && unbounded.traffic_ratio < worst.traffic_ratio)
            worst = unbounded;
        remedies |= UINT64_C(1) << stores[i];
    }
    char *evidence = worst.key ? g_strdup_printf("%s of the off-chip traffic is due to the limit of %s (model).",
                                                 cosh_share(1 - worst.traffic_ratio).text, worst.key->name)
                               : g_strdup("No buffer or array overflows (model).");
    return trouble(baseline, 1 - worst.traffic_ratio >= OVERFLOWING_FROM, evidence, remedies);
}

static json_t *little_speedup(const CoshBaseline *baseline, double change_rate)
{
    CoshTrial snapshot;
    if (!cosh_try_value(baseline, &cosh_design_keys.keys[COSH_KEY_dataflow], COSH_DATAFLOW_SNAPSHOT, &snapshot))
        return trouble(baseline, false, g_strdup("This design cannot run snapshot by snapshot."), 0);
    char *evidence =
        baseline->result.mode == COSH_MODE_SNAPSHOT
            ? g_strdup_printf("It runs snapshot by snapshot and reuses nothing; the change rate is %.2f.", change_rate)
            : g_strdup_printf("At a change rate of %.2f, it is %.2f× as fast as per-snapshot execution (model).",
                              change_rate, snapshot.latency_ratio);
    return trouble(baseline, snapshot.latency_ratio < LITTLE_SPEEDUP_BELOW, evidence,
                   BIT(dataflow) | BIT(fallback_scope) | BIT(fallback_threshold));
}

/* Its remedy is the advice on shrinking. */
static json_t *oversized(const CoshBaseline *baseline, json_t *shrink)
{
    const CoshResult *result = &baseline->result;
    CoshUnit largest = 0;
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        largest = result->units[unit].area_mm2 > result->units[largest].area_mm2 ? unit : largest;
    double area_mm2 = result->figures[COSH_FIGURE_AREA_MM2];
    double spare = json_number_value(json_object_get(shrink, "saved_area_mm2")) / area_mm2;
    char *evidence = g_strdup_printf(
        "%s of the area does nothing for this workload; the largest unit is %s, with %s (model).",
        cosh_share(spare).text, cosh_unit_names[largest], cosh_share(result->units[largest].area_mm2 / area_mm2).text);
    return trouble(baseline, spare >= OVERSIZED_FROM, evidence, 0);
}

json_t *cosh_advise_troubles(const CoshBaseline *baseline, const CoshResult *observed, double change_rate,
                             json_t *shrink)
{
    return json_pack("{so so so so}", "idle_compute", idle_compute(baseline, observed), "buffer_overflow",
                     buffer_overflow(baseline), "little_speedup", little_speedup(baseline, change_rate), "oversized",
                     oversized(baseline, shrink));
}
