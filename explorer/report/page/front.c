/* The front in each pair of objectives, and how a search came to it. */
#include "explorer/report/page/page.h"

#include <math.h>

/* Sampled designs further than this factor behind the front's worst are left out, so that the front fills the plot. */
#define BEHIND 2

typedef struct {
    CoshFigure x, y;
} Pair;

static CoshPlotPoint place(CoshPage *page, json_t *record, Pair pair)
{
    return (CoshPlotPoint){.x = cosh_figure_of(page->folder, record, pair.x),
                           .y = cosh_figure_of(page->folder, record, pair.y)};
}

static int by_x_then_y(const void *a, const void *b)
{
    const CoshPlotPoint *first = a, *second = b;
    return first->x != second->x ? (first->x > second->x) - (first->x < second->x)
                                 : (first->y > second->y) - (first->y < second->y);
}

static void add_sample(CoshPage *page, CoshChart *chart, Pair pair, bool feasible)
{
    CoshFolder *folder = page->folder;
    CoshPlotPoint limit = {.x = NAN, .y = NAN};
    for (size_t i = 0; i < json_array_size(folder->front) && json_array_size(folder->front) > 1; i++) {
        CoshPlotPoint point = place(page, json_array_get(folder->front, i), pair);
        limit = (CoshPlotPoint){.x = fmax(limit.x, BEHIND * point.x), .y = fmax(limit.y, BEHIND * point.y)};
    }
    json_t *sample = cosh_field_array(folder, folder->study, "sample");
    cosh_chart_series(chart, COSH_STYLE_DOTS,
                      (CoshSymbol){feasible      ? COSH_GREY
                                   : page->focus ? COSH_SAND
                                                 : COSH_ORANGE,
                                   COSH_CIRCLE},
                      feasible ? "Others" : "Rejected");
    for (size_t i = 0; i < json_array_size(sample); i += page->stride) {
        CoshPlotPoint point = place(page, json_array_get(sample, i), pair);
        if (cosh_field_flag(folder, json_array_get(sample, i), "feasible") == feasible &&
            !(point.x > limit.x || point.y > limit.y))
            cosh_chart_point(chart, point);
    }
}

static void add_front(CoshPage *page, CoshChart *chart, Pair pair)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(CoshPlotPoint));
    cosh_chart_series(chart, COSH_STYLE_DOTS, (CoshSymbol){COSH_BLUE, COSH_CIRCLE}, "Front");
    for (size_t i = 0; i < json_array_size(page->folder->front); i += page->stride) {
        CoshPlotPoint point = place(page, json_array_get(page->folder->front, i), pair);
        point.row = points->len + 1;
        cosh_chart_point(chart, point);
        g_array_append_val(points, point);
    }
    g_array_sort(points, by_x_then_y);
    cosh_chart_series(chart, COSH_STYLE_STEPS, (CoshSymbol){COSH_BLUE, COSH_CIRCLE}, NULL);
    double lowest = INFINITY;
    for (guint i = 0; i < points->len; i++) {
        if (g_array_index(points, CoshPlotPoint, i).y < lowest)
            cosh_chart_point(chart, g_array_index(points, CoshPlotPoint, i));
        lowest = fmin(lowest, g_array_index(points, CoshPlotPoint, i).y);
    }
}

static void add_limits(CoshPage *page, CoshChart *chart, Pair pair)
{
    CoshFolder *folder = page->folder;
    json_t *limits = cosh_field_array(folder, folder->summary, "constraints");
    const char *name = "Limit";
    for (size_t i = 0; i < json_array_size(limits); i++) {
        json_t *limit = json_array_get(limits, i);
        CoshFigure figure = cosh_field_figure(folder, cosh_field_text(folder, limit, "figure"));
        if ((figure == pair.x || figure == pair.y) && cosh_field_number(folder, limit, "rejected") > 0)
            (figure == pair.x ? cosh_chart_vertical : cosh_chart_horizontal)(
                chart, cosh_field_number(folder, limit, "limit"), g_steal_pointer(&name));
    }
}

static void add_mark(CoshPage *page, CoshChart *chart, Pair pair, json_t *record, CoshSymbol symbol, const char *name)
{
    g_autofree char *tip = g_strdup_printf("%s: %s, %s", name, cosh_page_quantity(page, record, pair.y).text,
                                           cosh_page_quantity(page, record, pair.x).text);
    CoshPlotPoint point = place(page, record, pair);
    point.tip = tip;
    cosh_chart_series(chart, COSH_STYLE_MARKS, symbol, name);
    cosh_chart_point(chart, point);
}

static GString *draw_pair(CoshPage *page, Pair pair)
{
    g_autoptr(CoshChart) chart = cosh_chart_new(cosh_figure_axis(pair.x), cosh_figure_axis(pair.y));
    if (cosh_page_swept_by_model(page)) {
        add_sample(page, chart, pair, false);
        add_sample(page, chart, pair, true);
    }
    add_front(page, chart, pair);
    add_limits(page, chart, pair);
    for (size_t i = page->marked_count; i-- > 0;)
        add_mark(page, chart, pair, cosh_page_as_swept(page, page->named[i].design), page->named[i].symbol,
                 page->named[i].name);
    return cosh_chart_draw(chart);
}

/* A single objective is plotted against the next figure of the page. */
static Pair pair_of(const CoshPage *page, size_t x, size_t y)
{
    CoshFigure figures[COSH_FIGURE_COUNT];
    cosh_page_figures(page, figures);
    return (Pair){figures[x], figures[y]};
}

GString *cosh_page_first_front(CoshPage *page)
{
    return draw_pair(page, pair_of(page, 1, 0));
}

static void plot_pair(CoshPage *page, Pair pair)
{
    g_autofree char *name = g_strdup_printf("front-%s-%s", cosh_figures[pair.y].name, cosh_figures[pair.x].name);
    cosh_page_figure(page, name, draw_pair(page, pair), "");
}

static void plot_search(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *history = json_object_get(folder->summary, "hypervolume_history");
    if (json_array_size(history) < 2)
        return;
    g_autoptr(CoshChart) chart =
        cosh_chart_new((CoshPlotAxis){.title = "Designs evaluated", .unit = "", .linear = true},
                       (CoshPlotAxis){.title = "Hypervolume", .unit = "", .linear = true});
    cosh_chart_series(chart, COSH_STYLE_LINE, cosh_nth_symbol(0), cosh_field_text(folder, page->sweep, "search"));
    for (size_t i = 0; i < json_array_size(history); i++)
        cosh_chart_point(chart,
                         (CoshPlotPoint){.x = cosh_field_number(folder, json_array_get(history, i), "evaluations"),
                                         .y = cosh_field_number(folder, json_array_get(history, i), "hypervolume")});
    cosh_page_figure(page, "search", cosh_chart_draw(chart),
                     "The search's progress. A curve that still rises at its end calls for a larger budget.");
}

void cosh_page_front(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    if (page->named_count == 0 || cosh_page_has_one_design(page))
        return;
    cosh_page_section(page, "front", page->focus ? "Front" : "Designs",
                      page->focus ? "The front" : "Where the designs lie");
    if (page->focus)
        cosh_markup(page->html,
                    "<p>Each blue point is a design that no other beats in every objective, as the %s gives it; the "
                    "line joins those that are best in the plotted pair. ",
                    cosh_field_text(folder, page->sweep, "engine"));
    else
        g_string_append(page->html, "<p>");
    cosh_markup(page->html, "%s</p>\n<div class=\"plots\">\n",
                cosh_page_swept_by_model(page) ? "The other points are a sample of the space." : "");
    for (size_t x = 1; x < MAX(folder->objective_count, 2); x++)
        for (size_t y = 0; y < x; y++)
            plot_pair(page, pair_of(page, x, y));
    plot_search(page);
    g_string_append(page->html, "</div>\n");
}
