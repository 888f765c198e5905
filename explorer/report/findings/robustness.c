/* Whether the answer survives other technology constants. */
#include "explorer/report/findings/findings.h"

#include "explorer/sweep/stages/summary.h"
#include "explorer/sweep/verdict.h"
#include "explorer/technology/load.h"

#include <math.h>

#define MOST_STARTS 4
#define MOST_ROUNDS 8

typedef struct {
    const CoshSweep *sweep;
    const CoshCase *cases; /* the focus's, under one technology */
} Scenario;

typedef struct {
    CoshPoint point;
    double excess, cost; /* compared in this order; the cost is the geometric mean of the objectives */
} Candidate;

static Candidate judge(const Scenario *scenario, const CoshPoint *point)
{
    const CoshSweep *sweep = scenario->sweep;
    CoshDesign design = cosh_sweep_design(sweep, point);
    CoshProbe probe = cosh_probe(sweep, scenario->cases, &design);
    if (probe.mean.reason)
        return (Candidate){*point, INFINITY, INFINITY};
    double objectives[COSH_FIGURE_COUNT];
    for (size_t i = 0; i < sweep->objective_count; i++)
        objectives[i] = probe.mean.figures[sweep->objectives[i]];
    return (Candidate){*point, probe.excess, cosh_geometric_mean(objectives, sweep->objective_count)};
}

static bool improve(Candidate *best, const Candidate *other)
{
    bool better = other->excess != best->excess ? other->excess < best->excess : other->cost < best->cost;
    if (better)
        *best = *other;
    return better;
}

/* Moves along one design axis at a time until none has a better value. */
static Candidate descend(const Scenario *scenario, const CoshPoint *start)
{
    const CoshSpace *space = &scenario->sweep->space;
    Candidate best = judge(scenario, start);
    bool moved = true;
    for (int round = 0; moved && round < MOST_ROUNDS; round++) {
        moved = false;
        for (size_t a = space->workload_axis_count; a < space->axis_count; a++) {
            uint32_t positions[COSH_MOST_POSITIONS];
            CoshPoint point = best.point;
            size_t count = cosh_axis_positions(&space->axes[a], point.at[a], positions);
            for (size_t i = 0; i < count; i++) {
                point.at[a] = positions[i];
                Candidate next = judge(scenario, &point);
                moved |= improve(&best, &next);
            }
        }
    }
    return best;
}

static json_t *differences(const CoshSpace *space, const CoshPoint *from, const CoshPoint *to)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t a = space->workload_axis_count; a < space->axis_count; a++) {
        g_autofree char *text = cosh_axis_text(&space->axes[a], to->at[a]);
        if (from->at[a] != to->at[a])
            g_string_append_printf(list, "%s%s=%s", list->len ? " " : "", space->axes[a].key->name, text);
    }
    return json_string(list->str);
}

/* `loss` is null when the focus is not feasible; `rival_feasible` then says whether anything found is. */
static json_t *assess(const Scenario *scenario, const CoshAnswer *answer, const CoshPoint *focus)
{
    Candidate own = judge(scenario, focus), best = descend(scenario, focus);
    for (size_t i = 0; i < MIN(answer->pick_count, MOST_STARTS); i++) {
        Candidate other = descend(scenario, &answer->picks[i].point);
        improve(&best, &other);
    }
    CoshDesign design = cosh_sweep_design(scenario->sweep, focus);
    CoshResult results[COSH_MAX_WORKLOADS];
    cosh_estimate_each(scenario->sweep, scenario->cases, &design, results);
    json_t *row = json_pack(
        "{so so sb}", "loss", own.excess > 0 ? json_null() : json_real(best.cost > 0 ? own.cost / best.cost - 1 : 0),
        "rival", differences(&scenario->sweep->space, focus, &best.point), "rival_feasible", best.excess == 0);
    json_object_update_new(row, cosh_result_fields(scenario->sweep, results));
    return row;
}

static json_t *assess_under(const CoshStudy *study, const CoshAnswer *answer, const CoshPoint *focus,
                            const CoshTechnology *technology)
{
    CoshCase cases[COSH_MAX_WORKLOADS];
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)cosh_model_free);
    for (size_t w = 0; w < study->sweep->workload_count; w++) {
        cases[w] = cosh_study_cases(study, focus)[w];
        cases[w].model = cosh_model_repriced(cases[w].model, technology);
        g_ptr_array_add(models, cases[w].model);
    }
    return assess(&(Scenario){study->sweep, cases}, answer, focus);
}

json_t *cosh_find_robustness(const CoshStudy *study, const CoshAnswer *answer, const CoshPoint *focus, GError **error)
{
    g_autoptr(CoshTechnology) low = cosh_technology_copy(study->technology);
    g_autoptr(CoshTechnology) high = cosh_technology_copy(study->technology);
    if (!cosh_technology_apply(low, "low", error) || !cosh_technology_apply(high, "high", error))
        return NULL;
    return json_pack("{so so so}", "low", assess_under(study, answer, focus, low), "swept",
                     assess_under(study, answer, focus, study->technology), "high",
                     assess_under(study, answer, focus, high));
}
