/* FLAG as a plain algorithm, with no hardware: filter, load, aggregate and gather, a target at a time. */
#pragma once

#include "model/design/result.h"
#include "model/graph/workload.h"

typedef struct {
    CoshCheckResult check;
    uint64_t partials;
    uint64_t gathers; /* results that were summed and divided; check.resums of them afresh */
} CoshFlagRun;

/* Runs the whole workload in FP32 and compares it with the reference. Turning `guarded` off shows what the guard is
 * for. */
bool cosh_flag_run(const CoshWorkload *workload, bool guarded, CoshFlagRun *run, GError **error);
