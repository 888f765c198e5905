/* What the report finds out around a sweep's answer, with the analytical model, whatever the sweep's engine. */
#pragma once

#include "explorer/output/print.h"
#include "explorer/sweep/answer.h"
#include "explorer/sweep/study.h"

/* The same, summed up. */
typedef struct {
    CoshResult mean;
    bool feasible;
    double excess; /* the share by which its worst constraint is broken; 0 if none is */
} CoshProbe;

CoshProbe cosh_probe(const CoshSweep *sweep, const CoshCase *cases, const CoshDesign *design);
CoshProbe cosh_probe_point(const CoshStudy *study, const CoshPoint *point);

/* At most COSH_MOST_POSITIONS positions spread along an axis, `wanted` among them, by ascending value. */
#define COSH_MOST_POSITIONS 49
size_t cosh_axis_positions(const CoshAxis *axis, uint32_t wanted, uint32_t positions[COSH_MOST_POSITIONS]);

/* Each axis in turn, with the others as at `focus`. */
json_t *cosh_find_sensitivity(const CoshStudy *study, const CoshPoint *focus);

/* The whole of a small sweep as curves along its longest axis; JSON null if there would be too many, or only one. */
json_t *cosh_find_curves(const CoshStudy *study);

/* Latency against fallback_threshold for each scope, and without FLAG or its fallback. */
json_t *cosh_find_fallback(const CoshStudy *study, const CoshPoint *focus);

/* The focus under the sweep's technology and the low and high files, beside the best design found under each. */
json_t *cosh_find_robustness(const CoshStudy *study, const CoshAnswer *answer, const CoshPoint *focus, GError **error);

/* Area, energy and time by unit and by stage, from a result for each workload. */
json_t *cosh_find_breakdown(const CoshResult *results, size_t count);
