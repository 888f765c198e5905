/* The page under construction, what its sections share, and the sections in their order. */
#pragma once

#include "explorer/report/folder.h"
#include "explorer/report/plot/chart.h"

/* A design that the page names and marks in its plots. */
typedef struct {
    char *name; /* such as "Recommended" or "Fastest, most frugal" */
    json_t *design;
    CoshSymbol symbol;
} CoshNamedDesign;

typedef struct {
    CoshFolder *folder;
    json_t *sweep;   /* of the summary */
    json_t *focus;   /* of the study; NULL when no design is feasible */
    json_t *article; /* NULL when it cannot be built, or is the focus itself */
    /* The focus and the extremes, or the nearest miss; then, up to `marked_count`, the article's design. */
    CoshNamedDesign named[COSH_FIGURE_COUNT + 2];
    size_t named_count, marked_count;
    size_t stride; /* of the front's and the sample's rows, above 1 only if the page would be too large */
    GString *html, *contents;
    json_t *plots; /* name to SVG text */
} CoshPage;

/* Each writes nothing if it has nothing to show. */
void cosh_page_answer(CoshPage *page);
void cosh_page_curves(CoshPage *page);
void cosh_page_front(CoshPage *page);
void cosh_page_advice(CoshPage *page);
void cosh_page_breakdown(CoshPage *page);
void cosh_page_keys(CoshPage *page);
void cosh_page_fallback(CoshPage *page);
void cosh_page_trust(CoshPage *page);
void cosh_page_technology(CoshPage *page);
void cosh_page_constraints(CoshPage *page);
void cosh_page_table(CoshPage *page);
void cosh_page_inputs(CoshPage *page);

/* One sentence each, shared by the answer and their own sections. */
char *cosh_page_accuracy_verdict(CoshPage *page);
char *cosh_page_technology_verdict(CoshPage *page);

/* Plots that the answer shows too: the first of the front, or for a sweep of one design, its area by unit. */
GString *cosh_page_first_front(CoshPage *page);
GString *cosh_page_first_breakdown(CoshPage *page);

static inline bool cosh_page_has_one_design(CoshPage *page)
{
    return page->focus && cosh_field_number(page->folder, page->folder->summary, "points_evaluated") == 1;
}

void cosh_page_name_designs(CoshPage *page);

/* Opens a section and lists it in the contents as `entry`. */
void cosh_page_section(CoshPage *page, const char *id, const char *entry, const char *title);

/* Takes `svg`. `name`, of letters, digits, hyphens and underscores, is that of the plot's own file. */
void cosh_page_figure(CoshPage *page, const char *name, GString *svg, const char *caption);

/* A table that scrolls sideways on a narrow screen. `columns` is NULL-terminated, or NULL if the caller writes the
 * head. */
void cosh_page_open_table(CoshPage *page, const char *const *columns);
void cosh_page_close_table(CoshPage *page);

/* Such as "Latency". */
const char *cosh_figure_title(CoshFigure figure);
CoshPlotAxis cosh_figure_axis(CoshFigure figure);

/* A record's figure with its unit. */
CoshLabel cosh_page_quantity(CoshPage *page, json_t *record, CoshFigure figure);

/* A record's value of a key, as a person would type it. */
char *cosh_page_key_text(CoshPage *page, json_t *record, const char *key);

/* The objectives, the constrained figures, then latency, area, energy and power, each once. Returns how many. */
size_t cosh_page_figures(const CoshPage *page, CoshFigure figures[COSH_FIGURE_COUNT]);

/* A design's figures as the sweep's engine gave them, which is how the front has them. */
json_t *cosh_page_as_swept(CoshPage *page, json_t *design);
bool cosh_page_swept_by_model(CoshPage *page);
