#include "model/analytic/terms/tiling.h"

#include "model/analytic/terms/packing.h"

#define SIZE_SPREAD 0.12      /* a count that is known only on average lies within this share of it */
#define ONE_PHASE_SPREAD 0.01 /* the same for the tiles of a single phase, whose size is known */
#define LEAST_SPREAD 0.02     /* of a tile's rows, unless one limit on rows ends every tile */

double cosh_tile_words(const CoshDesign *design)
{
    return larger(whole_part((double)design->agg_buffer_bytes / (COSH_TILE_SLOTS * COSH_WORD_BYTES)), 1);
}

/* Rows that fill `tiles`, give or take the share `spread`. */
static CoshTiling cut(double tiles, double spread)
{
    double count = mean_ceil(tiles * (1 - spread), tiles * (1 + spread));
    return (CoshTiling){count, smaller(1 / tiles, 1), larger(1 - (count - 1) / tiles, 0.01 * smaller(1 / tiles, 1))};
}

CoshTiling cosh_tile_projection(const CoshTermInput *input, const CoshProjectionProfile *projection,
                                const CoshRowSets *sets)
{
    double row_words = (double)cosh_buffer_words(projection->input_dim) + input->model->vector_words;
    double fitting_rows = larger(whole_part(cosh_tile_words(input->design) / row_words), 1);
    double tile_rows = smaller(fitting_rows, sets->row_limit / sets->sets);
    return cut(sets->rows / sets->sets / tile_rows, SIZE_SPREAD * (1 - 1 / sets->sets));
}

/* Gives the vectors that spill from the targets that do not fit a tile by themselves. */
static double pack_targets(CoshPacking *packing, const CoshPassWork *work, double weight, double fitting)
{
    double spilled = 0;
    for (uint32_t size = 1; weight > 0 && size < COSH_SIZE_CLASSES; size++) {
        if (work->targets[size] == 0)
            continue;
        double held = work->held_vectors[size] / work->targets[size], reach = cosh_size_class_reach(size, held);
        double oversize =
            cosh_packing_add(packing, weight * work->targets[size], (held - reach) / fitting, (held + reach) / fitting);
        spilled += oversize * ((larger(held - reach, fitting) + held + reach) / 2 - fitting);
    }
    return spilled;
}

static double planned(const CoshPlan *plan, uint64_t reused, uint64_t fresh)
{
    return mix((double)reused, (double)fresh, plan->fresh_share);
}

/* Tiles differ by the last target that they take, which gives `granularity`, and by the mix of their targets. The limit
 * on rows fixes the semantic product alone, and the temporal one varies with the targets' groups. A full buffer fixes
 * a sum in which both count, so each varies less, but also with how many of the targets' rows are reused. */
static void spread_rows(CoshPass *pass, const CoshCoefficients *fit, double granularity, bool row_limited)
{
    double sums = pass->product_rows[COSH_STEP_TEMPORAL];
    double several_groups = excess(1, per(sums, pass->loaded));
    double reused = sums > 0 ? excess(1, per(sums, pass->stored)) : 0;
    double mixing = row_limited ? 0 : fit->tile_mixing * (several_groups + reused);
    double grouping = row_limited ? fit->tile_spread * several_groups : 0;
    pass->spread[COSH_STEP_SEMANTIC] = smaller(granularity + mixing, 0.9);
    pass->spread[COSH_STEP_TEMPORAL] = smaller(granularity + mixing + grouping, 0.9);
}

CoshPass cosh_tile_pass(const CoshTermInput *input, const CoshPassProfile *profile)
{
    const CoshPlan *plan = input->plan;
    const CoshDenseWork *reused = &profile->reused.work, *fresh = &profile->fresh.work;
    CoshPass pass = {.loaded = planned(plan, reused->loaded_vectors, fresh->loaded_vectors),
                     .stored = planned(plan, reused->stored_vectors, fresh->stored_vectors)};
    for (int step = 0; step < COSH_STEP_COUNT; step++) {
        const CoshStepWork *less = &reused->steps[step], *more = &fresh->steps[step];
        pass.product_rows[step] = planned(plan, less->product_rows, more->product_rows);
        pass.adds += planned(plan, less->adds, more->adds);
        pass.macs += planned(plan, less->macs, more->macs);
        pass.specials += planned(plan, less->specials, more->specials);
    }

    double fitting = cosh_tile_words(input->design) / input->model->vector_words;
    CoshPacking packing = {0};
    pass.spilled = pack_targets(&packing, &profile->reused, 1 - plan->fresh_share, fitting);
    pass.spilled += pack_targets(&packing, &profile->fresh, plan->fresh_share, fitting);
    double shared = larger(cosh_packing_filled(&packing, input->model->fit.tile_waste), cosh_packing_runs(&packing));
    double by_room = packing.oversize + smaller(shared, packing.items);
    /* The target that reaches the limit on rows passes it by half its own, on average. */
    double half_target = pass.loaded / (packing.items + packing.oversize) / 2;
    double by_rows = pass.loaded / (profile->row_limit / profile->phases + half_target);
    bool row_limited = by_rows > by_room, one_phase = profile->phases == 1;
    pass.tiling = cut(larger(by_room, by_rows) / profile->phases, one_phase ? ONE_PHASE_SPREAD : SIZE_SPREAD);

    const CoshCoefficients *fit = &input->model->fit;
    double granularity = row_limited ? per(half_target * by_rows, pass.loaded)
                                     : fit->tile_grain * per(packing.load_squared, packing.load);
    spread_rows(&pass, fit, granularity + (row_limited && one_phase ? 0 : LEAST_SPREAD), row_limited);
    return pass;
}
