/* Least squares for positive constants, which are moved by factors so that they stay positive. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t value_count, residual_count;
    double *const *values; /* fitted in place, from what they hold */
    /* Writes log(model / observed) for each observation, at the values as they stand. */
    void (*residuals)(const void *context, double *residuals);
    const void *context;
    /* How far a value is believed to be from where it starts, as the deviation of its logarithm. What the observations
     * cannot decide then moves as little as it can. With 0 there is no such belief, and they must decide every value.
     */
    double prior_spread;
} CoshFit;

typedef struct {
    double spare; /* observations beyond those that the fit used up */
    double noise; /* the deviation of a residual; it means little without spare observations */
} CoshFitQuality;

/* `spreads` is NULL, or gets the standard error of each value's logarithm. */
CoshFitQuality cosh_fit(const CoshFit *fit, double *spreads);
