/* What `cosh sweep` prints at its end. */
#pragma once

#include "explorer/output/print.h"
#include "explorer/sweep/sweep.h"

/* Text gives the recommendation in a few lines, JSON the whole summary, and CSV the recommended design's row. */
void cosh_print_outline(const CoshSweep *sweep, json_t *summary, const char *report_path, CoshFormat format);
