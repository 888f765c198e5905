#include "explorer/sweep/answer.h"

#include "explorer/sweep/verdict.h"

void cosh_answer_clear(CoshAnswer *answer)
{
    for (size_t i = 0; i < answer->pick_count; i++) {
        g_free(answer->picks[i].estimated);
        g_free(answer->picks[i].simulated);
    }
    g_free(answer->picks);
    *answer = (CoshAnswer){0};
}

const CoshPick *cosh_answer_find(const CoshAnswer *answer, const CoshSpace *space, const CoshPoint *point)
{
    for (size_t i = 0; i < answer->pick_count; i++)
        if (memcmp(answer->picks[i].point.at, point->at, space->axis_count * sizeof *point->at) == 0)
            return &answer->picks[i];
    return NULL;
}

double cosh_pick_error(const CoshSweep *sweep, const CoshPick *pick, CoshFigure figure)
{
    return cosh_mean_result(pick->estimated, sweep->workload_count).figures[figure] /
               cosh_mean_result(pick->simulated, sweep->workload_count).figures[figure] -
           1;
}
