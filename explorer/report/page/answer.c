/* The top of the page: what to build, and the alternatives. */
#include "explorer/report/page/page.h"

#include "explorer/output/record.h"

#include <math.h>

static const char *engine_tag(CoshPage *page, json_t *design)
{
    return cosh_field_flag(page->folder, design, "simulated") ? "simulated" : "model only";
}

/* The model's 90% interval for the simulated latency, such as "1.21 to 1.27 ms". */
static char *latency_interval(CoshPage *page, json_t *model)
{
    CoshFolder *folder = page->folder;
    double latency_s = cosh_figure_of(folder, model, COSH_FIGURE_LATENCY_S);
    CoshMultiple multiple = cosh_multiple(latency_s, "s");
    double per_cycle = latency_s / cosh_figure_of(folder, model, COSH_FIGURE_CYCLES) / multiple.size;
    return g_strdup_printf(
        "%s to %s %s", cosh_rounded(per_cycle * cosh_figure_of(folder, model, COSH_FIGURE_CYCLES_LOW)).text,
        cosh_rounded(per_cycle * cosh_figure_of(folder, model, COSH_FIGURE_CYCLES_HIGH)).text, multiple.name.text);
}

static void write_command(CoshPage *page, json_t *design)
{
    CoshFolder *folder = page->folder;
    json_t *workloads = cosh_field_array(folder, page->sweep, "workloads");
    g_autoptr(GString) sources = g_string_new(NULL);
    for (size_t w = 0; w < json_array_size(workloads); w++)
        cosh_shell_append_word(sources, cosh_field_text(folder, json_array_get(workloads, w), "source"));
    bool several = json_array_size(workloads) > 1;

    g_autoptr(GString) command = g_string_new(NULL);
    g_string_printf(command, several ? "for w in%s; do cosh simulate \"$w\" %s" : "cosh simulate%s %s", sources->str,
                    cosh_field_text(folder, design, "options"));
    cosh_shell_append_option(command, "--technology", json_string_value(json_object_get(page->sweep, "technology")));
    cosh_shell_append_option(command, "--calibration", json_string_value(json_object_get(page->sweep, "calibration")));
    g_string_append(command, several ? "; done" : "");
    /* A line breaks only between options. */
    g_auto(GStrv) parts = g_strsplit(command->str, " --", -1);
    cosh_markup(page->html, "<pre class=\"command\"><span>%s</span>", parts[0]);
    for (char **part = parts + 1; *part; part++)
        cosh_markup(page->html, " <span>--%s</span>", *part);
    g_string_append(page->html, "</pre>\n");
}

/* The simulator's figure where there is one. */
static double best_figure(CoshPage *page, json_t *design, CoshFigure figure)
{
    bool own = cosh_engine_gives(COSH_ENGINE_SIMULATOR, figure);
    return cosh_figure_of(page->folder, own ? design : cosh_field_object(page->folder, design, "model"), figure);
}

static void write_headline_figures(CoshPage *page, json_t *design)
{
    CoshFigure figures[COSH_FIGURE_COUNT];
    size_t count = cosh_page_figures(page, figures);
    g_string_append(page->html, "<dl class=\"figures\">\n");
    for (const CoshFigure *figure = figures; figure < figures + count; figure++) {
        double value = best_figure(page, design, *figure);
        cosh_markup(page->html, "<div><dt>%s<dd class=\"value\">%s", cosh_figure_title(*figure),
                    cosh_quantity(value, cosh_figures[*figure].unit).text);
        if (page->article)
            cosh_markup(page->html, "<dd>%s vs the article's",
                        cosh_change(value / best_figure(page, page->article, *figure)).text);
        g_string_append(page->html, "</div>\n");
    }
    g_string_append(page->html, "</dl>\n");
}

static void write_keys(CoshPage *page, json_t *design)
{
    const char *key = NULL;
    json_t *values = NULL;
    g_string_append(page->html, "<ul class=\"keys\">\n");
    json_object_foreach (cosh_field_object(page->folder, page->sweep, "axes"), key, values) {
        g_autofree char *text = cosh_page_key_text(page, design, key);
        cosh_markup(page->html, "<li>%s <b>%s</b>\n", key, text);
    }
    g_string_append(page->html, "</ul>\n");
}

static const char *caveat(CoshPage *page, json_t *design, json_t *model)
{
    CoshFolder *folder = page->folder;
    double cycles = cosh_figure_of(folder, design, COSH_FIGURE_CYCLES);
    if (cycles < cosh_figure_of(folder, model, COSH_FIGURE_CYCLES_LOW) ||
        cycles > cosh_figure_of(folder, model, COSH_FIGURE_CYCLES_HIGH))
        return " The simulator lies outside it, so the front is less sure than usual; cosh calibrate fits the model to "
               "your workload.";
    return cosh_field_flag(folder, model, "extrapolated")
               ? " This design lies outside what the model was calibrated on."
               : "";
}

static void write_confidence(CoshPage *page, json_t *design)
{
    json_t *model = cosh_field_object(page->folder, design, "model");
    g_autofree char *interval = latency_interval(page, model);
    g_autofree char *accuracy = cosh_page_accuracy_verdict(page);
    g_autofree char *technology = cosh_page_technology_verdict(page);
    const char *ranges = json_string_value(json_object_get(design, "tied_ranges"));
    cosh_markup(page->html,
                "<ul class=\"sure\">\n<li><b>Error bar.</b> The model gives %s, with a 90%% interval of %s.%s\n",
                cosh_page_quantity(page, model, COSH_FIGURE_LATENCY_S).text, interval, caveat(page, design, model));
    cosh_markup(page->html, "<li><b>Simulator.</b> %s\n<li><b>Technology.</b> %s\n", accuracy, technology);
    if (ranges && *ranges)
        cosh_markup(page->html, "<li><b>Ties.</b> Exactly the same objectives come with <code>%s</code>.\n", ranges);
    g_string_append(page->html, "</ul>\n");
}

static void write_lead(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *design = page->named[0].design;
    bool recommended = design == json_object_get(folder->summary, "recommended");
    cosh_markup(page->html, "<div class=\"lead%s\"><div>\n<h3>%s <span class=\"tag\">%s%s</span></h3>\n",
                recommended ? "" : " miss", page->named[0].name, engine_tag(page, design),
                json_object_size(json_object_get(design, "workloads")) > 1 ? ", geometric means" : "");
    if (!page->focus)
        cosh_markup(page->html, "<p>It is rejected for <b>%s</b>, and misses its worst limit by %s.</p>\n",
                    cosh_field_text(folder, design, "reason"),
                    cosh_share(cosh_field_number(folder, design, "excess")).text);
    else if (!recommended)
        g_string_append(page->html,
                        "<p>Every design that was simulated breaks a constraint as simulated, so none is "
                        "recommended. Tighten the limits by the model's error, or raise <code>verify</code>.</p>\n");
    write_headline_figures(page, design);
    write_keys(page, design);
    write_command(page, design);
    g_autoptr(GString) plot =
        cosh_page_has_one_design(page) ? cosh_page_first_breakdown(page) : cosh_page_first_front(page);
    g_string_append_printf(page->html, "</div>\n<figure>%s</figure>\n", plot->str);
    if (page->focus)
        write_confidence(page, design);
    g_string_append(page->html, "</div>\n");
}

static void write_figure_row(CoshPage *page, CoshFigure figure)
{
    cosh_markup(page->html, "\n<tr><th>%s", cosh_figure_title(figure));
    for (const CoshNamedDesign *named = page->named; named < page->named + page->marked_count; named++) {
        json_t *model = cosh_field_object(page->folder, named->design, "model");
        CoshLabel estimate = cosh_page_quantity(page, model, figure);
        CoshLabel shown = cosh_quantity(best_figure(page, named->design, figure), cosh_figures[figure].unit);
        g_autofree char *interval = figure == COSH_FIGURE_LATENCY_S ? latency_interval(page, model) : NULL;
        cosh_markup(page->html, "<td><b>%s</b>", shown.text);
        if (interval || !g_str_equal(shown.text, estimate.text))
            cosh_markup(page->html, "<small>model %s</small>", interval ? interval : estimate.text);
    }
}

/* Values that differ from the first design's stand out. The article's design has that one's workload keys. */
static void write_key_row(CoshPage *page, const char *key)
{
    g_autofree char *first = cosh_page_key_text(page, page->named[0].design, key);
    cosh_markup(page->html, "\n<tr><th><code>%s</code>", key);
    for (size_t i = 0; i < page->marked_count; i++) {
        json_t *design = page->named[i].design;
        g_autofree char *text = json_object_get(design, key) ? cosh_page_key_text(page, design, key) : g_strdup(first);
        cosh_markup(page->html, "<td%s>%s", i > 0 && g_str_equal(text, first) ? " class=same" : "", text);
    }
}

static void write_alternatives(CoshPage *page)
{
    if (page->named_count > 1)
        cosh_markup(page->html,
                    "<h3>Beside the extremes of the front</h3>\n<p>Each is the best in one objective by the %s. "
                    "Under each latency is the model's 90%% interval.</p>\n",
                    cosh_field_text(page->folder, page->sweep, "engine"));
    else
        g_string_append(page->html, "<h3>Beside the article's design</h3>\n");
    cosh_page_open_table(page, (const char *[]){"", NULL});
    for (const CoshNamedDesign *named = page->named; named < page->named + page->marked_count; named++) {
        const char *reason = cosh_field_text(page->folder, named->design, "reason");
        cosh_markup(page->html, "<th>%s<small>%s%s%s</small>", named->name, engine_tag(page, named->design),
                    *reason ? "; " : "", reason);
    }
    CoshFigure figures[COSH_FIGURE_COUNT];
    for (size_t i = 0, count = cosh_page_figures(page, figures); i < count; i++)
        write_figure_row(page, figures[i]);
    write_key_row(page, "bottleneck");
    write_key_row(page, "mode");
    const char *key = NULL;
    json_t *values = NULL;
    json_object_foreach (cosh_field_object(page->folder, page->sweep, "axes"), key, values)
        write_key_row(page, key);
    cosh_page_close_table(page);
    for (size_t i = 1; i < page->named_count; i++) {
        cosh_markup(page->html, "<h4>%s</h4>\n", page->named[i].name);
        write_command(page, page->named[i].design);
    }
}

static void warn_of_workload_axes(CoshPage *page)
{
    json_t *axes = cosh_field_object(page->folder, page->sweep, "axes");
    const char *first = json_object_iter_key(json_object_iter(axes));
    if (first && !cosh_keys_find(cosh_design_keys, first))
        cosh_markup(page->html,
                    "<p class=\"warning\">This sweep varies the workload through <code>%s</code>, so its front "
                    "compares designs on "
                    "different work and favours the lightest. For what a key does, see the curves below.</p>\n",
                    first);
}

static void write_each_workload(CoshPage *page, json_t *workloads)
{
    static const CoshFigure shown[] = {COSH_FIGURE_LATENCY_S, COSH_FIGURE_ENERGY_J, COSH_FIGURE_POWER_W,
                                       COSH_FIGURE_DRAM_BYTES};
    cosh_markup(page->html,
                "<h3>On each workload</h3>\n<p>Elsewhere, figures are geometric means over the workloads. A "
                "constraint must hold on each.</p>\n");
    cosh_page_open_table(page, (const char *[]){page->named[0].name, "Latency", "Energy", "Power", "Off-chip traffic",
                                                "Bottleneck", "Mode", NULL});
    const char *name = NULL;
    json_t *result = NULL;
    json_object_foreach (workloads, name, result) {
        cosh_markup(page->html, "\n<tr><th>%s", name);
        for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
            cosh_markup(page->html, "<td>%s", cosh_page_quantity(page, result, shown[i]).text);
        cosh_markup(page->html, "<td>%s<td>%s", cosh_field_text(page->folder, result, "bottleneck"),
                    cosh_field_text(page->folder, result, "mode"));
    }
    cosh_page_close_table(page);
}

void cosh_page_answer(CoshPage *page)
{
    cosh_page_section(page, "answer", "Answer", page->focus ? "What to build" : "No design is feasible");
    if (page->named_count == 0) {
        g_string_append(page->html, "<p>None of the designs that were evaluated can be built.</p>\n");
        return;
    }
    warn_of_workload_axes(page);
    write_lead(page);
    json_t *workloads = json_object_get(page->named[0].design, "workloads");
    if (json_object_size(workloads) > 1)
        write_each_workload(page, workloads);
    if (page->focus && page->marked_count > 1)
        write_alternatives(page);
}
