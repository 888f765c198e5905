#include "explorer/sweep/stages/outline.h"

#include "model/design/design.h"
#include "workloads/text/value.h"

static double number_at(json_t *record, const char *name)
{
    return json_number_value(json_object_get(record, name));
}

static const char *text_at(json_t *record, const char *name)
{
    return json_string_value(json_object_get(record, name));
}

static void copy_field(json_t *to, json_t *from, const char *name)
{
    json_object_set(to, name, json_object_get(from, name));
}

/* The swept keys, then the figures that matter: the objectives, those constrained, and a few of general interest. */
static void print_design(json_t *summary, json_t *design)
{
    json_t *sweep = json_object_get(summary, "sweep"), *value = NULL;
    g_autoptr(json_t) keys = json_object(), figures = json_object();
    const char *name = NULL;
    json_object_foreach (json_object_get(sweep, "axes"), name, value) {
        const CoshKey *key = cosh_keys_find(cosh_design_keys, name);
        g_autofree char *size =
            key && key->kind == COSH_KIND_BYTES ? cosh_value_format(key, number_at(design, name)) : NULL;
        json_object_set_new(keys, name, size ? json_string(size) : json_incref(json_object_get(design, name)));
    }
    size_t i = 0;
    json_array_foreach (json_object_get(sweep, "objectives"), i, value)
        copy_field(figures, design, json_string_value(value));
    json_object_foreach (json_object_get(sweep, "constraints"), name, value)
        copy_field(figures, design, name);
    for (const char *const *more = (const char *const[]){"power_w", "cycles", "mode", "bottleneck", NULL}; *more;
         more++)
        copy_field(figures, design, *more);
    g_autoptr(json_t) record = json_object();
    if (json_object_size(keys))
        json_object_set(record, "swept keys", keys);
    bool simulated = json_is_true(json_object_get(design, "simulated"));
    g_autofree char *title = g_strconcat(simulated ? "simulated" : "estimated, not simulated",
                                         json_object_get(design, "workloads") ? " (geometric means)" : "", NULL);
    json_object_set(record, title, figures);
    cosh_print_record(record, COSH_FORMAT_TEXT);
}

static void print_rejections(json_t *summary)
{
    size_t i = 0;
    json_t *item = NULL, *miss = json_object_get(summary, "nearest_miss");
    puts("\nNo design is feasible:");
    json_array_foreach (json_object_get(summary, "unbuildable"), i, item)
        printf("  %.0f cannot be built: %s\n", number_at(item, "count"), text_at(item, "reason"));
    if (json_is_null(miss))
        return;
    json_array_foreach (json_object_get(summary, "constraints"), i, item)
        printf("  %s %s %g rejected %.0f; the best design has %.5g\n", text_at(item, "figure"), text_at(item, "bound"),
               number_at(item, "limit"), number_at(item, "rejected"), number_at(item, "best"));
    printf("\nThe nearest miss is %.3g%% beyond a limit:\n", 100 * number_at(miss, "excess"));
    print_design(summary, miss);
}

static void print_recommendation(json_t *summary)
{
    json_t *design = json_object_get(summary, "recommended"), *verification = json_object_get(summary, "verification");
    if (json_is_null(design)) {
        printf("\nNo design is recommended: each one simulated breaks a constraint, as the knee does with %s.\n",
               text_at(json_object_get(summary, "knee"), "reason"));
    } else {
        printf("\nRecommended design: %s\n", *text_at(design, "options") ? text_at(design, "options") : "the default");
        print_design(summary, design);
    }
    if (json_is_null(verification))
        return;
    printf("\nOn %.0f simulated designs the model's cycles are off by %.1f%% on average and %.1f%% at worst.\n",
           number_at(verification, "simulated"), 100 * number_at(verification, "mean_cycles_error"),
           100 * number_at(verification, "worst_cycles_error"));
    if (!json_is_null(design))
        printf("Its regret, what its own pick loses to the recommended design, is %.2f%%.\n",
               100 * number_at(verification, "regret"));
}

void cosh_print_outline(json_t *summary, const char *report_path, CoshFormat format)
{
    if (format == COSH_FORMAT_JSON) {
        json_object_set_new(summary, "report", cosh_json_text(report_path));
        cosh_print_record(summary, format);
        return;
    }
    if (format == COSH_FORMAT_CSV) {
        if (!json_is_null(json_object_get(summary, "recommended")))
            cosh_print_record(json_object_get(summary, "recommended"), format);
        return;
    }
    if (json_is_true(json_object_get(summary, "partial")))
        printf("Partial: of %.0f designs, ", number_at(summary, "points_total"));
    else
        fputs("Designs: ", stdout);
    printf("%.0f evaluated, %.0f feasible, %.0f on the front\n", number_at(summary, "points_evaluated"),
           number_at(summary, "points_feasible"), number_at(summary, "front_size"));
    if (number_at(summary, "front_size") > 0)
        print_recommendation(summary);
    else if (number_at(summary, "points_evaluated") > 0)
        print_rejections(summary);
    printf("\nReport: %s\n", report_path);
}
