/* The guard's S is followed a snapshot at a time, as if k moved in equal steps within each. */
#include "model/analytic/profile/resums.h"

#include "model/flag/guard.h"
#include "model/flag/score.h"

#include <string.h>

typedef struct {
    double count, weight;
} Partials;

typedef struct {
    Partials leaving, joining, for_good; /* the last join the add-only sum, and are among the joining too */
} Step;

/* The sum of k^2 over `steps` equal steps. */
static double squares_along(double from, double to, double steps)
{
    return steps > 0 ? steps * (from * from + from * to + to * to) / 3 + (to * to - from * from) / 2 : 0;
}

static void add(Partials *partials, double weight)
{
    partials->count++;
    partials->weight += weight;
}

static void count_steps(const CoshNeighbourhood *target, uint64_t count, Step *steps)
{
    float spread = (float)target->versions->workload->network.attention_spread;
    CoshSnapshotMask window = target->versions->snapshots;
    for (const CoshPartial *partial = target->partials; partial < target->partials + count; partial++) {
        float dst_score = cosh_seeded_dst_score(target->vertex, partial->dst_vector, partial->relation, 0);
        double weight = cosh_seeded_weight(spread, dst_score, partial->src, partial->src_vector, partial->relation, 0);
        for (CoshSnapshotMask left = cosh_mask_steps(partial->present, window); left; left &= left - 1) {
            uint32_t t = cosh_mask_first(left);
            add(partial->present >> t & 1 ? &steps[t].joining : &steps[t].leaving, weight);
            if (cosh_mask_stays(partial->present, t, window))
                add(&steps[t].for_good, weight);
        }
    }
}

double cosh_resum_gathers(const CoshNeighbourhood *target, uint64_t count)
{
    uint32_t snapshots = target->versions->window->snapshot_count;
    Step steps[COSH_MAX_WINDOW];
    memset(steps, 0, snapshots * sizeof *steps);
    count_steps(target, count, steps);

    Partials present = {0}, add_only = {0};
    double squares = 0, gathers = 0;
    for (const Step *step = steps; step < steps + snapshots; step++) {
        double staying = present.weight - step->leaving.weight;
        squares += squares_along(present.weight, staying, step->leaving.count);
        if (present.count == step->leaving.count)
            squares = staying = 0;
        bool subtracted = squares > 0 && step->leaving.count > 0;
        present = (Partials){present.count - step->leaving.count + step->joining.count, staying + step->joining.weight};
        add_only = (Partials){add_only.count + step->for_good.count, add_only.weight + step->for_good.weight};
        squares += squares_along(staying, present.weight, step->joining.count);
        if (subtracted && cosh_guard_trips(&(CoshGuard){(float)present.weight, (float)squares})) {
            gathers += present.count - add_only.count;
            squares = squares_along(add_only.weight, present.weight, present.count - add_only.count);
        }
    }
    return gathers;
}
