/* Independent tasks on all cores, under a progress bar. */
#pragma once

#include "model/error.h"

typedef bool CoshTaskFunction(void *context, size_t index, GError **error);

/* Runs the tasks from 0 to count - 1, which the bar calls `what`. Once one fails no later one starts, and the error is
 * that of the first to fail in their order, however many threads there are. */
bool cosh_run_in_parallel(const char *what, size_t count, CoshTaskFunction *task, void *context, GError **error);
