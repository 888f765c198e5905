#include "workloads/generator/plan.h"

#include "model/graph/limits.h"

#include <math.h>

#define COSH_MAX_JOINS 2e8

/* How far churn may lie below what growth alone causes, so that a value rounded to three places is taken. */
#define CHURN_SLACK 0.001

/* Sizes form a geometric series from the first snapshot to the last. */
static void fill_sizes(const CoshGenerator *generator, uint32_t count, double *sizes)
{
    double sum = 0;
    for (uint32_t t = 0; t < count; t++) {
        sizes[t] = t ? pow(generator->growth, (double)t / (count - 1)) : 1;
        sum += sizes[t];
    }
    for (uint32_t t = 0; t < count; t++)
        sizes[t] *= (double)generator->vertices * generator->mean_degree * count / sum;
}

/* Over all steps: the edges that could stay, and those that growth alone adds or removes. */
typedef struct {
    double kept, resized;
} Steps;

static Steps sum_steps(const double *sizes, uint32_t count)
{
    Steps steps = {0};
    for (uint32_t t = 1; t < count; t++) {
        steps.kept += fmin(sizes[t - 1], sizes[t]);
        steps.resized += fabs(sizes[t] - sizes[t - 1]);
    }
    return steps;
}

/* Replacing x of the kept edges gives a change rate of (resized + 2x) / (kept + resized + x). This is x / kept. */
static double replaced_share(Steps steps, double churn)
{
    double replaced = (churn * (steps.kept + steps.resized) - steps.resized) / (2 - churn);
    return replaced > 0 ? replaced / steps.kept : 0;
}

static bool check_sizes(const CoshGenerator *generator, const double *sizes, uint32_t count, GError **error)
{
    double total = (double)generator->vertices * generator->mean_degree * count;
    if (total > (double)COSH_MAX_EDGES)
        return cosh_refuse(error, "vertices x mean_degree x snapshots is %.3g edges, over the limit of %.3g; lower one",
                           total, (double)COSH_MAX_EDGES);
    Steps steps = sum_steps(sizes, count);
    double least_churn = count > 1 ? steps.resized / (steps.kept + steps.resized) : 0;
    if (!generator->churn_may_rise && generator->churn < least_churn - CHURN_SLACK)
        return cosh_refuse(error,
                           "churn %g is below the %.3f that growth %g causes by itself over %u snapshots; "
                           "raise churn or bring growth nearer to 1",
                           generator->churn, least_churn, generator->growth, count);
    return true;
}

static bool fill_steps(CoshPlan *plan, const double *sizes, double share, double possible_edges, GError **error)
{
    double before = 0, joins_so_far = 0, owed = 0;
    for (uint32_t t = 0; t < plan->snapshot_count; t++) {
        double kept = fmin(before, sizes[t]);
        owed += share * kept;
        double replaced = fmin(kept, round(fmax(owed, 0)));
        owed -= replaced;
        double joins = sizes[t] - kept + replaced;
        if (before + joins > possible_edges)
            return cosh_refuse(error,
                               "mean_degree and churn need %.0f distinct edges in a step, but the vertices allow "
                               "only %.0f; lower mean_degree or raise vertices",
                               before + joins, possible_edges);
        joins_so_far += joins;
        if (joins_so_far > COSH_MAX_JOINS)
            return cosh_refuse(error,
                               "more than the limit of %.3g edges would join the graph; lower vertices, mean_degree, "
                               "snapshots or churn",
                               COSH_MAX_JOINS);
        plan->steps[t] = (CoshPlanStep){(uint32_t)joins, (uint32_t)(before - kept + replaced)};
        plan->peak_edges = MAX(plan->peak_edges, (uint32_t)sizes[t]);
        before = sizes[t];
    }
    plan->join_count = (uint32_t)joins_so_far;
    return true;
}

CoshPlan *cosh_plan_new(const CoshGenerator *generator, double possible_edges, GError **error)
{
    uint32_t count = generator->snapshots ? (uint32_t)generator->snapshots : COSH_GENERATOR_SNAPSHOTS;
    g_autofree double *sizes = g_new0(double, count);
    fill_sizes(generator, count, sizes);
    if (!check_sizes(generator, sizes, count, error))
        return NULL;
    for (uint32_t t = 0; t < count; t++)
        sizes[t] = fmax(1, round(sizes[t]));

    g_autofree CoshPlan *plan = g_malloc0(sizeof *plan + count * sizeof *plan->steps);
    plan->snapshot_count = count;
    double share = replaced_share(sum_steps(sizes, count), generator->churn);
    return fill_steps(plan, sizes, share, possible_edges, error) ? g_steal_pointer(&plan) : NULL;
}
