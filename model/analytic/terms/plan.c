#include "model/analytic/terms/plan.h"

#include "model/analytic/terms/terms.h"

static CoshPlanPart part_of(const CoshHistogram *histogram, double share)
{
    return (CoshPlanPart){{histogram, histogram}, {share, 0}};
}

static CoshPlanPart part_between(const CoshHistogram *from, const CoshHistogram *to, double share)
{
    return (CoshPlanPart){{from, to}, {1 - share, share}};
}

/* The threshold cuts one band of targets, whose visits are shared out as its partials are. */
static void fall_back_by_vertex(const CoshProfile *profile, uint32_t first_fallen, CoshPlan *plan)
{
    uint32_t band = cosh_rate_band(first_fallen);
    const CoshRateWork *before = profile->target_rates.before, *cut = &before[first_fallen];
    const CoshRateWork *start = &before[band ? (band - 1) * COSH_BAND_STEPS + 1 : 0];
    const CoshRateWork *end = &before[band * COSH_BAND_STEPS + 1];
    plan->buffered =
        part_between(&profile->kept[band], &profile->kept[band + 1],
                     per(cut->flag_partials - start->flag_partials, end->flag_partials - start->flag_partials));
    plan->direct = part_between(
        &profile->fallen[band], &profile->fallen[band + 1],
        per(cut->snapshot_partials - start->snapshot_partials, end->snapshot_partials - start->snapshot_partials));
}

static CoshPlan plan_flag(const CoshProfile *profile, const CoshDesign *design)
{
    bool by_vertex = design->fallback_scope == COSH_FALLBACK_VERTEX;
    const CoshRates *rates = by_vertex ? &profile->target_rates : &profile->window_rates;
    uint32_t first_fallen =
        cosh_rates_first_fallen(rates, design->fallback_scope == COSH_FALLBACK_OFF ? 1 : design->fallback_threshold);
    const CoshRateWork *kept = &rates->before[first_fallen], *all = &rates->before[COSH_RATE_STEPS + 1];
    double fallen_partials = all->snapshot_partials - kept->snapshot_partials;
    CoshPlan plan = {
        .mode = fallen_partials == 0       ? COSH_MODE_FLAG
                : kept->flag_partials == 0 ? COSH_MODE_SNAPSHOT
                                           : COSH_MODE_MIXED,
        .order = by_vertex || kept->flag_partials >= fallen_partials ? COSH_DATAFLOW_FLAG : COSH_DATAFLOW_SNAPSHOT,
        .partials = kept->flag_partials + fallen_partials,
        .fresh_share = per(all->saved_results - kept->saved_results, all->saved_results),
        .buffered = part_of(&profile->streams[COSH_DATAFLOW_FLAG].visits, per(kept->flag_partials, all->flag_partials)),
        .direct =
            part_of(&profile->streams[COSH_DATAFLOW_SNAPSHOT].visits, per(fallen_partials, all->snapshot_partials)),
    };
    if (by_vertex && fallen_partials > 0)
        fall_back_by_vertex(profile, first_fallen, &plan);
    return plan;
}

CoshPlan cosh_plan(const CoshModel *model, const CoshDesign *design)
{
    if (design->dataflow == COSH_DATAFLOW_FLAG)
        return plan_flag(model->profile, design);
    const CoshStream *stream = &model->profile->streams[design->dataflow];
    bool race = design->dataflow == COSH_DATAFLOW_RACE;
    return (CoshPlan){.mode = race ? COSH_MODE_RACE : COSH_MODE_SNAPSHOT,
                      .order = design->dataflow,
                      .partials = stream->partials,
                      .fresh_share = !race,
                      .buffered = part_of(&stream->visits, 0),
                      .direct = part_of(&stream->visits, 1)};
}

void cosh_policy_term(const CoshTermInput *input, CoshSlots *slots)
{
    slots->policy.mode = input->plan->mode;
    slots->policy.partials = input->plan->partials;
}
