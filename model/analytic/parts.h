/* What a model holds, for its terms and the step that combines them. */
#pragma once

#include "model/analytic/arithmetic.h"
#include "model/analytic/batch.h"
#include "model/analytic/calibration.h"
#include "model/analytic/hbm_times.h"
#include "model/analytic/profile/profile.h"
#include "model/design/capacity.h"

#include <string.h>

/* The projections, and then the passes. */
#define COSH_DENSE_SHAPES (COSH_PROJECTIONS + COSH_PASSES)

/* One for each member of slots.def, and then one for each unit's price. */
#define COSH_TIMING_TERMS 15
#define COSH_TERMS (COSH_TIMING_TERMS + COSH_UNIT_COUNT)

/* A calibration's coefficients, by name. */
typedef struct {
#define COEFFICIENT(name, ...) double name;
#include "model/analytic/coefficients.def"
#undef COEFFICIENT
} CoshCoefficients;

struct CoshModel {
    const CoshWorkload *workload;
    const CoshTechnology *technology;
    CoshProfile *profile; /* shared with the models made from this one */
    CoshCalibration calibration;
    CoshCoefficients fit;
    CoshTerm terms[COSH_TERMS];
    double hidden_dim, heads;
    double vector_words, vector_accesses;   /* of a hidden vector */
    double partial_words, partial_accesses; /* of one with its weights */
};

static inline bool cosh_has_shape(const CoshModel *model, int shape)
{
    const CoshDenseProfile *dense = &model->profile->dense;
    return shape < COSH_PROJECTIONS ? dense->projections[shape].rows > 0
                                    : dense->passes[shape - COSH_PROJECTIONS].phases > 0;
}
