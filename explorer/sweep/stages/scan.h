/* The first stage: every point is evaluated and tallied. */
#pragma once

#include "explorer/sweep/stages/run.h"

bool cosh_scan(CoshRun *run, GError **error);

/* A search notes its front in the state's history after every so many points. */
uint64_t cosh_milestone_points(const CoshSweep *sweep);

/* Appends the CoshBrief of simulating a point on one workload. */
bool cosh_append_simulation(const CoshStudy *study, const CoshPoint *point, size_t workload, GString *output,
                            GError **error);
