#include "explorer/sweep/stages/verify.h"

#include "explorer/sweep/cluster/job.h"
#include "explorer/sweep/stages/picks.h"
#include "explorer/sweep/stages/scan.h"
#include "explorer/sweep/verdict.h"

#include <math.h>

enum { WAVE_TASKS = 32, MAX_RETREATS = 3 };

typedef struct {
    CoshRun *run;
    const CoshAnswer *answer;
} Verification;

static bool simulate_pick(void *context, uint64_t task, G_GNUC_UNUSED int thread, GString *output, GError **error)
{
    const Verification *it = context;
    size_t workloads = it->run->sweep->workload_count;
    return cosh_append_simulation(it->run->study, &it->answer->picks[task / workloads].point, task % workloads, output,
                                  error);
}

static bool keep_brief(void *context, G_GNUC_UNUSED uint64_t task, const GString *output, GError **error)
{
    CoshRun *run = ((Verification *)context)->run;
    g_array_append_vals(run->state.verified, output->str, 1);
    return cosh_run_advance(run, 1, error);
}

static void forecast(void *context)
{
    cosh_run_forecast(((Verification *)context)->run);
}

/* The picks come out the same in every run, so the briefs of an earlier one are theirs. */
static bool simulate_picks(CoshRun *run, CoshAnswer *answer, GError **error)
{
    const GArray *briefs = run->state.verified;
    size_t workloads = run->sweep->workload_count, total = answer->pick_count * workloads;
    cosh_run_begin(run, "simulations", MIN(briefs->len, total), total);
    CoshJob job = {&(Verification){run, answer}, simulate_pick, keep_brief, forecast, .wave_tasks = WAVE_TASKS};
    bool finished = cosh_job_run(&job, run->cluster, briefs->len, total, error);
    for (size_t i = 0; i < MIN(answer->pick_count, briefs->len / workloads); i++) {
        CoshPick *pick = &answer->picks[i];
        pick->simulated = g_renew(CoshResult, pick->simulated, workloads);
        for (size_t w = 0; w < workloads; w++)
            cosh_brief_expand(&g_array_index(briefs, CoshBrief, i * workloads + w), COSH_ENGINE_SIMULATOR,
                              &pick->simulated[w]);
    }
    return finished;
}

static void recall_picks(CoshRun *run, CoshAnswer *answer)
{
    for (CoshPick *pick = answer->picks; pick < answer->picks + answer->pick_count; pick++) {
        uint64_t number = 0;
        cosh_search_number(run->state.search, &pick->point, &number);
        pick->simulated = g_new(CoshResult, run->sweep->workload_count);
        cosh_run_recall(run, number, &pick->point, pick->simulated);
    }
}

static double simulated_score(const CoshSweep *sweep, const CoshPick *pick)
{
    double objectives[COSH_FIGURE_COUNT];
    cosh_objectives_of(sweep, pick->simulated, objectives);
    return cosh_score(objectives, sweep->objective_count);
}

static void recommend(const CoshSweep *sweep, CoshAnswer *answer, const CoshPick *model_pick)
{
    if (!answer->picks->simulated) {
        answer->recommended = answer->picks;
        return;
    }
    for (const CoshPick *pick = answer->picks; pick < answer->picks + answer->pick_count; pick++)
        if (pick->simulated && cosh_is_feasible(sweep, pick->simulated) &&
            (!answer->recommended || simulated_score(sweep, pick) < simulated_score(sweep, answer->recommended)))
            answer->recommended = pick;
    if (!answer->recommended || !model_pick)
        return;
    /* A pick that breaks a constraint as simulated may score better than the recommended design. */
    double loss = simulated_score(sweep, model_pick) - simulated_score(sweep, answer->recommended);
    answer->regret = expm1(MAX(loss, 0) / (double)sweep->objective_count);
}

/* With engine: simulator every point is simulated already, so the regret is against the best of them all. */
static bool judge_model(CoshRun *run, CoshAnswer *answer, GError **error)
{
    g_autoptr(CoshEvaluator) model = cosh_evaluator_new(run->layout, run->state.search, NULL);
    g_autoptr(CoshTally) tally = cosh_tally_new(run->sweep);
    cosh_tally_points(tally, model, 0, run->state.tally->counts.evaluated, NULL);
    if (!cosh_front_settle(tally->front, error))
        return false;
    CoshRows front = cosh_front_rows(tally->front);
    CoshPoint knee = {0};
    if (front.count) {
        const CoshMember *member = cosh_member_at(front, cosh_knee_row(front));
        cosh_search_point(run->state.search, member->number, &knee);
        cosh_pick(run, answer, &knee, COSH_PICK_RIVAL);
    }
    recall_picks(run, answer);
    recommend(run->sweep, answer, front.count ? cosh_answer_find(answer, &run->sweep->space, &knee) : NULL);
    return true;
}

/* Picks up to `count` designs of the front, and with them their rivals unless all is simulated already. */
static bool choose(CoshRun *run, CoshAnswer *answer, size_t count, GError **error)
{
    if (!cosh_front_settle(run->state.tally->front, error))
        return false;
    if (cosh_front_rows(run->state.tally->front).count == 0)
        return true;
    cosh_pick_front(run, answer, MAX(count, 1));
    if (run->sweep->engine == COSH_ENGINE_SIMULATOR)
        return judge_model(run, answer, error);
    if (count == 0)
        recommend(run->sweep, answer, NULL);
    return count == 0 || cosh_pick_rivals(run, answer, count / 2, error);
}

bool cosh_verify(CoshRun *run, CoshAnswer *answer, GError **error)
{
    const CoshSweep *sweep = run->sweep;
    if (!cosh_cluster_agree(run->cluster, choose(run, answer, sweep->verify, error), error))
        return false;
    if (answer->pick_count == 0 || answer->recommended)
        return true;
    bool finished = simulate_picks(run, answer, error);
    /* A pick that fails shows how far the model is off here; the best of the safer ones may fail in its turn. */
    for (size_t round = 0, best = 0; finished && round < MAX_RETREATS && best < answer->pick_count; round++) {
        if (cosh_is_feasible(sweep, answer->picks[best].simulated))
            break;
        size_t next = answer->pick_count;
        cosh_pick_safer(run, answer, best, MAX(sweep->verify / 4, 2));
        finished = simulate_picks(run, answer, error);
        best = next;
    }
    recommend(sweep, answer, answer->picks);
    return finished;
}

bool cosh_answer_so_far(CoshRun *run, CoshAnswer *answer, GError **error)
{
    return choose(run, answer, 0, error);
}
