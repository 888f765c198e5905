/* Reading a CSV file of designs of any length into a bounded number of rows. */
#pragma once

#include "explorer/report/folder.h"

/* An array of at most COSH_MOST_FRONT_ROWS rows as objects, in the file's order, without each workload's own columns.
 * A longer file is thinned evenly over the logarithms of the objectives, so that its sparse parts survive; the designs
 * that the summary names always do. *count is the file's number of rows. One pass. */
json_t *cosh_read_thinned(const CoshFolder *folder, const char *path, uint64_t *count, GError **error);
