/* The few numbers of the model that are fitted to simulator runs, and how far the fit can be trusted. */
#pragma once

#include "model/design/design.h"
#include "model/design/units.h"

/* Raised when a release changes what a coefficient means, so that it can tell which calibration files to convert. */
#define COSH_MODEL_VERSION 1

typedef enum {
#define COEFFICIENT(name, ...) COSH_COEFFICIENT_##name,
#include "model/analytic/coefficients.def"
#undef COEFFICIENT
    COSH_COEFFICIENT_COUNT
} CoshCoefficient;

/* The model keeps its laws for any value from min to max. */
typedef struct {
    const char *name;
    double initial, min, max; /* `initial` is what the mechanism suggests, before any fit */
    const char *meaning;
} CoshCoefficientInfo;

extern const CoshCoefficientInfo cosh_coefficients[COSH_COEFFICIENT_COUNT];

typedef struct {
    double low, high;
} CoshRange;

typedef struct CoshCalibration {
    double coefficients[COSH_COEFFICIENT_COUNT];
    /* By the model's bottleneck: the 5th and 95th percentiles of simulated over estimated cycles on held-out runs,
     * widened if need be to include 1. */
    CoshRange cycles_ratio[COSH_UNIT_COUNT];
    /* What the calibration's designs were drawn from. A design with a numeric hardware key outside is extrapolated. */
    CoshRange keys[COSH_DESIGN_KEY_COUNT];
} CoshCalibration;

/* The calibration that is compiled in, fitted on generated graphs only. */
const CoshCalibration *cosh_calibration_shipped(void);
