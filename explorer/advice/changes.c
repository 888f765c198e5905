/* The changes worth making: the best for its area, the best that needs none, and what can go. */
#include "explorer/advice/topics.h"

#include "explorer/output/quantity.h"
#include "explorer/output/record.h"
#include "workloads/text/value.h"

#include <math.h>

/* The node and the clock are settled by the foundry and by timing closure, not by an architect's choice of sizes. */
#define ADVISED_KEYS (~(COSH_KEY_BIT(node_nm) | COSH_KEY_BIT(clock_mhz)))
/* All the shrinking together may add this share to the latency, and to the energy. */
#define FREE 0.005
/* A step that saves a smaller share of the area is not worth a mention. */
#define LEAST_SAVING 0.002

char *cosh_trial_text(const CoshTrial *trial)
{
    g_autofree char *value = cosh_value_format(trial->key, trial->to);
    CoshLabel latency = cosh_change(trial->latency_ratio), energy = cosh_change(trial->energy_ratio);
    if (trial->added_area_mm2 == 0)
        return g_strdup_printf("%s=%s gives %s latency and %s energy", trial->key->name, value, latency.text,
                               energy.text);
    return g_strdup_printf("%s=%s gives %s latency and %s energy for %s%s", trial->key->name, value, latency.text,
                           energy.text, trial->added_area_mm2 > 0 ? "+" : "−",
                           cosh_quantity(fabs(trial->added_area_mm2), "mm2").text);
}

static json_t *advise_change(const CoshBaseline *baseline, CoshMerit *merit, const char *kind)
{
    CoshTrial best = cosh_best_trial(baseline, ADVISED_KEYS, merit);
    g_autofree char *change = best.key ? cosh_trial_text(&best) : NULL;
    json_t *text = change ? json_sprintf("%s (model).", change)
                          : json_sprintf("No single change %s gains %g%% (model).", kind, 100 * COSH_LEAST_GAIN);
    return json_pack("{ss so so}", "engine", "model", "change", cosh_trial_to_json(&best), "text", text);
}

static double gain_per_area(const CoshTrial *trial)
{
    return trial->added_area_mm2 > 0 ? cosh_gain(trial) / trial->added_area_mm2 : 0;
}

static double gain_without_area(const CoshTrial *trial)
{
    return trial->added_area_mm2 > 0 ? 0 : cosh_gain(trial);
}

json_t *cosh_advise_best_buy(const CoshBaseline *baseline)
{
    return advise_change(baseline, gain_per_area, "that adds area");
}

json_t *cosh_advise_free_gain(const CoshBaseline *baseline)
{
    return advise_change(baseline, gain_without_area, "within this area");
}

/* Halves whichever size saves most while `design` as a whole stays as good as the baseline; false if none does. */
static bool halve_one(const CoshBaseline *baseline, CoshDesign *design, CoshTrial *total)
{
    const CoshDesign start = *design;
    double area_to_beat = total->added_area_mm2 - LEAST_SAVING * baseline->result.figures[COSH_FIGURE_AREA_MM2];
    bool found = false;
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++) {
        double half = floor(cosh_key_get(key, &start) / 2);
        if ((key->kind != COSH_KIND_COUNT && key->kind != COSH_KIND_BYTES) || half < key->min)
            continue;
        CoshDesign smaller = start;
        cosh_key_set(key, &smaller, half);
        CoshTrial trial;
        if (cosh_try_design(baseline, &smaller, &trial) && trial.latency_ratio <= 1 + FREE &&
            trial.energy_ratio <= 1 + FREE && trial.added_area_mm2 < area_to_beat) {
            area_to_beat = trial.added_area_mm2;
            *design = smaller;
            *total = trial;
            found = true;
        }
    }
    return found;
}

json_t *cosh_advise_shrink(const CoshBaseline *baseline)
{
    CoshDesign design = baseline->design;
    CoshTrial total = {.latency_ratio = 1, .energy_ratio = 1};
    while (halve_one(baseline, &design, &total))
        continue;

    json_t *sizes = json_object();
    g_autoptr(GString) list = g_string_new(NULL);
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++) {
        double size = cosh_key_get(key, &design);
        if (size == cosh_key_get(key, &baseline->design))
            continue;
        g_autofree char *value = cosh_value_format(key, size);
        g_string_append_printf(list, "%s%s=%s", list->len ? ", " : "", key->name, value);
        json_object_set_new(sizes, key->name, cosh_key_to_json(key, size));
    }
    double saved_mm2 = fabs(total.added_area_mm2);
    json_t *text = list->len ? json_sprintf("%s: %s less, with %s latency and %s energy (model).", list->str,
                                            cosh_quantity(saved_mm2, "mm2").text, cosh_change(total.latency_ratio).text,
                                            cosh_change(total.energy_ratio).text)
                             : json_string("Nothing sizeable can be halved for free (model).");
    return json_pack("{ss so sf sf sf so}", "engine", "model", "set", sizes, "saved_area_mm2", saved_mm2,
                     "latency_ratio", total.latency_ratio, "energy_ratio", total.energy_ratio, "text", text);
}
