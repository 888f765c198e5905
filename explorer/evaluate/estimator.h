/* The model for a stream of designs on one thread. Designs in a file mostly share the few keys that a term reads, so
 * each term's recent values are remembered under a hash of those keys, and designs are combined a batch at a time. */
#pragma once

#include "model/analytic/batch.h"

typedef struct CoshEstimator CoshEstimator;

/* It serves any model, as all have the same terms. */
CoshEstimator *cosh_estimator_new(const CoshModel *model);
void cosh_estimator_free(CoshEstimator *estimator);

/* For up to COSH_BATCH designs that can be built, gives the results of cosh_estimate without their details by unit,
 * stage and event. `serial` must differ between any two models that one estimator sees. */
void cosh_estimator_run(CoshEstimator *estimator, const CoshModel *model, uint64_t serial,
                        const CoshDesign *const *designs, CoshResult *const *results, size_t count);
