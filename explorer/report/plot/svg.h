/* What every plot shares: its frame, colours, symbols and legend. A plot needs no style sheet, so that the same text
 * serves inside the page and as a file of its own. */
#pragma once

#include "explorer/report/markup.h"

#include <jansson.h>
#include <stdbool.h>

#define COSH_PLOT_WIDTH 360.0

/* Okabe and Ito's colours, which the colour-blind can tell apart. A series also has a shape of its own. */
#define COSH_BLUE "#0072b2"
#define COSH_VERMILION "#d55e00"
#define COSH_GREEN "#009e73"
#define COSH_ORANGE "#e69f00"
#define COSH_PURPLE "#cc79a7"
#define COSH_SKY "#56b4e9"
#define COSH_INK "#1c2430"
#define COSH_GREY "#a9b1bc"
#define COSH_SAND "#ecd2a2"
#define COSH_PALE "#e6e9ee"

typedef enum {
    COSH_CIRCLE,
    COSH_SQUARE,
    COSH_TRIANGLE,
    COSH_DIAMOND,
    COSH_NABLA,
    COSH_CROSS,
    COSH_STAR,
    COSH_DASHES,
} CoshShape;

typedef struct {
    const char *colour;
    CoshShape shape;
} CoshSymbol;

/* The symbol of the nth series of a plot; they repeat after 42. */
CoshSymbol cosh_nth_symbol(size_t n);

/* In Helvetica of size 11, roughly. */
double cosh_text_width(const char *text);

/* `tip` shows on hover, and may be NULL. */
void cosh_svg_symbol(GString *svg, CoshSymbol symbol, double x, double y, double radius, bool hollow, const char *tip);

/* Entries flow from the top left corner, in as many lines as they need. Start from zeros. */
typedef struct {
    double x, height;
} CoshLegend;

void cosh_svg_legend_entry(GString *svg, CoshLegend *legend, CoshSymbol symbol, const char *name);

/* Puts the <svg> element around a finished drawing. */
void cosh_svg_wrap(GString *svg, double height, const char *description);

/* Writes an object of SVG texts as NAME.svg files, making the folder if need be. */
bool cosh_write_plots(json_t *plots, const char *folder, GError **error);
