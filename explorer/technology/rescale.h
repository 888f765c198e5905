/* Fits the technology constants to measured units. */
#pragma once

#include "model/design/design.h"
#include "model/tech/technology.h"

/* In the order of fitting: power depends on area, and not the other way. */
typedef enum { COSH_MEASURED_AREA, COSH_MEASURED_DYNAMIC, COSH_MEASURED_LEAKAGE, COSH_MEASURED_COUNT } CoshMeasured;

/* One figure for all the copies of one unit in one design. */
typedef struct {
    CoshDesign design;
    CoshUnit unit;
    double value;       /* mm2 or W */
    double utilization; /* at which dynamic power was measured */
} CoshMeasurement;

typedef enum {
    COSH_FINDING_DETERMINED, /* the data give its value */
    COSH_FINDING_COMBINED,   /* it moved, but the data give only its joint effect with others */
    COSH_FINDING_UNRESOLVED, /* the measurements depend on it, but other constants explain them */
    COSH_FINDING_UNSEEN,     /* no measurement depends on it */
} CoshFindingKind;

typedef struct {
    const CoshConstant *constant;
    size_t index;
    CoshFindingKind kind;
    double before, after;
    double spread; /* the standard error of its logarithm, or NAN if there are too few data to tell */
} CoshFinding;

double cosh_measurement_predict(const CoshTechnology *technology, CoshMeasured what,
                                const CoshMeasurement *measurement);

/* `measurements` holds CoshMeasurement, and may be empty. Gives a CoshFinding for each constant of that kind. */
GArray *cosh_technology_rescale(CoshTechnology *technology, CoshMeasured what, const GArray *measurements);
