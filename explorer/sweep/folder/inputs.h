/* What a sweep was asked, for its summary and for telling it from any other sweep. */
#pragma once

#include "explorer/output/print.h"
#include "explorer/sweep/engine/layout.h"

/* An object with the summary's fields `identity`, `sweep` and `inputs`.
 *
 * The identity covers the resolved sweep, the contents of every other input and the program's version, but no path and
 * no comment in the sweep file: a sweep may be resumed from another folder or after it was moved. */
json_t *cosh_describe_inputs(const CoshTermLayout *layout, GError **error);

/* The value of an axis, typed as in a result. */
json_t *cosh_axis_to_json(const CoshAxis *axis, uint32_t at);
