/* The columns that a sweep's three CSV files share. Neither function ends the line. */
#pragma once

#include "explorer/sweep/sweep.h"

/* For a point that has no number. */
#define COSH_UNNUMBERED UINT64_MAX

typedef struct {
    const CoshSweep *sweep;
    GString *fixed_names, *fixed_values; /* of the fixed workload keys, so that --points needs no --set */
    char *rejections[COSH_MAX_CONSTRAINTS];
} CoshSheet;

CoshSheet *cosh_sheet_new(const CoshSweep *sweep);
void cosh_sheet_free(CoshSheet *sheet);

void cosh_sheet_append_header(const CoshSheet *sheet, CoshEngine engine, GString *csv);

/* `results` has one for each workload. */
void cosh_sheet_append_row(const CoshSheet *sheet, uint64_t number, const CoshPoint *point, const CoshResult *results,
                           GString *csv);
