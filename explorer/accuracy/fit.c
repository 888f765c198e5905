/* Robust least squares on the logarithms of the ratios of estimated to simulated figures, with GSL's trust-region
 * solver. That solver knows no bounds, so it moves an angle for each coefficient, whose sine spans the coefficient's
 * range. */
#include "explorer/accuracy/fit.h"

#include "explorer/accuracy/agreement.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

#define ROBUST_ERROR 0.01  /* errors beyond this count in proportion, not in square, so an outlier cannot steer */
#define PULL_TO_START 0.05 /* moving a coefficient across its range costs what one error of this size does in square   \
                            */
#define BOUND_MARGIN 0.01  /* of the range: at a bound the sine is flat, and a coefficient could not leave it */
#define DIFFERENCE 2e-3    /* of the range: wide enough that rounding to whole cycles does not show */
#define TOLERANCE 1e-4     /* the fit ends when a step lowers the norm of the residuals by less than this share */
#define MAX_STEPS 100

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_multifit_nlinear_workspace, gsl_multifit_nlinear_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_vector, gsl_vector_free)

/* Coefficients as shares of their ranges. */
typedef struct {
    double at[COSH_COEFFICIENT_COUNT];
} Shares;

typedef struct {
    const CoshTrial *trial;
    const GPtrArray *pairs;
    const CoshCalibration *start;
    Shares start_shares;
} Problem;

static Shares shares_of(const gsl_vector *angles)
{
    Shares shares;
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        shares.at[i] = (1 + sin(gsl_vector_get(angles, i))) / 2;
    return shares;
}

static CoshCalibration calibration_at(const Problem *problem, const Shares *shares)
{
    CoshCalibration calibration = *problem->start;
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        const CoshCoefficientInfo *info = &cosh_coefficients[i];
        calibration.coefficients[i] = MIN(info->min + shares->at[i] * (info->max - info->min), info->max);
    }
    return calibration;
}

void cosh_estimate_again(const CoshTrial *trial, const GPtrArray *pairs, const CoshCalibration *calibration)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)cosh_model_free);
    for (size_t i = 0; i < trial->subject_count; i++)
        g_ptr_array_add(models, cosh_model_recalibrated(trial->subjects[i].model, calibration));
#pragma omp parallel for if (pairs->len >= 1024)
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

static void residuals_at(const Problem *problem, const Shares *shares, gsl_vector *residuals)
{
    CoshCalibration calibration = calibration_at(problem, shares);
    cosh_estimate_again(problem->trial, problem->pairs, &calibration);
    size_t row = 0;
    for (guint i = 0; i < problem->pairs->len; i++) {
        for (const CoshCompared *compared = cosh_compared; compared < cosh_compared + COSH_COMPARED_COUNT; compared++) {
            double error = MAX(cosh_pair_error(problem->pairs->pdata[i], compared->figure), -0.999);
            gsl_vector_set(residuals, row++, compared->weight * robust(log1p(error)));
        }
    }
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        gsl_vector_set(residuals, row++, PULL_TO_START * (shares->at[i] - problem->start_shares.at[i]));
}

static int get_residuals(const gsl_vector *angles, void *problem, gsl_vector *residuals)
{
    Shares shares = shares_of(angles);
    residuals_at(problem, &shares, residuals);
    return GSL_SUCCESS;
}

static int get_jacobian(const gsl_vector *angles, void *problem, gsl_matrix *jacobian)
{
    Shares shares = shares_of(angles);
    g_autoptr(gsl_vector) here = gsl_vector_alloc(jacobian->size1);
    residuals_at(problem, &shares, here);
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        Shares moved = shares;
        double step = shares.at[i] < 0.5 ? DIFFERENCE : -DIFFERENCE;
        moved.at[i] += step;
        gsl_vector column = gsl_matrix_column(jacobian, i).vector;
        residuals_at(problem, &moved, &column);
        gsl_vector_sub(&column, here);
        gsl_vector_scale(&column, cos(gsl_vector_get(angles, i)) / 2 / step);
    }
    return GSL_SUCCESS;
}

void cosh_fit_coefficients(const CoshTrial *trial, const GPtrArray *pairs, CoshCalibration *calibration)
{
    Problem problem = {.trial = trial, .pairs = pairs, .start = calibration};
    g_autoptr(gsl_vector) angles = gsl_vector_alloc(COSH_COEFFICIENT_COUNT);
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        const CoshCoefficientInfo *info = &cosh_coefficients[i];
        double share = (calibration->coefficients[i] - info->min) / (info->max - info->min);
        problem.start_shares.at[i] = share;
        gsl_vector_set(angles, i, asin(2 * CLAMP(share, BOUND_MARGIN, 1 - BOUND_MARGIN) - 1));
    }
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
        double norm = gsl_blas_dnrm2(residuals);
        if (gsl_multifit_nlinear_iterate(solver) != GSL_SUCCESS || gsl_blas_dnrm2(residuals) > norm * (1 - TOLERANCE))
            break;
    }
    Shares shares = shares_of(gsl_multifit_nlinear_position(solver));
    *calibration = calibration_at(&problem, &shares);
}
