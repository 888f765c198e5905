#include "explorer/pareto/sieve.h"

#include <gsl/gsl_sort_double.h>

enum { MAX_SIDE_BITS = 8, BUCKETS_PER_CELL = 8, MAX_QUANTILE_ROWS = 1024, MAX_ROWS = 32768 };

static CoshRuler make_ruler(CoshRows column, size_t side)
{
    double sample[MAX_QUANTILE_ROWS] = {0};
    size_t count = MIN(column.count, MIN(2 * side, MAX_QUANTILE_ROWS)), buckets = BUCKETS_PER_CELL * side;
    for (size_t i = 0; i < count; i++)
        sample[i] = *cosh_rows_at(column, i * column.count / count);
    gsl_sort(sample, 1, count);
    CoshRuler ruler = {g_new(double, side + 1), .origin = sample[0], .last_bucket = (double)buckets};
    ruler.scale = (ruler.last_bucket - 1) / sqrt(sample[count - 1] - sample[0] + DBL_MIN);
    ruler.cuts[0] = -INFINITY;
    ruler.cuts[side] = INFINITY;
    for (size_t cell = 1; cell < side; cell++)
        ruler.cuts[cell] = sample[cell * count / side];
    ruler.starts = g_new(uint16_t, buckets + 1);
    for (size_t bucket = 0, cell = 0; bucket <= buckets; bucket++) {
        while (cell + 1 < side && cosh_ruler_bucket(&ruler, ruler.cuts[cell + 1]) < bucket)
            cell++;
        ruler.starts[bucket] = (uint16_t)cell;
    }
    return ruler;
}

/* Lowers the floor of the first cell that the point covers whole, if there is one. */
static void enter(CoshSieve *sieve, const double *point)
{
    size_t last = sieve->dimensions - 1, cell = 0;
    for (size_t i = 0; i < last; i++) {
        size_t along = cosh_ruler_cell(&sieve->rulers[i], point[i]);
        while (sieve->rulers[i].cuts[along] < point[i])
            along++;
        if (along == sieve->side)
            return;
        cell = cell * sieve->side + along;
    }
    sieve->floor[cell] = MIN(sieve->floor[cell], point[last]);
}

/* What covers a cell covers those above it. */
static void spread_floors(CoshSieve *sieve, size_t cells)
{
    for (size_t stride = 1; stride < cells; stride *= sieve->side)
        for (size_t block = 0; block < cells; block += stride * sieve->side)
            for (size_t cell = block + stride; cell < block + stride * sieve->side; cell++)
                sieve->floor[cell] = MIN(sieve->floor[cell], sieve->floor[cell - stride]);
}

CoshSieve *cosh_sieve_new(CoshRows front, size_t cell_bits)
{
    if (front.count == 0)
        return NULL;
    size_t cut_objectives = front.dimensions - 1;
    size_t side_bits = MIN(MIN(g_bit_storage(front.count), MAX_SIDE_BITS), cell_bits / MAX(cut_objectives, 1));
    size_t cells = (size_t)1 << (side_bits * cut_objectives);
    CoshSieve *sieve = g_malloc(sizeof *sieve + cut_objectives * sizeof *sieve->rulers);
    sieve->dimensions = front.dimensions;
    sieve->side = (size_t)1 << side_bits;
    sieve->floor = g_new(double, cells);
    for (size_t cell = 0; cell < cells; cell++)
        sieve->floor[cell] = INFINITY;
    for (size_t i = 0; i < cut_objectives; i++)
        sieve->rulers[i] = make_ruler(cosh_rows_column(front, i), sieve->side);
    for (size_t row = 0; row < front.count; row += 1 + front.count / MAX_ROWS)
        enter(sieve, cosh_rows_at(front, row));
    spread_floors(sieve, cells);
    return sieve;
}

void cosh_sieve_free(CoshSieve *sieve)
{
    if (!sieve)
        return;
    for (size_t i = 0; i + 1 < sieve->dimensions; i++) {
        g_free(sieve->rulers[i].cuts);
        g_free(sieve->rulers[i].starts);
    }
    g_free(sieve->floor);
    g_free(sieve);
}
