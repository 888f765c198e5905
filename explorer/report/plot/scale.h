/* One axis of a plot: from data to pixels, with round ticks. */
#pragma once

#include "explorer/output/quantity.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double value;
    CoshLabel label;
} CoshTick;

typedef struct {
    const char *title;
    const char *unit; /* as in the table of figures; the scale picks its multiple. "%" shows shares as percentages */
    bool linear;      /* otherwise logarithmic when the data are positive and have ticks or span a factor of 8 */
    GArray *ticks;    /* of CoshTick, in place of round numbers; or NULL */
} CoshPlotAxis;

typedef struct {
    bool logarithmic;
    double low, high; /* the ends, as logarithms if the scale is */
    GArray *ticks;    /* of CoshTick, ascending */
    char *title;      /* with the unit */
} CoshScale;

/* A scale that holds `least` to `most` with a margin. */
CoshScale cosh_scale_fit(const CoshPlotAxis *axis, double least, double most);
void cosh_scale_clear(CoshScale *scale);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshScale, cosh_scale_clear)

/* From 0 at the low end to 1 at the high end. */
double cosh_scale_position(const CoshScale *scale, double value);
