/* From a line to its fields, trimmed and unquoted. */
#pragma once

#include "workloads/text/limits.h"
#include "workloads/text/lines.h"

#include <csv.h>

/* As a separator: any run of spaces and tabs. */
#define COSH_BLANKS ' '

typedef struct {
    const char **fields; /* with room for COSH_MAX_COLUMNS + 1; a count that high means "too many" */
    size_t count;
    struct csv_parser parser;
    GString *unquoted;
    bool row_ended;
} CoshRowSplitter;

typedef enum { COSH_SPLIT_DONE, COSH_SPLIT_OPEN_QUOTE, COSH_SPLIT_STRAY_QUOTE } CoshSplit;

CoshRowSplitter *cosh_row_splitter_new(void);
void cosh_row_splitter_free(CoshRowSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshRowSplitter, cosh_row_splitter_free)

/* Starts a row. The fields may point into the line, which is written to. */
CoshSplit cosh_split(CoshRowSplitter *splitter, const CoshLine *line, char separator);

/* Goes on with the next line after COSH_SPLIT_OPEN_QUOTE. */
CoshSplit cosh_split_more(CoshRowSplitter *splitter, const CoshLine *line);

/* The number of fields without the empty ones at the end. */
size_t cosh_used_fields(const char *const *fields, size_t count);
