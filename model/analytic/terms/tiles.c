/* What the tiles of the dense phases move, and their work on the FGPs. */
#include "model/analytic/terms/tiling.h"

#define ACCESSES_PER_WORD ((double)COSH_WORD_BYTES / COSH_ACCESS_BYTES)

/* Weights that all fit are fetched once. Otherwise each set of rows fetches its own, and with every further tile what
 * does not fit. */
static void fetch_weights(const CoshTermInput *input, double values, double distinct_sets, double sets, int shape,
                          CoshSlots *slots)
{
    double capacity = (double)input->design->weight_buffer_bytes, set_bytes = values * COSH_VALUE_BYTES;
    double bytes = (double)input->model->workload->region_bytes[COSH_REGION_WEIGHTS] <= capacity
                       ? distinct_sets * set_bytes
                       : sets * set_bytes + (slots->tiles.count[shape] - sets) * excess(set_bytes, capacity);
    slots->tiles.reads[shape] += bytes / COSH_ACCESS_BYTES;
    slots->tiles.weight_writes += bytes / COSH_WORD_BYTES;
}

static void add_projection(const CoshTermInput *input, int shape, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshProjectionProfile *projection = &model->profile->dense.projections[shape];
    double rows = projection->rows, set_count = 0;
    for (const CoshRowSets *sets = projection->by_rows; sets < projection->by_rows + COSH_SIZE_CLASSES; sets++) {
        if (sets->sets == 0)
            continue;
        CoshTiling tiling = cosh_tile_projection(input, projection, sets);
        double set_share = sets->rows / sets->sets / rows;
        set_count += sets->sets;
        slots->tiles.count[shape] += sets->sets * tiling.count;
        slots->tiles.first_share[shape] += sets->firsts * set_share * tiling.first_share;
        slots->tiles.last_share[shape] += sets->lasts * set_share * tiling.last_share;
    }
    double input_words = (double)cosh_buffer_words(projection->input_dim);
    double spilled =
        rows * excess(input_words + model->vector_words, cosh_tile_words(input->design)) * ACCESSES_PER_WORD;
    double weights = (double)projection->input_dim * model->hidden_dim;
    slots->tiles.reads[shape] = rows * (double)cosh_stored_bytes(projection->input_dim) / COSH_ACCESS_BYTES + spilled;
    slots->tiles.writes[shape] = spilled;
    slots->tiles.loaded_words[shape] = rows * input_words;
    slots->tiles.stored_words[shape] = rows * model->vector_words;
    slots->tiles.agg_writes += rows * input_words;
    slots->tiles.fp_macs += rows * weights;
    fetch_weights(input, weights, projection->weight_sets, set_count, shape, slots);
}

/* The FGPs read each product and what was loaded, and write what is stored once for each step. */
static void add_pass(const CoshTermInput *input, int shape, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshPassProfile *profile = &model->profile->dense.passes[shape - COSH_PROJECTIONS];
    CoshPass pass = cosh_tile_pass(input, profile);
    double weights = 0, product_words = 0;
    for (int step = 0; step < COSH_STEP_COUNT; step++) {
        int64_t cols = profile->shape.product_cols[step];
        weights += model->hidden_dim * (double)cols;
        product_words += pass.product_rows[step] * (double)cosh_buffer_words(cols);
        slots->tiles.fp_macs += pass.product_rows[step] * model->hidden_dim * (double)cols;
    }
    double spilled = pass.spilled * model->vector_words * ACCESSES_PER_WORD;
    double loaded_words = pass.loaded * model->vector_words, stored_words = pass.stored * model->vector_words;
    double step_words = (1 + profile->shape.attends) * stored_words;
    slots->tiles.count[shape] = profile->phases * pass.tiling.count;
    slots->tiles.first_share[shape] = pass.tiling.first_share;
    slots->tiles.last_share[shape] = pass.tiling.last_share;
    slots->tiles.reads[shape] = pass.loaded * model->vector_accesses + spilled;
    slots->tiles.writes[shape] = pass.stored * model->vector_accesses + spilled;
    slots->tiles.loaded_words[shape] = loaded_words;
    slots->tiles.stored_words[shape] = stored_words;
    slots->tiles.vector_words[shape] = product_words + loaded_words + step_words;
    slots->tiles.vector_ops[shape] = pass.adds + pass.macs + pass.specials;
    slots->tiles.agg_writes += loaded_words + step_words;
    slots->tiles.adds += pass.adds;
    slots->tiles.macs += pass.macs;
    slots->tiles.specials += pass.specials;
    fetch_weights(input, weights, profile->weight_sets, profile->phases, shape, slots);
}

void cosh_tiles_term(const CoshTermInput *input, CoshSlots *slots)
{
    memset(&slots->tiles, 0, sizeof slots->tiles);
    for (int shape = 0; shape < COSH_DENSE_SHAPES; shape++)
        if (cosh_has_shape(input->model, shape))
            (shape < COSH_PROJECTIONS ? add_projection : add_pass)(input, shape, slots);
}
