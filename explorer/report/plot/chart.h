/* Scatter and line plots as SVG. Add series, then draw: the axes fit the data. */
#pragma once

#include "explorer/report/plot/scale.h"
#include "explorer/report/plot/svg.h"

typedef enum {
    COSH_STYLE_DOTS,  /* many small points */
    COSH_STYLE_LINE,  /* joined symbols; a point that is not finite breaks the line */
    COSH_STYLE_STEPS, /* the staircase under points that ascend in x */
    COSH_STYLE_GUIDE, /* a dashed line */
    COSH_STYLE_MARKS, /* a few large symbols */
    COSH_STYLE_BAND,  /* shades the plot's height between two points' x */
} CoshStyle;

typedef struct {
    double x, y;
    double y_low, y_high; /* an error bar, unless they are equal */
    bool hollow;
    size_t row;      /* from 1: the row of the page's table that describes the point; or 0 */
    const char *tip; /* copied; or NULL */
} CoshPlotPoint;

typedef struct CoshChart CoshChart;

/* The axes' text and ticks must outlive the chart. */
CoshChart *cosh_chart_new(CoshPlotAxis x, CoshPlotAxis y);
void cosh_chart_free(CoshChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshChart, cosh_chart_free)

/* Starts a series, which is drawn over the earlier ones. It is in the legend if it has a name and a point. */
void cosh_chart_series(CoshChart *chart, CoshStyle style, CoshSymbol symbol, const char *name);
void cosh_chart_point(CoshChart *chart, CoshPlotPoint point);

/* Widens the axes to hold this point; either coordinate may be NAN. */
void cosh_chart_include(CoshChart *chart, double x, double y);

/* Dashed lines across the plot, at this x or y, as a series of their own. */
void cosh_chart_vertical(CoshChart *chart, double x, const char *name);
void cosh_chart_horizontal(CoshChart *chart, double y, const char *name);

GString *cosh_chart_draw(const CoshChart *chart);
