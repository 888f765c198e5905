/* How sure the answer is: the model against the simulator, and the low and high technology files. */
#include "explorer/report/page/page.h"

#include <math.h>

/* A design that falls no further behind the best, in the geometric mean of the objectives, is still a good choice. */
#define STILL_GOOD 0.05

static const char *const scenarios[][2] = {{"low", "Low"}, {"swept", "As swept"}, {"high", "High"}};

/* A loss that is not zero never reads as zero. */
static CoshLabel loss_text(double loss)
{
    return loss > 0 && loss < 0.001 ? (CoshLabel){"under 0.1%"} : cosh_share(loss);
}

char *cosh_page_accuracy_verdict(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *checks = cosh_field_object(folder, folder->summary, "verification");
    if (!cosh_page_swept_by_model(page))
        return g_strdup("Every design of this sweep was simulated.");
    if (!checks)
        return g_strdup("No design was simulated; set verify in the sweep file before relying on this one.");
    double count = cosh_field_number(folder, checks, "simulated"), regret = cosh_field_number(folder, checks, "regret");
    CoshLabel mean = cosh_share(cosh_field_number(folder, checks, "mean_cycles_error"));
    if (count == 1)
        return g_strdup_printf("On the one design that was simulated, the model's cycles are off by %s.", mean.text);
    g_autofree char *pick = regret > 0 ? g_strdup_printf("Its own pick loses %s to the best.", loss_text(regret).text)
                                       : g_strdup("No feasible one beats its own pick.");
    return g_strdup_printf("On %s simulated designs the model's cycles are off by %s on average and %s at worst. %s",
                           cosh_count(count).text, mean.text,
                           cosh_share(cosh_field_number(folder, checks, "worst_cycles_error")).text, pick);
}

static json_t *scenario(CoshPage *page, const char *name)
{
    return cosh_field_object(page->folder, cosh_field_object(page->folder, page->focus, "technology"), name);
}

static bool is_built(json_t *row)
{
    return json_object_get(row, "cycles");
}

char *cosh_page_technology_verdict(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    g_autoptr(GString) failures = g_string_new(NULL);
    double worst_loss = 0, swept_loss = fmax(cosh_field_number(folder, scenario(page, "swept"), "loss"), 0);
    for (const char *const *name = (const char *[]){"low", "high", NULL}; *name; name++) {
        json_t *row = scenario(page, *name);
        double loss = cosh_field_number(folder, row, "loss");
        const char *joint = failures->len ? ", and" : ":";
        if (!cosh_field_flag(folder, row, "feasible"))
            g_string_append_printf(failures, "%s with the %s constants it has %s", joint, *name,
                                   cosh_field_text(folder, row, "reason"));
        else if (loss > swept_loss + STILL_GOOD)
            g_string_append_printf(failures, "%s with the %s constants another design is %s better", joint, *name,
                                   cosh_share(loss).text);
        worst_loss = fmax(worst_loss, loss);
    }
    GString *verdict = g_string_new(NULL);
    json_t *low = scenario(page, "low"), *high = scenario(page, "high");
    if (is_built(low) && is_built(high))
        g_string_printf(
            verdict, "From the low to the high constants, its area goes from %s to %s and its energy from %s to %s. ",
            cosh_page_quantity(page, low, COSH_FIGURE_AREA_MM2).text,
            cosh_page_quantity(page, high, COSH_FIGURE_AREA_MM2).text,
            cosh_page_quantity(page, low, COSH_FIGURE_ENERGY_J).text,
            cosh_page_quantity(page, high, COSH_FIGURE_ENERGY_J).text);
    if (failures->len)
        g_string_append_printf(verdict, "The choice depends on the constants%s.", failures->str);
    else if (worst_loss > 0)
        g_string_append_printf(verdict, "The choice survives both: it loses %s to the best design found.",
                               loss_text(worst_loss).text);
    else
        g_string_append(verdict, "The choice survives both, and no better design was found.");
    return g_string_free(verdict, FALSE);
}

static void write_technology(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    g_autofree char *verdict = cosh_page_technology_verdict(page);
    cosh_markup(
        page->html,
        "<h3>Under other technology constants</h3>\n<p>Published costs differ widely, and the low and high files span "
        "them. %s The rivals come from a local search of the swept space (model).</p>\n",
        verdict);
    CoshFigure figures[COSH_FIGURE_COUNT];
    size_t count = cosh_page_figures(page, figures);
    cosh_page_open_table(page, (const char *[]){"Constants", NULL});
    for (size_t f = 0; f < count; f++)
        cosh_markup(page->html, "<th>%s", cosh_figure_title(figures[f]));
    g_string_append(page->html, "<th>Behind the best<th class=words>The best differs in");
    for (size_t s = 0; s < G_N_ELEMENTS(scenarios); s++) {
        json_t *row = scenario(page, scenarios[s][0]);
        bool feasible = cosh_field_flag(folder, row, "feasible");
        cosh_markup(page->html, "\n<tr><th>%s", scenarios[s][1]);
        for (size_t f = 0; f < count; f++)
            cosh_markup(page->html, "<td>%s", is_built(row) ? cosh_page_quantity(page, row, figures[f]).text : "");
        const char *rival = cosh_field_flag(folder, row, "rival_feasible") ? cosh_field_text(folder, row, "rival")
                                                                           : "no feasible design was found";
        cosh_markup(page->html, "<td>%s<td class=words>%s",
                    feasible ? loss_text(cosh_field_number(folder, row, "loss")).text
                             : cosh_field_text(folder, row, "reason"),
                    *rival ? rival : "nothing");
    }
    cosh_page_close_table(page);
}

static CoshPlotPoint agreement(CoshPage *page, json_t *row, CoshFigure figure, bool as_error)
{
    CoshFolder *folder = page->folder;
    g_autofree char *column = g_strconcat("model_", cosh_figures[figure].name, NULL);
    double simulated = cosh_figure_of(folder, row, figure), model = cosh_field_number(folder, row, column);
    if (!as_error)
        return (CoshPlotPoint){.x = simulated, .y = model};
    CoshPlotPoint point = {.x = simulated, .y = model / simulated - 1};
    if (figure == COSH_FIGURE_LATENCY_S) {
        point.y_low =
            cosh_field_number(folder, row, "model_cycles_low") / cosh_figure_of(folder, row, COSH_FIGURE_CYCLES) - 1;
        point.y_high =
            cosh_field_number(folder, row, "model_cycles_high") / cosh_figure_of(folder, row, COSH_FIGURE_CYCLES) - 1;
    }
    return point;
}

static void add_diagonal(CoshPage *page, CoshChart *chart, CoshFigure figure)
{
    double least = NAN, most = NAN;
    for (size_t i = 0; i < json_array_size(page->folder->verified); i++) {
        CoshPlotPoint point = agreement(page, json_array_get(page->folder->verified, i), figure, false);
        least = fmin(least, 0.98 * fmin(point.x, point.y));
        most = fmax(most, 1.02 * fmax(point.x, point.y));
    }
    cosh_chart_series(chart, COSH_STYLE_GUIDE, (CoshSymbol){COSH_INK, COSH_DASHES}, "Agreement");
    cosh_chart_point(chart, (CoshPlotPoint){.x = least, .y = least});
    cosh_chart_point(chart, (CoshPlotPoint){.x = most, .y = most});
}

static void plot_agreement(CoshPage *page, CoshFigure figure, bool as_error, const char *name, const char *caption)
{
    CoshFolder *folder = page->folder;
    g_autofree char *x_title = g_strconcat(cosh_figure_title(figure), ", simulated", NULL);
    g_autofree char *y_title = g_strconcat(cosh_figure_title(figure), as_error ? ", model's error" : ", model", NULL);
    g_autoptr(CoshChart) chart = cosh_chart_new(
        (CoshPlotAxis){.title = x_title, .unit = cosh_figures[figure].unit},
        (CoshPlotAxis){.title = y_title, .unit = as_error ? "%" : cosh_figures[figure].unit, .linear = as_error});
    if (as_error)
        cosh_chart_horizontal(chart, 0, "Agreement");
    else
        add_diagonal(page, chart, figure);
    for (size_t rivals = 0; rivals < 2; rivals++) {
        cosh_chart_series(chart, COSH_STYLE_MARKS, cosh_nth_symbol(rivals),
                          rivals ? "Rivals behind it" : "On the front");
        for (size_t i = 0; i < json_array_size(folder->verified); i += 1 + json_array_size(folder->verified) / 200) {
            json_t *row = json_array_get(folder->verified, i);
            if (g_str_equal(cosh_field_text(folder, row, "role"), "rival") == rivals)
                cosh_chart_point(chart, agreement(page, row, figure, as_error));
        }
    }
    cosh_page_figure(page, name, cosh_chart_draw(chart), caption);
}

void cosh_page_trust(CoshPage *page)
{
    if (!page->focus)
        return;
    g_autofree char *verdict = cosh_page_accuracy_verdict(page);
    cosh_page_section(page, "trust", "Trust", "How sure this is");
    cosh_markup(
        page->html,
        "<h3>Model against simulator</h3>\n<p>%s Agreement with the simulator is not agreement with silicon.</p>\n",
        verdict);
    if (json_array_size(page->folder->verified) > 0) {
        g_string_append(page->html, "<div class=\"plots\">\n");
        plot_agreement(page, COSH_FIGURE_LATENCY_S, false, "model-against-simulator", "The designs of verified.csv.");
        plot_agreement(page, COSH_FIGURE_LATENCY_S, true, "latency-error",
                       "The bars are the model's 90% intervals; nine in ten should cross the line.");
        plot_agreement(page, COSH_FIGURE_ENERGY_J, true, "energy-error",
                       "Both engines use the same prices, so this is the error in counts and time.");
        g_string_append(page->html, "</div>\n");
    }
    write_technology(page);
}
