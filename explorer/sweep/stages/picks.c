#include "explorer/sweep/stages/picks.h"

#include "explorer/pareto/tree.h"
#include "explorer/sweep/verdict.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double cosh_score(const double *objectives, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += cosh_log_objective(objectives[i]);
    return sum;
}

void cosh_objectives_of(const CoshSweep *sweep, const CoshResult *results, double *objectives)
{
    CoshResult mean = cosh_mean_result(results, sweep->workload_count);
    for (size_t i = 0; i < sweep->objective_count; i++)
        objectives[i] = mean.figures[sweep->objectives[i]];
}

static double row_score(CoshRows front, size_t row)
{
    return cosh_score(cosh_rows_at(front, row), front.dimensions);
}

size_t cosh_knee_row(CoshRows front)
{
    size_t best = 0;
    for (size_t row = 1; row < front.count; row++)
        if (row_score(front, row) < row_score(front, best))
            best = row;
    return best;
}

size_t cosh_extreme_row(CoshRows front, size_t objective)
{
    size_t best = 0;
    for (size_t row = 1; row < front.count; row++) {
        double value = cosh_rows_at(front, row)[objective], least = cosh_rows_at(front, best)[objective];
        if (value < least || (value == least && row_score(front, row) < row_score(front, best)))
            best = row;
    }
    return best;
}

void cosh_pick(const CoshRun *run, CoshAnswer *answer, const CoshPoint *point, CoshPickRole role)
{
    if (cosh_answer_find(answer, &run->sweep->space, point))
        return;
    answer->picks = g_renew(CoshPick, answer->picks, answer->pick_count + 1);
    CoshPick *pick = &answer->picks[answer->pick_count++];
    *pick = (CoshPick){*point, role, .estimated = g_new(CoshResult, run->sweep->workload_count)};
    cosh_study_estimate(run->study, point, pick->estimated);
}

static CoshPoint point_of_row(const CoshRun *run, size_t row)
{
    const CoshMember *member = cosh_member_at(cosh_front_rows(run->state.tally->front), row);
    CoshPoint point = {0};
    cosh_search_point(run->state.search, member->number, &point);
    return point;
}

static size_t *rows_by_score(CoshRows front)
{
    g_autofree double *scores = g_new(double, front.count);
    for (size_t row = 0; row < front.count; row++)
        scores[row] = row_score(front, row);
    size_t *order = g_new(size_t, front.count);
    gsl_sort_index(order, scores, 1, front.count);
    return order;
}

/* The largest ratio between two designs' objectives, either way. */
static double distance(const double *a, const double *b, size_t count)
{
    double most = 1;
    for (size_t i = 0; i < count; i++)
        most = MAX(most, (MAX(a[i], b[i]) + DBL_MIN) / (MIN(a[i], b[i]) + DBL_MIN));
    return most;
}

/* The front, with each row's distance to the nearest pick. */
typedef struct {
    CoshRun *run;
    CoshAnswer *answer;
    CoshRows front;
    size_t wanted;
    double *gaps;
} Picker;

static void pick_row(Picker *picker, size_t row, CoshPickRole role)
{
    if (picker->answer->pick_count == picker->wanted)
        return;
    CoshPoint point = point_of_row(picker->run, row);
    cosh_pick(picker->run, picker->answer, &point, role);
    CoshRows front = picker->front;
    for (size_t other = 0; other < front.count; other++) {
        double gap = distance(cosh_rows_at(front, other), cosh_rows_at(front, row), front.dimensions);
        picker->gaps[other] = MIN(picker->gaps[other], gap);
    }
    picker->gaps[row] = 0;
}

void cosh_pick_front(CoshRun *run, CoshAnswer *answer, size_t count)
{
    CoshRows front = cosh_front_rows(run->state.tally->front);
    g_autofree size_t *by_score = rows_by_score(front);
    g_autofree double *gaps = g_new(double, front.count);
    for (size_t row = 0; row < front.count; row++)
        gaps[row] = INFINITY;
    Picker picker = {run, answer, front, MIN(count, front.count), gaps};
    pick_row(&picker, cosh_knee_row(front), COSH_PICK_KNEE);
    for (size_t objective = 0; objective < front.dimensions; objective++)
        pick_row(&picker, cosh_extreme_row(front, objective), COSH_PICK_EXTREME);
    for (size_t place = 1; place <= count / 4 && place < front.count; place++)
        pick_row(&picker, by_score[place], COSH_PICK_FRONT);
    while (answer->pick_count < picker.wanted)
        pick_row(&picker, gsl_stats_max_index(gaps, 1, front.count), COSH_PICK_FRONT);
}

/* Adds the nearest dominated neighbour of a pick that is not picked yet, if there is one. */
static void pick_rival_of(const CoshRun *run, CoshAnswer *answer, const CoshTree *front, size_t pick)
{
    const CoshSweep *sweep = run->sweep;
    const CoshPoint centre = answer->picks[pick].point;
    double own[COSH_FIGURE_COUNT], other[COSH_FIGURE_COUNT], least = INFINITY;
    cosh_objectives_of(sweep, answer->picks[pick].estimated, own);
    g_autofree CoshResult *results = g_new(CoshResult, sweep->workload_count);
    CoshPoint nearest = centre;
    for (size_t i = sweep->space.workload_axis_count; i < sweep->space.axis_count; i++) {
        const CoshAxis *axis = &sweep->space.axes[i];
        uint32_t reach = cosh_axis_is_ordered(axis) ? 1 : axis->count;
        CoshPoint point = centre;
        for (point.at[i] -= MIN(reach, centre.at[i]); point.at[i] < MIN(centre.at[i] + reach + 1, axis->count);
             point.at[i]++) {
            cosh_study_estimate(run->study, &point, results);
            if (!cosh_is_feasible(sweep, results) || cosh_answer_find(answer, &sweep->space, &point))
                continue;
            cosh_objectives_of(sweep, results, other);
            double gap = distance(own, other, sweep->objective_count);
            if (gap < least && cosh_tree_dominates(front, other)) {
                least = gap;
                nearest = point;
            }
        }
    }
    cosh_pick(run, answer, &nearest, COSH_PICK_RIVAL);
}

bool cosh_pick_rivals(CoshRun *run, CoshAnswer *answer, size_t count, GError **error)
{
    g_autoptr(CoshTree) front = cosh_tree_new(cosh_front_rows(run->state.tally->front), error);
    size_t on_front = answer->pick_count;
    /* Every other turn is the knee's, as the recommendation is likeliest to be found there. */
    for (size_t turn = 0; front && turn < count; turn++)
        pick_rival_of(run, answer, front, turn % 2 ? (turn / 2 + 1) % on_front : 0);
    return front != NULL;
}

void cosh_pick_safer(CoshRun *run, CoshAnswer *answer, size_t failed, size_t count)
{
    const CoshSweep *sweep = run->sweep;
    CoshRows front = cosh_front_rows(run->state.tally->front);
    g_autofree size_t *by_score = rows_by_score(front);
    g_autofree CoshResult *results = g_new(CoshResult, sweep->workload_count);
    for (size_t i = 0, wanted = answer->pick_count + count; i < front.count && answer->pick_count < wanted; i++) {
        const CoshPick *known = &answer->picks[failed];
        CoshPoint point = point_of_row(run, by_score[i]);
        cosh_study_estimate(run->study, &point, results);
        for (size_t w = 0; w < sweep->workload_count; w++)
            for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
                if (cosh_engine_gives(COSH_ENGINE_SIMULATOR, figure) && known->estimated[w].figures[figure] > 0)
                    results[w].figures[figure] *=
                        known->simulated[w].figures[figure] / known->estimated[w].figures[figure];
        if (cosh_is_feasible(sweep, results))
            cosh_pick(run, answer, &point, COSH_PICK_FRONT);
    }
}
