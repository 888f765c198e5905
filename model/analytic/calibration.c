#include "model/analytic/calibration.h"

const CoshCoefficientInfo cosh_coefficients[COSH_COEFFICIENT_COUNT] = {
#define COEFFICIENT(name, initial, min, max, meaning) {#name, initial, min, max, meaning},
#include "model/analytic/coefficients.def"
#undef COEFFICIENT
};

const CoshCalibration *cosh_calibration_shipped(void)
{
    static const CoshCalibration shipped = {
#include "model/analytic/shipped.inc"
    };
    return &shipped;
}
