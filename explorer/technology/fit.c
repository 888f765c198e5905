#include "explorer/technology/fit.h"

#include <glib.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

#define FIRST_NOISE 0.05
#define LEAST_NOISE 1e-8 /* below this, the error of the numerical derivatives would pass for information */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_multifit_nlinear_workspace, gsl_multifit_nlinear_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_vector, gsl_vector_free)

typedef struct {
    const CoshFit *fit;
    const double *start;
    double pull; /* toward the start: noise over the prior's spread */
} Problem;

/* The unknowns are 1 + log(value / start), as GSL takes derivatives with steps in proportion to them. */
static int evaluate(const gsl_vector *unknowns, void *data, gsl_vector *rows)
{
    const Problem *problem = data;
    const CoshFit *fit = problem->fit;
    for (size_t i = 0; i < fit->value_count; i++) {
        double moved = gsl_vector_get(unknowns, i) - 1;
        *fit->values[i] = problem->start[i] * exp(moved);
        gsl_vector_set(rows, fit->residual_count + i, problem->pull * moved);
    }
    /* GSL passes columns of its Jacobian here too, which are not contiguous. */
    g_autofree double *residuals = g_new(double, fit->residual_count);
    fit->residuals(fit->context, residuals);
    for (size_t i = 0; i < fit->residual_count; i++)
        gsl_vector_set(rows, i, residuals[i]);
    return GSL_SUCCESS;
}

static CoshFitQuality solve(Problem *problem, gsl_vector *unknowns, gsl_matrix *covariance)
{
    size_t values = problem->fit->value_count, observations = problem->fit->residual_count;
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.fdtype = GSL_MULTIFIT_NLINEAR_CTRDIFF;
    parameters.h_df = 1e-5;
    parameters.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_fdf function = {.f = evaluate, .n = observations + values, .p = values, .params = problem};
    g_autoptr(gsl_multifit_nlinear_workspace) workspace =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, function.n, values);

    /* Whatever stops the search, it has kept the best point that it saw. */
    int reason = 0;
    gsl_multifit_nlinear_init(unknowns, &function, workspace);
    gsl_multifit_nlinear_driver(50, 1e-9, 0, 0, NULL, NULL, &reason, workspace);
    gsl_vector_memcpy(unknowns, gsl_multifit_nlinear_position(workspace));
    gsl_multifit_nlinear_covar(gsl_multifit_nlinear_jac(workspace), 0, covariance);

    g_autoptr(gsl_vector) rows = gsl_vector_alloc(function.n);
    evaluate(unknowns, problem, rows);
    double squares = 0, spare = (double)observations - (double)values;
    for (size_t i = 0; i < observations; i++)
        squares += gsl_vector_get(rows, i) * gsl_vector_get(rows, i);
    /* A value that only the prior holds in place uses up no observation. */
    for (size_t i = 0; i < values; i++)
        spare += problem->pull * problem->pull * gsl_matrix_get(covariance, i, i);
    return (CoshFitQuality){spare, MAX(sqrt(squares / MAX(spare, 1)), LEAST_NOISE)};
}

/* The prior's weight depends on the noise, and the noise on the fit, so the two are found in turn (MacKay's evidence
 * procedure). Exact observations thus give exact values, and noisy ones are not chased. */
CoshFitQuality cosh_fit(const CoshFit *fit, double *spreads)
{
    g_autofree double *start = g_new(double, fit->value_count);
    for (size_t i = 0; i < fit->value_count; i++)
        start[i] = *fit->values[i];
    g_autoptr(gsl_vector) unknowns = gsl_vector_alloc(fit->value_count);
    g_autoptr(gsl_matrix) covariance = gsl_matrix_alloc(fit->value_count, fit->value_count);
    gsl_vector_set_all(unknowns, 1);

    CoshFitQuality quality = {.noise = FIRST_NOISE};
    for (int round = 0; round < 20; round++) {
        double assumed = quality.noise;
        Problem problem = {fit, start, fit->prior_spread > 0 ? assumed / fit->prior_spread : 0};
        quality = solve(&problem, unknowns, covariance);
        if (problem.pull == 0 || fabs(quality.noise / assumed - 1) < 0.02)
            break;
    }
    for (size_t i = 0; spreads && i < fit->value_count; i++)
        spreads[i] = quality.noise * sqrt(gsl_matrix_get(covariance, i, i));
    return quality;
}
