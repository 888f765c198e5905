/* --measurements: an architect's own synthesis figures rescale the technology constants. */
#pragma once

#include "explorer/output/print.h"
#include "model/design/design.h"
#include "model/tech/technology.h"

/* Rescales the constants in place, or leaves them on failure. Keys that a row leaves out are those of `base`.
 * The report, for cosh_print_record, has the tables "errors", "fitted" and "undetermined". */
json_t *cosh_measurements_apply(CoshTechnology *technology, const char *path, const CoshDesign *base, GError **error);
