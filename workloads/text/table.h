/* The one reader of tables: edge lists, --points, --measurements, pareto and crosscheck files. It streams, plain or
 * gzip, and copes with separators, quotes, comments, empty rows and titles. */
#pragma once

#include "workloads/text/layout.h"

typedef struct CoshTable CoshTable;

/* Valid until the next row is read. Fields are trimmed, unquoted and NUL-terminated. */
typedef struct {
    uint64_t line;
    size_t count;
    const char *const *fields;
} CoshRow;

/* Opens a table that has a header; "-" is standard input. `expected` is NULL, or a NULL-terminated list of column
 * names, any of which marks the header row. */
CoshTable *cosh_table_open(const char *path, const char *const *expected, GError **error);
void cosh_table_free(CoshTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTable, cosh_table_free)

const CoshRow *cosh_table_header(const CoshTable *table);

/* The index of a column, whatever its letter case and with blanks or hyphens for underscores; -1 if there is none. */
int cosh_table_column(const CoshTable *table, const char *name);

/* The next row, with as many fields as the header. NULL at the end, or on failure with *error set. */
const CoshRow *cosh_table_next(CoshTable *table, GError **error);

/* A field of the current row as a finite number, in the table's own spelling of numbers. */
bool cosh_table_number(const CoshTable *table, size_t column, double *value, GError **error);

/* The same field with a decimal point in place of any decimal comma, or NULL if it is as unclear as 1,234. Text that
 * is no number comes back as it is. Valid until the next call. */
const char *cosh_table_plain(const CoshTable *table, size_t column, GError **error);

/* All put the current row's "FILE:LINE: ", or an earlier line's, before the message and return false. */
bool cosh_table_refuse(const CoshTable *table, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool cosh_table_locate(const CoshTable *table, GError **error);
bool cosh_table_locate_line(const CoshTable *table, uint64_t line, GError **error);

/* What follows is for edge lists, which may have no header and whose ids are any bytes. */

/* Without a header, cosh_table_header is NULL. An empty file is a table of width 0. */
CoshTable *cosh_table_open_with(const char *path, const CoshHeaderRule *rule, CoshMarkedRows marked, GError **error);

size_t cosh_table_width(const CoshTable *table);
char cosh_table_separator(const CoshTable *table);

/* The first comment above the table, with its # or %; NULL if there is none. */
const char *cosh_table_first_comment(const CoshTable *table);

/* From now on a row needs `least` fields and is filled up to `width`. With `more`, it may go on past that. */
void cosh_table_set_width(CoshTable *table, size_t least, size_t width, bool more);
