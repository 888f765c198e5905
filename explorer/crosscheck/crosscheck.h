/* Running a component model on every row of a table. */
#pragma once

#include "explorer/crosscheck/component.h"
#include "explorer/output/print.h"

/* The table's rows, each with model_<output>, and with <output>_error where it has a reference value. */
json_t *cosh_crosscheck_rows(const CoshComponent *component, const CoshTechnology *technology, const char *path,
                             GError **error);

/* A row of error statistics for each output that has reference values. */
json_t *cosh_crosscheck_summary(const CoshComponent *component, json_t *rows);
