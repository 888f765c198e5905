/* The one reader of tables: edge lists, --points, --measurements, pareto and crosscheck files. It streams, plain or
 * gzip, and copes with separators, quotes, comments, empty rows and titles. */
#pragma once

#include "model/error.h"

#include <stdint.h>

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

/* Puts the current row's "FILE:LINE: " before the message and returns false. */
bool cosh_table_locate(const CoshTable *table, GError **error);
