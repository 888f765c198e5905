/* How sure the answer is: the model against the simulator. */
#include "explorer/report/page/page.h"

#include <math.h>

static char *own_pick_verdict(CoshFolder *folder, double regret)
{
    if (!cosh_field_flag(folder, cosh_field_object(folder, folder->summary, "knee"), "feasible"))
        return g_strdup("Its own pick breaks a constraint as simulated.");
    if (regret > 0)
        return g_strdup_printf("Its own pick loses %s to the best.", cosh_small_share(regret).text);
    return g_strdup("No feasible one beats its own pick.");
}

char *cosh_page_accuracy_verdict(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *checks = cosh_field_object(folder, folder->summary, "verification");
    if (!cosh_page_swept_by_model(page))
        return g_strdup("Every design of this sweep was simulated.");
    if (!checks)
        return g_strdup("No design was simulated; set verify in the sweep file before relying on this one.");
    double count = cosh_field_number(folder, checks, "simulated");
    CoshLabel mean = cosh_share(cosh_field_number(folder, checks, "mean_cycles_error"));
    if (count == 1)
        return g_strdup_printf("On the one design that was simulated, the model's cycles are off by %s.", mean.text);
    g_autofree char *pick = own_pick_verdict(folder, cosh_field_number(folder, checks, "regret"));
    return g_strdup_printf("On %s simulated designs the model's cycles are off by %s on average and %s at worst. %s",
                           cosh_count(count).text, mean.text,
                           cosh_share(cosh_field_number(folder, checks, "worst_cycles_error")).text, pick);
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
    cosh_page_section(page, "trust", "Trust", "How sure the model is");
    cosh_markup(page->html, "<p>%s Agreement with the simulator is not agreement with silicon.</p>\n", verdict);
    if (json_array_size(page->folder->verified) > 0) {
        g_string_append(page->html, "<div class=\"plots\">\n");
        plot_agreement(page, COSH_FIGURE_LATENCY_S, false, "model-against-simulator", "The designs of verified.csv.");
        plot_agreement(page, COSH_FIGURE_LATENCY_S, true, "latency-error",
                       "The bars are the model's 90% intervals; nine in ten should cross the line.");
        plot_agreement(page, COSH_FIGURE_ENERGY_J, true, "energy-error",
                       "Both engines use the same prices, so this is the error in counts and time.");
        g_string_append(page->html, "</div>\n");
    }
}
