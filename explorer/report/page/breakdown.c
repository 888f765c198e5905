/* Where the area, the energy and the time go, and which unit limits each design of the front. */
#include "explorer/report/page/page.h"
#include "explorer/report/plot/bars.h"
#include "model/random/hash.h"

#include <math.h>

typedef struct {
    const char *name, *parts, *field, *title, *unit, *caption;
} Panel;

static const Panel panels[] = {
    {"area-by-unit", "units", "area_mm2", "Area", "mm2", "Area by unit; hbm is its interface."},
    {"energy-by-unit", "units", "energy_j", "Energy", "J",
     "Energy by unit, leakage included; hbm includes the memory itself."},
    {"time-by-unit", "units", "busy_s", "Time busy", "s", "Time by unit, without stalls. The units work side by side."},
    {"time-by-stage", "stages", "busy_s", "Time with work", "s", "Time by stage of the network. Stages may overlap."},
};

static GString *draw_panel(CoshPage *page, const Panel *panel)
{
    CoshFolder *folder = page->folder;
    json_t *own = cosh_field_object(folder, page->focus, "breakdown");
    json_t *article = page->article ? cosh_field_object(folder, page->article, "breakdown") : NULL;
    bool by_unit = g_str_equal(panel->parts, "units");

    CoshBarGroup groups[MAX(COSH_UNIT_COUNT, (int)COSH_STAGE_COUNT)];
    CoshBars bars = {panel->title,
                     panel->unit,
                     {"This design", article ? "Article" : NULL},
                     groups,
                     by_unit ? COSH_UNIT_COUNT : COSH_STAGE_COUNT};
    for (size_t i = 0; i < bars.group_count; i++) {
        groups[i].label = by_unit ? cosh_unit_names[i] : cosh_stage_names[i];
        for (size_t s = 0; s < (article ? 2 : 1); s++) {
            json_t *parts = cosh_field_object(folder, s ? article : own, panel->parts);
            groups[i].values[s] =
                cosh_field_number(folder, cosh_field_object(folder, parts, groups[i].label), panel->field);
        }
    }
    return cosh_bars_draw(&bars);
}

GString *cosh_page_first_breakdown(CoshPage *page)
{
    return draw_panel(page, panels);
}

static void plot_bottlenecks(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    CoshFigure figure = folder->objectives[0];
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(CoshTick));
    g_autoptr(CoshChart) chart = cosh_chart_new(
        cosh_figure_axis(figure), (CoshPlotAxis){.title = "Bottleneck", .unit = "", .linear = true, .ticks = ticks});
    cosh_chart_series(chart, COSH_STYLE_DOTS, cosh_nth_symbol(0), "Front");
    for (size_t unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        CoshTick tick = {.value = -(double)ticks->len};
        g_strlcpy(tick.label.text, cosh_unit_names[unit], sizeof tick.label.text);
        bool limits = false;
        for (size_t i = 0; i < json_array_size(folder->front); i += page->stride) {
            json_t *row = json_array_get(folder->front, i);
            if (!g_str_equal(cosh_field_text(folder, row, "bottleneck"), cosh_unit_names[unit]))
                continue;
            /* A little scatter shows how many designs share a place. */
            double scatter = json_array_size(folder->front) > 40 ? 0.5 * cosh_hash_unit(cosh_mix(i)) - 0.25 : 0;
            cosh_chart_point(chart, (CoshPlotPoint){.x = cosh_figure_of(folder, row, figure),
                                                    .y = tick.value + scatter,
                                                    .row = i / page->stride + 1});
            limits = true;
        }
        if (limits)
            g_array_append_val(ticks, tick);
    }
    cosh_chart_include(chart, NAN, 0.5);
    cosh_chart_include(chart, NAN, 0.5 - ticks->len);
    cosh_chart_vertical(chart, cosh_figure_of(folder, cosh_page_as_swept(page, page->named[0].design), figure),
                        "This design");
    cosh_page_figure(page, "bottlenecks", cosh_chart_draw(chart), "The unit that limits each design of the front.");
}

void cosh_page_breakdown(CoshPage *page)
{
    if (!page->focus)
        return;
    cosh_page_section(page, "units", "Units", "Where the area, energy and time go");
    bool simulated =
        cosh_field_flag(page->folder, cosh_field_object(page->folder, page->focus, "breakdown"), "simulated");
    cosh_markup(page->html,
                "<p>The bars are the %s's. hdl is the data loader, cvf the vertex filter, fp the feature projector, td "
                "the task "
                "dispatcher, pa the partial aggregators and fgp the gather processors.</p>\n<div class=\"plots\">\n",
                simulated ? "simulator" : "model");
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
        cosh_page_figure(page, panels[i].name, draw_panel(page, &panels[i]), panels[i].caption);
    if (json_array_size(page->folder->front) > 1)
        plot_bottlenecks(page);
    g_string_append(page->html, "</div>\n");
}
