/* Which designs are worth a simulation. All of these need a settled front that is not empty. */
#pragma once

#include "explorer/sweep/answer.h"
#include "explorer/sweep/stages/run.h"

/* The sum of log objectives, which the knee minimises. */
double cosh_score(const double *objectives, size_t count);

/* The objectives of a row, from a result for each workload. */
void cosh_objectives_of(const CoshSweep *sweep, const CoshResult *results, double *objectives);

/* The front's row with the least score, and the one that is best in an objective and then in score. */
size_t cosh_knee_row(CoshRows front);
size_t cosh_extreme_row(CoshRows front, size_t objective);

/* Does nothing for a point that is picked already. */
void cosh_pick(const CoshRun *run, CoshAnswer *answer, const CoshPoint *point, CoshPickRole role);

/* The knee, the extremes, the runners-up to the knee, and designs spread over the rest of the front. */
void cosh_pick_front(CoshRun *run, CoshAnswer *answer, size_t count);

/* Up to `count` designs that are one step from a pick on one axis and only just behind the front: those that a small
 * error of the model would put ahead of it. */
bool cosh_pick_rivals(CoshRun *run, CoshAnswer *answer, size_t count, GError **error);

/* After pick `failed` broke a constraint as simulated: up to `count` of the front's best designs that would meet the
 * constraints even if the model erred on them as it did on that one. */
void cosh_pick_safer(CoshRun *run, CoshAnswer *answer, size_t failed, size_t count);
