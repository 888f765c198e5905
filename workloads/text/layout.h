/* What the first lines of a table say about the rest: its separator, its header and its spelling of numbers. */
#pragma once

#include "workloads/text/head.h"
#include "workloads/text/split.h"

typedef struct {
    bool (*knows)(const char *name, const void *context); /* whether a column may have this name */
    const void *context;
    bool optional; /* the table may have no header */
} CoshHeaderRule;

typedef struct {
    char separator;
    size_t first_line; /* in head->rows: the header, or else the first row; titles lie above it */
    bool has_header;
    bool rows_above_header; /* what lies above the header looks like data and not like a title */
    char **comment_header;  /* column names found in a comment, as SNAP and NumPy write them; the caller's to free */
    size_t width;           /* the usual number of fields, without empty ones at the end */
                            /* Whether 1,234 and 1.234 can be taken for fractions. */
    bool decimal_comma, decimal_point;
} CoshLayout;

CoshLayout cosh_layout_find(const CoshHead *head, const CoshHeaderRule *rule);

/* Whether a field starts as a number or a date does. */
bool cosh_starts_as_number(const char *field);

typedef enum {
    COSH_MARK_NONE,    /* not a number with exactly one such mark */
    COSH_MARK_DECIMAL, /* 12,5 or 0,125 */
    COSH_MARK_UNCLEAR, /* 1,234: a fraction, or a thousand and more */
} CoshMark;

CoshMark cosh_number_mark(const char *field, char mark);
