#include "explorer/sweep/stages/outline.h"

#include "explorer/output/quantity.h"
#include "explorer/output/record.h"
#include "workloads/text/value.h"

static double number_at(json_t *record, const char *name)
{
    return json_number_value(json_object_get(record, name));
}

static const char *text_at(json_t *record, const char *name)
{
    return json_string_value(json_object_get(record, name));
}

static CoshLabel count_at(json_t *record, const char *name)
{
    return cosh_count(number_at(record, name));
}

static CoshLabel share_at(json_t *record, const char *name)
{
    return cosh_share(number_at(record, name));
}

static json_t *swept_keys(const CoshSpace *space, json_t *design)
{
    json_t *keys = json_object();
    for (const CoshAxis *axis = space->axes; axis < space->axes + space->axis_count; axis++) {
        json_t *value = json_object_get(design, axis->key->name);
        bool is_size = axis->key->kind == COSH_KIND_BYTES;
        g_autofree char *size = is_size ? cosh_value_format(axis->key, json_number_value(value)) : NULL;
        json_object_set_new(keys, axis->key->name, is_size ? json_string(size) : json_incref(value));
    }
    return keys;
}

static void add_figure(json_t *figures, json_t *design, CoshFigure figure)
{
    const CoshFigureInfo *info = &cosh_figures[figure];
    if (json_object_get(design, info->name))
        json_object_set_new(figures, info->name,
                            json_string(cosh_quantity(number_at(design, info->name), info->unit).text));
}

static void print_design(const CoshSweep *sweep, json_t *design)
{
    g_autoptr(json_t) record = json_object(), figures = json_object();
    if (sweep->space.axis_count)
        json_object_set_new(record, "Swept keys", swept_keys(&sweep->space, design));
    for (size_t i = 0; i < sweep->objective_count; i++)
        add_figure(figures, design, sweep->objectives[i]);
    for (size_t i = 0; i < sweep->constraint_count; i++)
        add_figure(figures, design, sweep->constraints[i].figure);
    add_figure(figures, design, COSH_FIGURE_POWER_W);
    json_object_set(figures, "mode", json_object_get(design, "mode"));
    json_object_set(figures, "bottleneck", json_object_get(design, "bottleneck"));
    bool simulated = json_is_true(json_object_get(design, "simulated"));
    g_autofree char *title = g_strconcat(simulated ? "Simulated" : "Estimated, not simulated",
                                         sweep->workload_count > 1 ? " (geometric means)" : "", NULL);
    json_object_set(record, title, figures);
    cosh_print_record(record, COSH_FORMAT_TEXT);
}

static void print_rejections(const CoshSweep *sweep, json_t *summary)
{
    size_t i = 0;
    json_t *item = NULL, *miss = json_object_get(summary, "nearest_miss");
    puts("\nNo design is feasible:");
    json_array_foreach (json_object_get(summary, "unbuildable"), i, item)
        printf("  %s cannot be built: %s\n", count_at(item, "count").text, text_at(item, "reason"));
    if (json_is_null(miss))
        return;
    json_array_foreach (json_object_get(summary, "constraints"), i, item)
        printf("  %s %s %.10g rejected %s; the best design has %.5g\n", text_at(item, "figure"), text_at(item, "bound"),
               number_at(item, "limit"), count_at(item, "rejected").text, number_at(item, "best"));
    printf("\nThe nearest miss is %s beyond a limit: %s\n", share_at(miss, "excess").text, text_at(miss, "reason"));
    print_design(sweep, miss);
}

static void print_options(const CoshSweep *sweep, json_t *design)
{
    g_autoptr(GString) options = g_string_new(text_at(design, "options"));
    cosh_shell_append_option(options, "--technology", sweep->technology);
    cosh_shell_append_option(options, "--calibration", sweep->calibration);
    printf("\nRecommended design: %s\n", options->len ? g_strchug(options->str) : "the default");
}

static void print_recommendation(const CoshSweep *sweep, json_t *summary)
{
    json_t *design = json_object_get(summary, "recommended"), *verification = json_object_get(summary, "verification");
    if (json_is_null(design)) {
        printf("\nNo design is recommended: each one simulated breaks a constraint, as the knee does with %s.\n",
               text_at(json_object_get(summary, "knee"), "reason"));
    } else {
        print_options(sweep, design);
        print_design(sweep, design);
    }
    if (json_is_null(verification))
        return;
    printf("\nOn %s of the designs, simulated, the model's cycles are off by %s on average and %s at worst.\n",
           count_at(verification, "simulated").text, share_at(verification, "mean_cycles_error").text,
           share_at(verification, "worst_cycles_error").text);
    if (!json_is_null(design))
        printf("Its regret, what its own pick loses to the recommended design, is %s.\n",
               share_at(verification, "regret").text);
}

static void print_text(const CoshSweep *sweep, json_t *summary, const char *report_path)
{
    printf("Designs: %s evaluated", count_at(summary, "points_evaluated").text);
    if (json_is_true(json_object_get(summary, "partial")))
        printf(" of %s (partial)", count_at(summary, "points_total").text);
    printf(", %s feasible, %s on the front\n", count_at(summary, "points_feasible").text,
           count_at(summary, "front_size").text);
    if (number_at(summary, "front_size") > 0)
        print_recommendation(sweep, summary);
    else if (number_at(summary, "points_evaluated") > 0)
        print_rejections(sweep, summary);
    printf("\nReport: %s\n", report_path);
}

void cosh_print_outline(const CoshSweep *sweep, json_t *summary, const char *report_path, CoshFormat format)
{
    json_t *recommended = json_object_get(summary, "recommended");
    if (format == COSH_FORMAT_TEXT) {
        print_text(sweep, summary, report_path);
    } else if (format == COSH_FORMAT_JSON) {
        json_object_set_new(summary, "report", cosh_json_text(report_path));
        cosh_print_record(summary, format);
    } else if (!json_is_null(recommended)) {
        cosh_print_record(recommended, format);
    }
}
