/* What a sweep found. */
#pragma once

#include "explorer/sweep/sweep.h"

/* Why a design was simulated: as a point of the front, or as a near rival behind it. */
typedef enum { COSH_PICK_KNEE, COSH_PICK_EXTREME, COSH_PICK_FRONT, COSH_PICK_RIVAL } CoshPickRole;

typedef struct {
    CoshPoint point;
    CoshPickRole role;
    CoshResult *estimated, *simulated; /* a result for each workload; `simulated` has no details, or is NULL */
} CoshPick;

typedef struct {
    bool partial;    /* the sweep was interrupted */
    CoshPick *picks; /* the knee first, even with verify: 0; none if no design is feasible */
    size_t pick_count;
    /* The simulated pick that meets the constraints with the least sum of log objectives. The knee if nothing was
     * simulated; NULL if no design is feasible, or every simulated one breaks a constraint. */
    const CoshPick *recommended;
    double regret; /* the geometric mean of the objectives of the model's pick over the recommended one's, less 1 */
} CoshAnswer;

void cosh_answer_clear(CoshAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshAnswer, cosh_answer_clear)

/* The pick that is this point, or NULL. */
const CoshPick *cosh_answer_find(const CoshAnswer *answer, const CoshSpace *space, const CoshPoint *point);

/* The model's figure over the simulator's, less 1, for a simulated pick that can be built. */
double cosh_pick_error(const CoshSweep *sweep, const CoshPick *pick, CoshFigure figure);
