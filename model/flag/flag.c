#include "model/flag/flag.h"

#include "model/flag/guard.h"
#include "model/flag/inference.h"
#include "model/flag/vector.h"

#include <string.h>

typedef struct {
    CoshVersions *versions;
    CoshNeighbourhood *neighbourhood;
    CoshInference *inference;
    size_t width, heads;
    bool guarded;
    CoshFlagRun run;

    /* Of the group being gathered. */
    uint64_t partial_count;
    float *values; /* by partial */
    float *sum;
    CoshGuard *guards;
} Flag;

static void flag_clear(Flag *flag)
{
    cosh_inference_free(flag->inference);
    cosh_neighbourhood_free(flag->neighbourhood);
    cosh_versions_free(flag->versions);
    g_free(flag->values);
    g_free(flag->sum);
    g_free(flag->guards);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flag, flag_clear)

/* Adds or subtracts the partials that are present in snapshot `now` and not in `before`; either may be no snapshot. */
static void apply_delta(Flag *flag, CoshSnapshotMask now, CoshSnapshotMask before, float sign)
{
    for (uint64_t i = 0; i < flag->partial_count; i++) {
        CoshSnapshotMask present = flag->neighbourhood->partials[i].present;
        if (!(present & now) || (present & before))
            continue;
        const float *values = flag->values + i * flag->width, *thetas = values + flag->width - flag->heads;
        cosh_add_scaled(flag->sum, sign, values, flag->width);
        for (size_t head = 0; head < flag->heads; head++)
            cosh_guard_add(&flag->guards[head], sign * thetas[head]);
    }
}

static void sum_afresh(Flag *flag, CoshSnapshotMask now)
{
    memset(flag->sum, 0, flag->width * sizeof *flag->sum);
    memset(flag->guards, 0, flag->heads * sizeof *flag->guards);
    apply_delta(flag, now, 0, 1);
}

static bool guard_trips(const Flag *flag)
{
    for (size_t head = 0; head < flag->heads; head++)
        if (cosh_guard_trips(&flag->guards[head]))
            return true;
    return false;
}

static void run_group(Flag *flag, uint32_t target, const CoshGroup *group)
{
    CoshPartial *partials = flag->neighbourhood->partials;
    flag->partial_count = cosh_group_partials(flag->neighbourhood, group, flag->versions->snapshots, partials);
    for (uint64_t i = 0; i < flag->partial_count; i++)
        cosh_inference_partial(flag->inference, &partials[i], flag->values + i * flag->width);
    flag->run.partials += flag->partial_count;

    for (CoshSnapshotMask left = cosh_group_results(group, true); left; left &= left - 1) {
        CoshSnapshotMask now = left & -left, before = now >> 1;
        if (group->live & before) {
            apply_delta(flag, before, now, -1);
            apply_delta(flag, now, before, 1);
            if (flag->guarded && guard_trips(flag)) {
                sum_afresh(flag, now);
                flag->run.check.resums++;
            }
        } else {
            sum_afresh(flag, now);
        }
        cosh_inference_store(flag->inference, target, group->id, cosh_mask_first(now), flag->sum);
        flag->run.gathers++;
    }
}

static bool run_layer(Flag *flag, GError **error)
{
    const CoshVersions *versions = flag->versions;
    if (!cosh_inference_begin_layer(flag->inference, error))
        return false;
    for (uint32_t target = 0; target < versions->window->target_count; target++) {
        cosh_neighbourhood_load(flag->neighbourhood, target);
        for (uint32_t group = 0; group < flag->neighbourhood->group_count; group++)
            run_group(flag, target, &flag->neighbourhood->groups[group]);
    }
    return cosh_inference_end_layer(flag->inference, error);
}

bool cosh_flag_run(const CoshWorkload *workload, bool guarded, CoshFlagRun *run, GError **error)
{
    g_auto(Flag) flag = {
        .width = cosh_partial_width(&workload->network), .heads = (size_t)workload->network.heads, .guarded = guarded};
    flag.sum = g_new(float, flag.width);
    flag.guards = g_new0(CoshGuard, flag.heads);
    if (!(flag.versions = cosh_versions_new(workload, error)) ||
        !(flag.inference = cosh_inference_new(flag.versions, error)) ||
        !(flag.neighbourhood = cosh_neighbourhood_new(flag.versions, error)) ||
        !(flag.values = cosh_try_array(workload->most_edges, flag.width * sizeof(float), error)))
        return false;
    while (cosh_versions_advance(flag.versions))
        if (!run_layer(&flag, error))
            return false;
    *run = flag.run;
    run->check = cosh_inference_verdict(flag.inference);
    run->check.resums = flag.run.check.resums;
    return true;
}
