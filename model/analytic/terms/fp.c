/* The projector: the folds of each tile's products on the systolic array, and the words that they move. */
#include "model/analytic/terms/tiling.h"

/* Products of rows x depth by depth x cols, whose rows lie within the share `spread` of that mean. */
typedef struct {
    double count, rows, spread;
    int64_t depth, cols;
} Products;

/* Stationary weights are read once, but their sums go round through the buffer; stationary sums are the reverse. */
static void add_products(const CoshDesign *design, Products products, int shape, CoshSlots *slots)
{
    uint64_t array_rows = (uint64_t)MAX(cosh_design_fp_rows(design), 1);
    double height = (double)array_rows, skew = height + (double)design->fp_cols - 2;
    double col_folds = (double)cosh_ceil_div((uint64_t)products.cols, (uint64_t)design->fp_cols);
    double sum_passes = 1, weight_passes = 1, fold_cycles;
    if (design->fp_dataflow == COSH_FP_WS) {
        sum_passes = (double)cosh_ceil_div((uint64_t)products.depth, array_rows);
        fold_cycles = height + products.rows + skew;
    } else {
        /* Rows are whole, so a spread of them needs another fold only from half a row past the array's. */
        double folds = larger(products.rows - 0.5, products.rows / 2) / height;
        weight_passes = mean_ceil(folds * (1 - products.spread), folds * (1 + products.spread));
        fold_cycles = (double)products.depth + skew;
    }
    double rows = products.count * products.rows, sum_words = rows * (double)cosh_buffer_words(products.cols);
    double input_words = rows * (double)cosh_buffer_words(products.depth) * col_folds;
    slots->fp.cycles[shape] += products.count * sum_passes * weight_passes * col_folds * fold_cycles;
    slots->fp.words[shape] += input_words + (2 * sum_passes - 1) * sum_words;
    slots->fp.agg_writes += sum_passes * sum_words;
    slots->fp.weight_reads +=
        products.count * weight_passes * (double)cosh_buffer_words(products.depth * products.cols);
}

/* `all` is as if each set or phase were one product. */
static void add_tiles(const CoshDesign *design, Products all, CoshTiling tiling, double last_spread, int shape,
                      CoshSlots *slots)
{
    Products full = all, last = all;
    full.count *= tiling.count - 1;
    full.rows *= per(1 - tiling.last_share, tiling.count - 1) * (tiling.count > 1);
    last.rows *= tiling.last_share;
    last.spread = last_spread;
    add_products(design, full, shape, slots);
    add_products(design, last, shape, slots);
}

static void add_projection(const CoshTermInput *input, int shape, CoshSlots *slots)
{
    const CoshProjectionProfile *projection = &input->model->profile->dense.projections[shape];
    for (const CoshRowSets *sets = projection->by_rows; sets < projection->by_rows + COSH_SIZE_CLASSES; sets++) {
        if (sets->sets == 0)
            continue;
        Products all = {sets->sets, sets->rows / sets->sets, 0, projection->input_dim,
                        input->model->workload->network.hidden_dim};
        add_tiles(input->design, all, cosh_tile_projection(input, projection, sets), 1 - 1 / sets->sets, shape, slots);
    }
}

static void add_pass(const CoshTermInput *input, int shape, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshPassProfile *profile = &model->profile->dense.passes[shape - COSH_PROJECTIONS];
    CoshPass pass = cosh_tile_pass(input, profile);
    for (int step = 0; step < COSH_STEP_COUNT; step++) {
        Products all = {profile->phases, pass.product_rows[step] / profile->phases, pass.spread[step],
                        model->workload->network.hidden_dim, profile->shape.product_cols[step]};
        if (all.cols > 0)
            add_tiles(input->design, all, pass.tiling, 0.5, shape, slots);
    }
}

void cosh_fp_term(const CoshTermInput *input, CoshSlots *slots)
{
    memset(&slots->fp, 0, sizeof slots->fp);
    for (int shape = 0; shape < COSH_DENSE_SHAPES; shape++)
        if (cosh_has_shape(input->model, shape))
            (shape < COSH_PROJECTIONS ? add_projection : add_pass)(input, shape, slots);
}
