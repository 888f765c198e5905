/* summary.json, as docs/sweep-folder.md describes it. */
#pragma once

#include "explorer/sweep/answer.h"
#include "explorer/sweep/stages/run.h"

/* On the root, once the front is settled. */
json_t *cosh_summarise(CoshRun *run, const CoshAnswer *answer, GError **error);

/* The result fields of a design, from its result on each workload; a broken constraint makes it infeasible. */
json_t *cosh_result_fields(const CoshSweep *sweep, const CoshResult *results);
