/* The second stage: points.csv. Its rows are evaluated again, in order, which costs less than formatting them and
 * leaves the first stage free to walk the grid in whatever order is fastest. */
#pragma once

#include "explorer/sweep/stages/run.h"

/* On the root, before any stage: opens the file, and fails if the disk cannot hold it. */
bool cosh_sample_prepare(CoshRun *run, GError **error);

bool cosh_sample_write(CoshRun *run, GError **error);
