/* When to give up FLAG for per-snapshot execution. */
#include "explorer/report/page/page.h"

#include <math.h>

#define MOST_WORKLOADS_PLOTTED 10

static void plot_thresholds(CoshPage *page)
{
    static const char *const scopes[][2] = {{"window", "By window"}, {"vertex", "By vertex"}};
    CoshFolder *folder = page->folder;
    json_t *fallback = cosh_field_object(folder, page->focus, "fallback"),
           *points = cosh_field_array(folder, fallback, "points");
    g_autoptr(CoshChart) chart = cosh_chart_new((CoshPlotAxis){.title = "fallback_threshold", .unit = ""},
                                                cosh_figure_axis(COSH_FIGURE_LATENCY_S));
    double snapshot_s = cosh_field_number(folder, fallback, "snapshot");
    cosh_chart_horizontal(chart, snapshot_s, "Per-snapshot only");
    cosh_chart_vertical(chart, cosh_field_number(folder, page->named[0].design, "fallback_threshold"), NULL);
    cosh_chart_include(chart, NAN, 0.95 * snapshot_s);
    cosh_chart_include(chart, NAN, 1.02 * snapshot_s);
    for (size_t s = 0; s < G_N_ELEMENTS(scopes); s++) {
        cosh_chart_series(chart, COSH_STYLE_LINE, cosh_nth_symbol(s), scopes[s][1]);
        for (size_t i = 0; i < json_array_size(points); i++)
            cosh_chart_point(chart,
                             (CoshPlotPoint){.x = cosh_field_number(folder, json_array_get(points, i), "threshold"),
                                             .y = cosh_field_number(folder, json_array_get(points, i), scopes[s][0])});
    }
    cosh_page_figure(page, "fallback-threshold", cosh_chart_draw(chart),
                     "Latency for each fallback_scope (model), with this design's threshold marked. A window or a "
                     "vertex that changes faster than "
                     "the threshold runs snapshot by snapshot.");
}

static void plot_break_even(CoshPage *page, const char *field, const char *title, const char *name, const char *caption)
{
    CoshFolder *folder = page->folder;
    json_t *each = cosh_field_array(folder, page->focus, "advice");
    g_autoptr(CoshChart) chart = cosh_chart_new((CoshPlotAxis){.title = "Change rate", .unit = "", .linear = true},
                                                (CoshPlotAxis){.title = title, .unit = "×"});
    cosh_chart_include(chart, 0, 0.95);
    cosh_chart_include(chart, 1, 1.05);
    cosh_chart_horizontal(chart, 1, "Break-even");
    bool any = false;
    for (size_t w = 0; w < MIN(json_array_size(each), MOST_WORKLOADS_PLOTTED); w++) {
        json_t *advice = json_array_get(each, w),
               *curve = json_object_get(cosh_field_object(folder, advice, "fallback"), "curve");
        cosh_chart_series(chart, COSH_STYLE_LINE, cosh_nth_symbol(w), cosh_field_text(folder, advice, "workload"));
        for (size_t i = 0; i < json_array_size(curve); i++)
            cosh_chart_point(chart,
                             (CoshPlotPoint){.x = cosh_field_number(folder, json_array_get(curve, i), "change_rate"),
                                             .y = cosh_field_number(folder, json_array_get(curve, i), field)});
        any |= json_array_size(curve) > 0;
    }
    if (any)
        cosh_page_figure(page, name, cosh_chart_draw(chart), caption);
}

void cosh_page_fallback(CoshPage *page)
{
    if (!page->focus)
        return;
    cosh_page_section(page, "fallback", "Fallback", "When to fall back");
    g_string_append(page->html, "<div class=\"plots\">\n");
    plot_thresholds(page);
    plot_break_even(page, "speedup", "FLAG's speed-up", "break-even",
                    "FLAG against per-snapshot execution on this design (model), on the workload's edges with new "
                    "lifetimes. Set the threshold where a curve crosses 1.");
    plot_break_even(page, "energy_gain", "FLAG's energy efficiency", "break-even-energy",
                    "The same for energy, where FLAG often stops paying sooner.");
    g_string_append(page->html, "</div>\n");
}
