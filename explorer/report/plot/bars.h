/* Horizontal bar charts as SVG, with each bar's value written at its end. */
#pragma once

#include "explorer/report/plot/svg.h"

#define COSH_MOST_BAR_SERIES 2

typedef struct {
    const char *label;
    double values[COSH_MOST_BAR_SERIES];
} CoshBarGroup;

typedef struct {
    const char *title;
    const char *unit;                         /* as for CoshPlotAxis */
    const char *series[COSH_MOST_BAR_SERIES]; /* their names; the second may be NULL */
    const CoshBarGroup *groups;
    size_t group_count;
} CoshBars;

GString *cosh_bars_draw(const CoshBars *bars);
