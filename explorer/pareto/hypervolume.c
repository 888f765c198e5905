#include "explorer/pareto/hypervolume.h"

#include "explorer/pareto/staircase.h"
#include "explorer/pareto/tree.h"

#include <gsl/gsl_qrng.h>

enum { SAMPLES = 32768 };

static bool sweep_volume(CoshRows rows, const double *reference, double *volume, GError **error)
{
    g_autofree CoshRowRef *sorted = cosh_row_refs_new(rows.count, error);
    if (!sorted)
        return false;
    cosh_rows_sort(rows, sorted, sorted + rows.count, rows.count);
    g_autoptr(CoshStaircase) staircase = cosh_staircase_new(rows, sorted, reference, error);
    if (!staircase)
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        double from = *cosh_rows_at(rows, cosh_row_number(sorted[i]));
        double to = i + 1 < rows.count ? *cosh_rows_at(rows, cosh_row_number(sorted[i + 1])) : reference[0];
        cosh_staircase_next(staircase);
        *volume += cosh_staircase_area(staircase) * (to - from);
    }
    return true;
}

static bool sample_volume(CoshRows rows, const double *reference, double *volume, GError **error)
{
    g_autoptr(CoshTree) tree = cosh_tree_new(rows, error);
    if (!tree)
        return false;
    double sides[COSH_MAX_OBJECTIVES] = {0}, box = 1;
    for (size_t i = 0; i < rows.dimensions; i++) {
        for (size_t row = 0; row < rows.count; row++)
            sides[i] = MAX(sides[i], reference[i] - cosh_rows_at(rows, row)[i]);
        box *= sides[i];
    }
    gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, (unsigned)rows.dimensions);
    size_t hits = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        double point[COSH_MAX_OBJECTIVES];
        gsl_qrng_get(sobol, point);
        for (size_t i = 0; i < rows.dimensions; i++)
            point[i] = reference[i] - point[i] * sides[i];
        hits += cosh_tree_dominates(tree, point);
    }
    gsl_qrng_free(sobol);
    *volume = box * (double)hits / SAMPLES;
    return true;
}

bool cosh_hypervolume(CoshRows rows, const double *reference, double *volume, GError **error)
{
    size_t point_bytes = rows.dimensions * sizeof(double);
    g_autofree double *values = cosh_try_array(rows.count, point_bytes, error);
    if (!values)
        return false;
    CoshRows inside = {values, 0, rows.dimensions, rows.dimensions};
    for (size_t row = 0; row < rows.count; row++)
        if (cosh_covers(cosh_rows_at(rows, row), reference, rows.dimensions))
            memcpy(values + inside.count++ * inside.stride, cosh_rows_at(rows, row), point_bytes);
    *volume = 0;
    return (rows.dimensions <= COSH_EXACT_HYPERVOLUME_OBJECTIVES ? sweep_volume : sample_volume)(inside, reference,
                                                                                                 volume, error);
}
