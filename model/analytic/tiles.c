/* The dense phases: how their rows are cut into tiles, what those move, and their products on the projector. */
#include "model/analytic/packing.h"
#include "model/analytic/terms.h"

#define ACCESSES_PER_WORD ((double)COSH_WORD_BYTES / COSH_ACCESS_BYTES)

static double slot_words(const CoshDesign *design)
{
    return larger(whole_part((double)design->agg_buffer_bytes / (COSH_TILE_SLOTS * COSH_WORD_BYTES)), 1);
}

static double words_of(int64_t values)
{
    return (double)cosh_buffer_words(values);
}

/* The tiles of one size class of sets. */
typedef struct {
    double count, rows; /* of a full one */
    double last_rows;   /* the mean of each set's last */
} RowTiles;

static RowTiles cut_rows(const CoshRowSets *sets, double fitting_rows)
{
    double rows = sets->rows / sets->sets, tile_rows = smaller(fitting_rows, sets->row_limit / sets->sets);
    double tiles = rows / tile_rows, reach = 0.15 * tiles * (1 - 1 / sets->sets);
    double count = mean_ceil(tiles - reach, tiles + reach);
    return (RowTiles){sets->sets * count, tile_rows, larger(rows - (count - 1) * tile_rows, 1)};
}

static double projection_row_words(const CoshModel *model, const CoshProjectionProfile *projection)
{
    return words_of(projection->input_dim) + model->vector_words;
}

static double fitting_rows(const CoshTermInput *input, const CoshProjectionProfile *projection)
{
    return larger(whole_part(slot_words(input->design) / projection_row_words(input->model, projection)), 1);
}

/* A pass's work under the plan. */
typedef struct {
    double tiles, spilled_words;
    double loaded, stored;
    double product_rows[COSH_STEP_COUNT], adds, macs, specials;
} Pass;

static double mix_counts(uint64_t reused, uint64_t fresh, const CoshPlan *plan)
{
    return mix((double)reused, (double)fresh, plan->fresh_share);
}

static void pack_targets(const CoshPassWork *work, double weight, double fitting, CoshPacking *packing, double *spilled)
{
    for (uint32_t size = 1; weight > 0 && size < COSH_SIZE_CLASSES; size++) {
        if (work->targets[size] == 0)
            continue;
        double held = work->held_vectors[size] / work->targets[size], count = weight * work->targets[size];
        double reach =
            smaller(excess(cosh_size_class_end(size), held), excess(held, cosh_size_class_end(size - 1) + 1));
        double oversize = cosh_packing_add(packing, count, (held - reach) / fitting, (held + reach) / fitting);
        *spilled += count * oversize * (larger(held - reach, fitting) + held + reach - 2 * fitting) / 2;
    }
}

static Pass plan_pass(const CoshTermInput *input, const CoshPassProfile *profile)
{
    const CoshModel *model = input->model;
    const CoshPlan *plan = input->plan;
    const CoshDenseWork *reused = &profile->reused.work, *fresh = &profile->fresh.work;
    Pass pass = {.loaded = mix_counts(reused->loaded_vectors, fresh->loaded_vectors, plan),
                 .stored = mix_counts(reused->stored_vectors, fresh->stored_vectors, plan)};
    for (int step = 0; step < COSH_STEP_COUNT; step++) {
        const CoshStepWork *less = &reused->steps[step], *more = &fresh->steps[step];
        pass.product_rows[step] = mix_counts(less->product_rows, more->product_rows, plan);
        pass.adds += mix_counts(less->adds, more->adds, plan);
        pass.macs += mix_counts(less->macs, more->macs, plan);
        pass.specials += mix_counts(less->specials, more->specials, plan);
    }
    double fitting = slot_words(input->design) / model->vector_words, spilled = 0;
    CoshPacking packing = {0};
    pack_targets(&profile->reused, 1 - plan->fresh_share, fitting, &packing, &spilled);
    pack_targets(&profile->fresh, plan->fresh_share, fitting, &packing, &spilled);
    double by_room = packing.oversize +
                     cosh_packing_shared(&packing, INFINITY, model->fit.tile_run_coupling, model->fit.tile_waste, 0);
    double by_rows =
        pass.loaded / (profile->row_limit / profile->phases + pass.loaded / (packing.items + packing.oversize) / 2);
    pass.tiles = overlap_queued(by_room, by_rows, 0.002) + profile->phases / 2;
    pass.tiles = larger(pass.tiles, profile->phases);
    pass.spilled_words = spilled * model->vector_words;
    return pass;
}

/* Weights that all fit are fetched once. Otherwise each set fetches its own, and with every further tile what does not
 * fit. */
static double fetched_weight_bytes(const CoshTermInput *input, double set_bytes, double distinct_sets, double sets,
                                   double tiles)
{
    double capacity = (double)input->design->weight_buffer_bytes;
    if ((double)input->model->workload->region_bytes[COSH_REGION_WEIGHTS] <= capacity)
        return distinct_sets * set_bytes;
    return sets * set_bytes + (tiles - sets) * excess(set_bytes, capacity);
}

static void add_projection_tiles(const CoshTermInput *input, int shape, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshProjectionProfile *projection = &model->profile->dense.projections[shape];
    double fitting = fitting_rows(input, projection), rows = projection->rows, tiles = 0, sets = 0, edge_rows = 0;
    for (const CoshRowSets *alike = projection->by_rows; alike < projection->by_rows + COSH_SIZE_CLASSES; alike++) {
        if (alike->sets == 0)
            continue;
        RowTiles cut = cut_rows(alike, fitting);
        double first_rows = smaller(cut.rows, alike->rows / alike->sets);
        tiles += cut.count;
        sets += alike->sets;
        edge_rows += mix(alike->firsts * first_rows, alike->lasts * cut.last_rows, model->fit.last_tile_share);
    }
    double weights = (double)projection->input_dim * model->hidden_dim;
    double weight_bytes = fetched_weight_bytes(input, weights * COSH_VALUE_BYTES, projection->weight_sets, sets, tiles);
    double row_words = projection_row_words(model, projection);
    double spilled = rows * excess(row_words, slot_words(input->design)) * ACCESSES_PER_WORD;
    slots->tiles.count[shape] = tiles;
    slots->tiles.edge_share[shape] = edge_rows / rows;
    slots->tiles.reads[shape] =
        (rows * (double)cosh_stored_bytes(projection->input_dim) + weight_bytes) / COSH_ACCESS_BYTES + spilled;
    slots->tiles.writes[shape] = spilled;
    slots->tiles.moved_words[shape] = rows * row_words;
    slots->tiles.weight_writes += weight_bytes / COSH_WORD_BYTES;
    slots->tiles.agg_writes += rows * words_of(projection->input_dim);
    slots->tiles.fp_macs += rows * weights;
}

static void add_pass_tiles(const CoshTermInput *input, int shape, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshPassProfile *profile = &model->profile->dense.passes[shape - COSH_PROJECTIONS];
    Pass pass = plan_pass(input, profile);
    double weights = 0, product_words = 0, steps = 1 + profile->shape.attends;
    for (int step = 0; step < COSH_STEP_COUNT; step++) {
        int64_t cols = profile->shape.product_cols[step];
        weights += model->hidden_dim * (double)cols;
        product_words += pass.product_rows[step] * words_of(cols);
        slots->tiles.fp_macs += pass.product_rows[step] * model->hidden_dim * (double)cols;
    }
    double weight_bytes =
        fetched_weight_bytes(input, weights * COSH_VALUE_BYTES, profile->weight_sets, profile->phases, pass.tiles);
    double spilled = pass.spilled_words * ACCESSES_PER_WORD;
    slots->tiles.count[shape] = pass.tiles;
    slots->tiles.edge_share[shape] = profile->phases / larger(pass.tiles - profile->phases / 2, profile->phases);
    slots->tiles.reads[shape] = pass.loaded * model->vector_accesses + weight_bytes / COSH_ACCESS_BYTES + spilled;
    slots->tiles.writes[shape] = pass.stored * model->vector_accesses + spilled;
    slots->tiles.moved_words[shape] = (pass.loaded + pass.stored) * model->vector_words;
    slots->tiles.vector_words[shape] = product_words + (pass.loaded + steps * pass.stored) * model->vector_words;
    slots->tiles.vector_ops[shape] = pass.adds + pass.macs + pass.specials;
    slots->tiles.weight_writes += weight_bytes / COSH_WORD_BYTES;
    slots->tiles.agg_writes += (pass.loaded + steps * pass.stored) * model->vector_words;
    slots->tiles.adds += pass.adds;
    slots->tiles.macs += pass.macs;
    slots->tiles.specials += pass.specials;
}

void cosh_tiles_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDenseProfile *dense = &input->model->profile->dense;
    memset(&slots->tiles, 0, sizeof slots->tiles);
    for (int shape = 0; shape < COSH_PROJECTIONS; shape++)
        if (dense->projections[shape].rows > 0)
            add_projection_tiles(input, shape, slots);
    for (int pass = 0; pass < COSH_PASSES; pass++)
        if (dense->passes[pass].phases > 0)
            add_pass_tiles(input, COSH_PROJECTIONS + pass, slots);
}

/* `count` products of rows x depth by depth x cols, whose rows lie within `reach` of that mean. */
typedef struct {
    double count, rows, reach;
    int64_t depth, cols;
} Products;

static void add_products(const CoshDesign *design, Products products, int shape, CoshSlots *slots)
{
    uint64_t array_rows = (uint64_t)MAX(cosh_design_fp_rows(design), 1);
    double height = (double)array_rows, skew = height + (double)design->fp_cols - 2;
    double col_folds = (double)cosh_ceil_div((uint64_t)products.cols, (uint64_t)design->fp_cols);
    double sum_passes = 1, weight_passes = 1, cycles;
    if (design->fp_dataflow == COSH_FP_WS) {
        sum_passes = (double)cosh_ceil_div((uint64_t)products.depth, array_rows);
        cycles = sum_passes * col_folds * (height + products.rows + skew);
    } else {
        weight_passes = mean_ceil((products.rows - products.reach) / height, (products.rows + products.reach) / height);
        cycles = weight_passes * col_folds * ((double)products.depth + skew);
    }
    double rows = products.count * products.rows, sum_words = rows * words_of(products.cols);
    slots->fp.cycles[shape] += products.count * cycles;
    slots->fp.words[shape] += rows * words_of(products.depth) * col_folds + (2 * sum_passes - 1) * sum_words;
    slots->fp.agg_writes += sum_passes * sum_words;
    slots->fp.weight_reads += products.count * weight_passes * words_of(products.depth * products.cols);
}

void cosh_fp_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDenseProfile *dense = &input->model->profile->dense;
    const CoshDesign *design = input->design;
    int64_t hidden = input->model->workload->network.hidden_dim;
    memset(&slots->fp, 0, sizeof slots->fp);
    for (int shape = 0; shape < COSH_PROJECTIONS; shape++) {
        const CoshProjectionProfile *projection = &dense->projections[shape];
        for (const CoshRowSets *alike = projection->by_rows;
             projection->rows > 0 && alike < projection->by_rows + COSH_SIZE_CLASSES; alike++) {
            if (alike->sets == 0)
                continue;
            RowTiles cut = cut_rows(alike, fitting_rows(input, projection));
            double reach = cut.last_rows * (1 - 1 / alike->sets);
            add_products(design, (Products){cut.count - alike->sets, cut.rows, 0, projection->input_dim, hidden}, shape,
                         slots);
            add_products(design, (Products){alike->sets, cut.last_rows, reach, projection->input_dim, hidden}, shape,
                         slots);
        }
    }
    for (int i = 0; i < COSH_PASSES; i++) {
        const CoshPassProfile *profile = &dense->passes[i];
        if (profile->phases == 0)
            continue;
        Pass pass = plan_pass(input, profile);
        for (int step = 0; step < COSH_STEP_COUNT; step++) {
            double rows = pass.product_rows[step] / pass.tiles;
            Products products = {pass.tiles, rows, input->model->fit.tile_spread * rows, hidden,
                                 profile->shape.product_cols[step]};
            if (products.cols > 0)
                add_products(design, products, COSH_PROJECTIONS + i, slots);
        }
    }
}
