/* Designs and results as CSV fields, without the cost of a JSON object: for files of many rows. Each function appends
 * its fields with commas between them and none at either end. */
#pragma once

#include "model/design/design.h"
#include "model/design/result.h"

#include <glib.h>

void cosh_row_append_design_header(GString *csv);
void cosh_row_append_design(GString *csv, const CoshDesign *design);

/* feasible, reason, mode, bottleneck, the figures that the engine gives, and for the model extrapolated. */
void cosh_row_append_result_header(GString *csv, CoshEngine engine);

/* Only the mode, the bottleneck and the figures of those fields. */
void cosh_row_append_figures(GString *csv, const CoshResult *result);

/* `rejection` is NULL, or the constraint that a design broke: it is then infeasible, and keeps its figures. */
void cosh_row_append_result(GString *csv, const CoshResult *result, const char *rejection);
