#include "explorer/report/plot/chart.h"

#include <math.h>

#define FRAME_HEIGHT 196.0
#define FRAME_RIGHT (COSH_PLOT_WIDTH - 14)
#define MOST_SYMBOLS_ON_A_LINE 24
/* Past this a value is damage, and its arithmetic would overflow. */
#define LARGEST_VALUE 1e100

typedef struct {
    CoshStyle style;
    CoshSymbol symbol;
    char *name;
    GArray *points; /* of CoshPlotPoint */
} Series;

typedef struct {
    double least, most;
} Extent;

struct CoshChart {
    CoshPlotAxis x, y;
    Extent x_extent, y_extent;
    GArray *series; /* of Series */
    GStringChunk *texts;
};

typedef struct {
    GString *svg;
    const CoshScale *x, *y;
    double left, top, bottom;
} Frame;

CoshChart *cosh_chart_new(CoshPlotAxis x, CoshPlotAxis y)
{
    CoshChart *chart = g_new(CoshChart, 1);
    *chart =
        (CoshChart){x, y, {NAN, NAN}, {NAN, NAN}, g_array_new(FALSE, FALSE, sizeof(Series)), g_string_chunk_new(1024)};
    return chart;
}

void cosh_chart_free(CoshChart *chart)
{
    for (guint i = 0; i < chart->series->len; i++)
        g_array_unref(g_array_index(chart->series, Series, i).points);
    g_array_unref(chart->series);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

static char *keep(CoshChart *chart, const char *text)
{
    return text ? g_string_chunk_insert(chart->texts, text) : NULL;
}

void cosh_chart_series(CoshChart *chart, CoshStyle style, CoshSymbol symbol, const char *name)
{
    Series series = {style, symbol, keep(chart, name), g_array_new(FALSE, FALSE, sizeof(CoshPlotPoint))};
    g_array_append_val(chart->series, series);
}

static void widen(Extent *extent, double value)
{
    if (fabs(value) < LARGEST_VALUE)
        *extent = (Extent){fmin(extent->least, value), fmax(extent->most, value)};
}

void cosh_chart_include(CoshChart *chart, double x, double y)
{
    widen(&chart->x_extent, x);
    widen(&chart->y_extent, y);
}

void cosh_chart_point(CoshChart *chart, CoshPlotPoint point)
{
    cosh_chart_include(chart, point.x, point.y);
    if (point.y_low < point.y_high) {
        widen(&chart->y_extent, point.y_low);
        widen(&chart->y_extent, point.y_high);
    }
    point.tip = keep(chart, point.tip);
    g_array_append_val(g_array_index(chart->series, Series, chart->series->len - 1).points, point);
}

static void add_guide(CoshChart *chart, CoshPlotPoint from, CoshPlotPoint to, const char *name)
{
    cosh_chart_series(chart, COSH_STYLE_GUIDE, (CoshSymbol){COSH_INK, COSH_DASHES}, name);
    cosh_chart_point(chart, from);
    cosh_chart_point(chart, to);
}

void cosh_chart_vertical(CoshChart *chart, double x, const char *name)
{
    add_guide(chart, (CoshPlotPoint){.x = x, .y = -INFINITY}, (CoshPlotPoint){.x = x, .y = INFINITY}, name);
}

void cosh_chart_horizontal(CoshChart *chart, double y, const char *name)
{
    add_guide(chart, (CoshPlotPoint){.x = -INFINITY, .y = y}, (CoshPlotPoint){.x = INFINITY, .y = y}, name);
}

/* Infinities land on the frame. */
static double share_of(const CoshScale *scale, double value)
{
    return fmin(fmax(cosh_scale_position(scale, value), 0), 1);
}

static double pixel_x(const Frame *frame, double x)
{
    return frame->left + share_of(frame->x, x) * (FRAME_RIGHT - frame->left);
}

static double pixel_y(const Frame *frame, double y)
{
    return frame->bottom - share_of(frame->y, y) * FRAME_HEIGHT;
}

static bool has_place(const CoshPlotPoint *point)
{
    return !isnan(point->x) && !isnan(point->y);
}

/* Labels every tick, or every second or third and so on: the first stride at which no two labels touch. */
static guint x_label_stride(const Frame *frame)
{
    GArray *ticks = frame->x->ticks;
    guint stride = 1;
    for (guint i = stride; i < ticks->len; i += stride) {
        const CoshTick *tick = &g_array_index(ticks, CoshTick, i), *before = tick - stride;
        double needed = (cosh_text_width(tick->label.text) + cosh_text_width(before->label.text)) / 2 + 5;
        if (fabs(pixel_x(frame, tick->value) - pixel_x(frame, before->value)) < needed) {
            stride++;
            i = 0;
        }
    }
    return stride;
}

static void draw_axes(const Frame *frame)
{
    GString *svg = frame->svg;
    guint stride = x_label_stride(frame);
    for (guint i = 0; i < frame->x->ticks->len; i += stride) {
        const CoshTick *tick = &g_array_index(frame->x->ticks, CoshTick, i);
        double x = pixel_x(frame, tick->value), half = cosh_text_width(tick->label.text) / 2;
        cosh_markup(svg,
                    "<path d=\"M%.1f %gV%g\" stroke=\"" COSH_PALE
                    "\"/><text x=\"%.1f\" y=\"%g\" text-anchor=\"middle\">%s</text>\n",
                    x, frame->top, frame->bottom, fmin(x, COSH_PLOT_WIDTH - half), frame->bottom + 14,
                    tick->label.text);
    }
    for (guint i = 0; i < frame->y->ticks->len; i++) {
        const CoshTick *tick = &g_array_index(frame->y->ticks, CoshTick, i);
        double y = pixel_y(frame, tick->value);
        cosh_markup(svg,
                    "<path d=\"M%g %.1fH%g\" stroke=\"" COSH_PALE
                    "\"/><text x=\"%g\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n",
                    frame->left, y, FRAME_RIGHT, frame->left - 5, y + 4, tick->label.text);
    }
    cosh_markup(svg, "<path d=\"M%g %gV%gH%g\" fill=\"none\" stroke=\"" COSH_INK "\"/>\n", frame->left, frame->top,
                frame->bottom, FRAME_RIGHT);
    cosh_markup(svg,
                "<g font-size=\"12\" text-anchor=\"middle\"><text x=\"%g\" y=\"%g\">%s</text>"
                "<text transform=\"translate(12 %g) rotate(-90)\">%s</text></g>\n",
                (frame->left + FRAME_RIGHT) / 2, frame->bottom + 32, frame->x->title, frame->top + FRAME_HEIGHT / 2,
                frame->y->title);
}

static void draw_dots(const Frame *frame, const Series *series)
{
    double radius = series->points->len > 300 ? 1.5 : series->points->len > 40 ? 2 : 3;
    cosh_markup(frame->svg, "<g fill=\"%s\" fill-opacity=\".7\">\n", series->symbol.colour);
    for (guint i = 0; i < series->points->len; i++) {
        const CoshPlotPoint *point = &g_array_index(series->points, CoshPlotPoint, i);
        if (!has_place(point))
            continue;
        g_string_append_printf(frame->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"", pixel_x(frame, point->x),
                               pixel_y(frame, point->y), radius);
        if (point->row)
            g_string_append_printf(frame->svg, " data-row=\"%zu\"", point->row);
        g_string_append(frame->svg, "/>");
    }
    g_string_append(frame->svg, "\n</g>\n");
}

static void draw_path(const Frame *frame, const Series *series)
{
    bool joined = false, guide = series->style == COSH_STYLE_GUIDE;
    g_string_append(frame->svg, "<path d=\"");
    for (guint i = 0; i < series->points->len; i++) {
        const CoshPlotPoint *point = &g_array_index(series->points, CoshPlotPoint, i);
        if (has_place(point)) {
            bool step = joined && series->style == COSH_STYLE_STEPS;
            g_string_append_printf(frame->svg, "%c%.1f%c%.1f",
                                   step     ? 'H'
                                   : joined ? 'L'
                                            : 'M',
                                   pixel_x(frame, point->x), step ? 'V' : ' ', pixel_y(frame, point->y));
        }
        joined = has_place(point);
    }
    cosh_markup(
        frame->svg,
        "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" stroke-dasharray=\"%s\" stroke-linejoin=\"round\"/>\n",
        series->symbol.colour, series->style == COSH_STYLE_LINE ? 1.6 : 1, guide ? "4 3" : "none");
}

static void draw_symbols(const Frame *frame, const Series *series, double radius, guint stride)
{
    for (guint i = 0; i < series->points->len; i += stride) {
        const CoshPlotPoint *point = &g_array_index(series->points, CoshPlotPoint, i);
        if (!has_place(point))
            continue;
        double x = pixel_x(frame, point->x);
        if (point->y_low < point->y_high)
            cosh_markup(frame->svg, "<path d=\"M%.1f %.1fh6m-3 0V%.1fm-3 0h6\" fill=\"none\" stroke=\"%s\"/>\n", x - 3,
                        pixel_y(frame, point->y_low), pixel_y(frame, point->y_high), series->symbol.colour);
        cosh_svg_symbol(frame->svg, series->symbol, x, pixel_y(frame, point->y), radius, point->hollow, point->tip);
    }
}

static void draw_band(const Frame *frame, const Series *series)
{
    double from = pixel_x(frame, g_array_index(series->points, CoshPlotPoint, 0).x);
    double to = pixel_x(frame, g_array_index(series->points, CoshPlotPoint, series->points->len - 1).x);
    cosh_markup(frame->svg, "<path d=\"M%.1f %gV%gH%.1fV%gz\" fill=\"%s\" fill-opacity=\".25\"/>\n", from, frame->top,
                frame->bottom, to, frame->top, series->symbol.colour);
}

static void draw_series(const Frame *frame, const Series *series)
{
    switch (series->style) {
    case COSH_STYLE_DOTS:
        draw_dots(frame, series);
        break;
    case COSH_STYLE_LINE:
        draw_path(frame, series);
        draw_symbols(frame, series, 3, (series->points->len - 1) / MOST_SYMBOLS_ON_A_LINE + 1);
        break;
    case COSH_STYLE_STEPS:
    case COSH_STYLE_GUIDE:
        draw_path(frame, series);
        break;
    case COSH_STYLE_MARKS:
        draw_symbols(frame, series, series->points->len > 1 ? 3.5 : 5.5, 1);
        break;
    case COSH_STYLE_BAND:
        draw_band(frame, series);
        break;
    }
}

/* Gives its height. Over a cloud of dots the later layers matter more, so they come first. */
static double draw_legend(GString *svg, const GArray *all)
{
    CoshLegend legend = {0};
    bool reversed = all->len > 0 && g_array_index(all, Series, 0).style == COSH_STYLE_DOTS;
    for (guint i = 0; i < all->len; i++) {
        const Series *series = &g_array_index(all, Series, reversed ? all->len - 1 - i : i);
        if (series->name && series->points->len > 0)
            cosh_svg_legend_entry(svg, &legend, series->symbol, series->name);
    }
    return legend.height;
}

static CoshScale fit(const CoshPlotAxis *axis, Extent extent)
{
    return isnan(extent.least) ? cosh_scale_fit(axis, 0, 1) : cosh_scale_fit(axis, extent.least, extent.most);
}

GString *cosh_chart_draw(const CoshChart *chart)
{
    g_auto(CoshScale) x = fit(&chart->x, chart->x_extent);
    g_auto(CoshScale) y = fit(&chart->y, chart->y_extent);
    Frame frame = {.svg = g_string_new(NULL), .x = &x, .y = &y, .left = 46};
    for (guint i = 0; i < y.ticks->len; i++)
        frame.left =
            fmax(frame.left, cosh_text_width(g_array_index(y.ticks, CoshTick, i).label.text) + (*y.title ? 24 : 8));

    frame.top = draw_legend(frame.svg, chart->series) + 8;
    frame.bottom = frame.top + FRAME_HEIGHT;

    draw_axes(&frame);
    for (guint i = 0; i < chart->series->len; i++)
        if (g_array_index(chart->series, Series, i).points->len > 0)
            draw_series(&frame, &g_array_index(chart->series, Series, i));

    g_autofree char *description = g_strdup_printf("%s against %s", *y.title ? y.title : "Category", x.title);
    cosh_svg_wrap(frame.svg, frame.bottom + 38, description);
    return frame.svg;
}
