/* The lines of a text file, plain or gzip, in constant memory. A line ends in LF, CR LF or CR. */
#pragma once

#include "model/error.h"

#include <stdint.h>

typedef struct CoshLines CoshLines;

typedef struct {
    char *text; /* NUL-terminated, without line end or byte-order mark; the caller may write to it */
    size_t length;
    uint64_t number; /* from 1 */
    bool may_quote;  /* false only if there is no quote in it */
} CoshLine;

/* "-" is standard input. */
CoshLines *cosh_lines_open(const char *path, GError **error);
void cosh_lines_free(CoshLines *lines);

/* The file as messages name it. */
const char *cosh_lines_name(const CoshLines *lines);

/* The line is valid until the next call. False at the end, or on failure with *error set. */
bool cosh_lines_next(CoshLines *lines, CoshLine *line, GError **error);
