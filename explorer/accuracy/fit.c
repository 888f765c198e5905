/* Robust least squares on the logarithms of the ratios of estimated to simulated figures, with GSL's trust-region
 * solver. That solver knows no bounds, so it moves an angle for each coefficient, whose sine spans the coefficient's
 * range. The pull and the differences are in angles too, which makes them finer for a coefficient near a bound. */
#include "explorer/accuracy/fit.h"

#include "explorer/accuracy/agreement.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

/* Errors beyond this count in proportion, not in square, so that no outlier steers the fit. */
#define ROBUST_ERROR 0.01

#define BOUND_MARGIN 1e-4 /* of the range: at a bound the sine is flat, and a coefficient could not leave it */
#define DIFFERENCE 0.01   /* in radians: wide enough that rounding to whole cycles does not show */
#define LEAST_GAIN 0.5    /* the fit ends with a step that gains less than this share of a mean run's loss */
#define MAX_STEPS 100
#define PARALLEL_PAIRS 1024 /* fewer take less time than waking the threads */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_multifit_nlinear_workspace, gsl_multifit_nlinear_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_vector, gsl_vector_free)

typedef struct {
    const CoshTrial *trial;
    const GPtrArray *pairs;
    const CoshCalibration *start;
    const gsl_vector *start_angles;
    double pull;
} Problem;

static double angle_of(const CoshCoefficientInfo *info, double value)
{
    double share = (value - info->min) / (info->max - info->min);
    return asin(2 * CLAMP(share, BOUND_MARGIN, 1 - BOUND_MARGIN) - 1);
}

static CoshCalibration calibration_at(const Problem *problem, const gsl_vector *angles)
{
    CoshCalibration calibration = *problem->start;
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        const CoshCoefficientInfo *info = &cosh_coefficients[i];
        double share = (1 + sin(gsl_vector_get(angles, i))) / 2;
        calibration.coefficients[i] = MIN(info->min + share * (info->max - info->min), info->max);
    }
    return calibration;
}

void cosh_estimate_again(const CoshTrial *trial, const GPtrArray *pairs, const CoshCalibration *calibration)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)cosh_model_free);
    for (size_t i = 0; i < trial->subject_count; i++)
        g_ptr_array_add(models, cosh_model_recalibrated(trial->subjects[i].model, calibration));
#pragma omp parallel for if (pairs->len >= PARALLEL_PAIRS)
    for (guint i = 0; i < pairs->len; i++) {
        CoshPair *pair = pairs->pdata[i];
        cosh_estimate(models->pdata[pair->subject], &pair->design, &pair->estimated);
    }
}

/* Its square is the pseudo-Huber loss. */
static double robust(double error)
{
    return error * sqrt(2 / (1 + hypot(1, error / ROBUST_ERROR)));
}

static int get_residuals(const gsl_vector *angles, void *context, gsl_vector *residuals)
{
    const Problem *problem = context;
    CoshCalibration calibration = calibration_at(problem, angles);
    cosh_estimate_again(problem->trial, problem->pairs, &calibration);
    size_t row = 0;
    for (guint i = 0; i < problem->pairs->len; i++) {
        for (const CoshCompared *compared = cosh_compared; compared < cosh_compared + COSH_COMPARED_COUNT; compared++) {
            double error = cosh_pair_error(problem->pairs->pdata[i], compared->figure);
            gsl_vector_set(residuals, row++, compared->weight * robust(log1p(MAX(error, -0.999))));
        }
    }
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        double moved = gsl_vector_get(angles, i) - gsl_vector_get(problem->start_angles, i);
        gsl_vector_set(residuals, row++, problem->pull * moved);
    }
    return GSL_SUCCESS;
}

/* GSL's own differences are in proportion to the value, which for an angle means nothing. */
static int get_jacobian(const gsl_vector *angles, void *problem, gsl_matrix *jacobian)
{
    g_autoptr(gsl_vector) here = gsl_vector_alloc(jacobian->size1), moved = gsl_vector_alloc(angles->size);
    get_residuals(angles, problem, here);
    for (size_t i = 0; i < angles->size; i++) {
        double angle = gsl_vector_get(angles, i), inward = copysign(DIFFERENCE, -tan(angle));
        gsl_vector_memcpy(moved, angles);
        gsl_vector_set(moved, i, angle + inward);
        gsl_vector column = gsl_matrix_column(jacobian, i).vector;
        get_residuals(moved, problem, &column);
        gsl_vector_axpby(-1 / inward, here, 1 / inward, &column);
    }
    return GSL_SUCCESS;
}

void cosh_fit_coefficients(const CoshTrial *trial, const GPtrArray *pairs, double pull, CoshCalibration *calibration)
{
    g_autoptr(gsl_vector) angles = gsl_vector_alloc(COSH_COEFFICIENT_COUNT);
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        gsl_vector_set(angles, i, angle_of(&cosh_coefficients[i], calibration->coefficients[i]));
    Problem problem = {trial, pairs, calibration, angles, pull};
    gsl_multifit_nlinear_fdf function = {.f = get_residuals,
                                         .df = get_jacobian,
                                         .n = (size_t)pairs->len * COSH_COMPARED_COUNT + COSH_COEFFICIENT_COUNT,
                                         .p = COSH_COEFFICIENT_COUNT,
                                         .params = &problem};
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.solver = gsl_multifit_nlinear_solver_cholesky;
    g_autoptr(gsl_multifit_nlinear_workspace) solver =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, function.n, function.p);
    gsl_multifit_nlinear_init(angles, &function, solver);

    const gsl_vector *residuals = gsl_multifit_nlinear_residual(solver);
    for (int step = 0; step < MAX_STEPS; step++) {
        double loss = gsl_pow_2(gsl_blas_dnrm2(residuals));
        if (gsl_multifit_nlinear_iterate(solver) != GSL_SUCCESS ||
            (loss - gsl_pow_2(gsl_blas_dnrm2(residuals))) * pairs->len <= LEAST_GAIN * loss)
            break;
    }
    *calibration = calibration_at(&problem, gsl_multifit_nlinear_position(solver));
}
