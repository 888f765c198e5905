/* The fallback threshold to set. */
#include "explorer/advice/topics.h"

#include "explorer/output/quantity.h"

/* The stand-ins' threshold is not advised if it slows the graph itself by more than this. */
#define MOST_SLOWDOWN 1.005

/* The threshold acts only on FLAG, and only with a scope. */
static CoshDesign with_threshold(CoshDesign design, double threshold, GString *settings)
{
    if (design.dataflow != COSH_DATAFLOW_FLAG)
        g_string_append(settings, "dataflow=flag, ");
    if (design.fallback_scope == COSH_FALLBACK_OFF && threshold < 1) {
        g_string_append(settings, "fallback_scope=window, ");
        design.fallback_scope = COSH_FALLBACK_WINDOW;
    }
    g_string_append_printf(settings, "fallback_threshold=%g", threshold);
    design.dataflow = COSH_DATAFLOW_FLAG;
    design.fallback_threshold = threshold;
    return design;
}

static void append_finding(GString *text, const char *what, double break_even)
{
    if (break_even == 1)
        g_string_append_printf(text, "%s at every change rate", what);
    else if (break_even == 0)
        g_string_append_printf(text, "%s at no change rate", what);
    else
        g_string_append_printf(text, "%s up to a change rate of %g", what, break_even);
}

static json_t *curve_to_json(const CoshChurnCurve *curve)
{
    json_t *points = json_array();
    for (size_t i = 0; i < curve->count; i++)
        json_array_append_new(points, json_pack("{sf sf sf}", "change_rate", curve->change_rate[i], "speedup",
                                                curve->speedup[i], "energy_gain", curve->energy_gain[i]));
    return points;
}

json_t *cosh_advise_fallback(const CoshBaseline *baseline, const CoshChurnCurve *curve, double change_rate)
{
    double for_time = cosh_break_even(curve, curve->speedup), for_energy = cosh_break_even(curve, curve->energy_gain);
    g_autoptr(GString) settings = g_string_new(NULL);
    CoshDesign advised = with_threshold(baseline->design, for_time, settings);
    CoshTrial trial;
    if (!curve->count || !cosh_try_design(baseline, &advised, &trial))
        return json_pack("{ss sn ss}", "engine", "model", "break_even_change_rate", "text",
                         "This workload leaves FLAG no two snapshots to share work between.");

    g_autoptr(GString) text = g_string_new(NULL);
    append_finding(text, "Against per-snapshot execution, FLAG pays in time", for_time);
    append_finding(text, ", and in energy", for_energy);
    bool harms = trial.latency_ratio > MOST_SLOWDOWN;
    g_string_append_printf(
        text,
        " (model, on this graph's edges with new lifetimes). %s %s: this graph changes at %.2f, and gets %s "
        "latency and %s energy from it.",
        harms ? "Even so, do not set" : "For speed, set", settings->str, change_rate,
        cosh_change(trial.latency_ratio).text, cosh_change(trial.energy_ratio).text);
    json_t *topic = json_pack("{ss sf sf}", "engine", "model", "break_even_change_rate", for_time,
                              "energy_break_even_change_rate", for_energy);
    json_object_update_new(topic, json_pack("{sf sf sf}", "change_rate", change_rate, "latency_ratio",
                                            trial.latency_ratio, "energy_ratio", trial.energy_ratio));
    json_object_update_new(topic, json_pack("{so ss}", "curve", curve_to_json(curve), "text", text->str));
    return topic;
}
