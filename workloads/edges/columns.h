/* Which column of an edge list is which: from the `columns` key, the header's names, or a published convention. */
#pragma once

#include "workloads/edges/options.h"

typedef enum {
    COSH_COLUMN_SRC,
    COSH_COLUMN_DST,
    COSH_COLUMN_TIME,
    COSH_COLUMN_START,
    COSH_COLUMN_END,
    COSH_COLUMN_EDGE_TYPE,
    COSH_COLUMN_SRC_TYPE,
    COSH_COLUMN_DST_TYPE,
    COSH_COLUMN_CLOCK, /* the time of day, where `time` holds the date alone */
    COSH_COLUMN_ROLES
} CoshColumnRole;

typedef struct {
    int of[COSH_COLUMN_ROLES];       /* each role's column, or COSH_UNSET */
    const char *src_type, *dst_type; /* types that the file implies, as user and item do; or NULL */
    bool undirected;                 /* the file says that it is */
} CoshColumns;

/* Recognises the header of an edge list. */
extern const CoshHeaderRule cosh_edge_header_rule;

/* Checks the words of a `columns` key, and gives them back in the form that CoshEdgeFile holds. */
char *cosh_columns_parse(const char *text, GError **error);

/* `given` is a result of cosh_columns_parse, or NULL. Also tells the table how wide its rows must be. */
bool cosh_columns_find(CoshTable *table, const char *given, CoshColumns *columns, GError **error);

/* As one would write them in a workload file: "[src, dst, skip, time]". */
char *cosh_columns_format(const CoshColumns *columns, size_t width);
