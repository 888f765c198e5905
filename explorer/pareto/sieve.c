#include "explorer/pareto/sieve.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

enum { MAX_CELL_BITS = 16, MAX_SIDE_BITS = 10, MAX_QUANTILE_ROWS = 1024, MAX_ROWS = 32768 };

static void place_cuts(CoshSieve *sieve, CoshRows front, size_t objective)
{
    double sample[MAX_QUANTILE_ROWS] = {INFINITY};
    size_t count = MIN(front.count, MAX_QUANTILE_ROWS);
    for (size_t i = 0; i < count; i++)
        sample[i] = cosh_rows_at(front, i * front.count / count)[objective];
    gsl_sort(sample, 1, count);
    double *cuts = sieve->cuts + objective * sieve->side;
    cuts[0] = -INFINITY;
    for (size_t cell = 1; cell < sieve->side; cell++)
        cuts[cell] = sample[cell * count / sieve->side];
}

/* Lowers the floor of the first cell that the point covers whole, if there is one. */
static void enter(CoshSieve *sieve, const double *point)
{
    size_t last = sieve->dimensions - 1, cell = 0;
    for (size_t i = 0; i < last; i++) {
        size_t along = cosh_sieve_locate(sieve, i, point[i]);
        along += sieve->cuts[i * sieve->side + along] < point[i];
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

CoshSieve *cosh_sieve_new(CoshRows front)
{
    size_t cut_objectives = front.dimensions - 1;
    size_t side_bits = MIN(MIN(g_bit_storage(front.count), MAX_SIDE_BITS), MAX_CELL_BITS / MAX(cut_objectives, 1));
    size_t cells = (size_t)1 << (side_bits * cut_objectives);
    CoshSieve *sieve = g_new(CoshSieve, 1);
    sieve->dimensions = front.dimensions;
    sieve->side = (size_t)1 << side_bits;
    sieve->cuts = g_new(double, front.dimensions * sieve->side);
    sieve->floor = g_new(double, cells);
    for (size_t cell = 0; cell < cells; cell++)
        sieve->floor[cell] = INFINITY;
    for (size_t i = 0; i < cut_objectives; i++)
        place_cuts(sieve, front, i);
    for (size_t row = 0; row < front.count; row += 1 + front.count / MAX_ROWS)
        enter(sieve, cosh_rows_at(front, row));
    spread_floors(sieve, cells);
    return sieve;
}

void cosh_sieve_free(CoshSieve *sieve)
{
    if (!sieve)
        return;
    g_free(sieve->cuts);
    g_free(sieve->floor);
    g_free(sieve);
}
