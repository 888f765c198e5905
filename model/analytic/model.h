/* The analytical model: a workload is profiled once, after which a design costs O(1) and no allocation. */
#pragma once

#include "model/design/design.h"
#include "model/design/result.h"
#include "model/graph/workload.h"
#include "model/tech/technology.h"

typedef struct CoshCalibration CoshCalibration;
typedef struct CoshModel CoshModel;

/* Profiles the workload, which must outlive the model, as must the technology. A NULL calibration is the shipped one.
 * The calibration is copied. The model is immutable; threads share it. */
CoshModel *cosh_model_new(const CoshWorkload *workload, const CoshTechnology *technology,
                          const CoshCalibration *calibration, GError **error);

/* Quicker to make, and gives the same estimates, but only for the flag and snapshot dataflows with no fallback. */
CoshModel *cosh_model_new_plain(const CoshWorkload *workload, const CoshTechnology *technology,
                                const CoshCalibration *calibration, GError **error);

/* The same profile under another calibration or technology, in O(1). Either model may be freed first. */
CoshModel *cosh_model_recalibrated(const CoshModel *model, const CoshCalibration *calibration);
CoshModel *cosh_model_repriced(const CoshModel *model, const CoshTechnology *technology);

void cosh_model_free(CoshModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshModel, cosh_model_free)

/* One design: every term of batch.h, then a batch of one. */
void cosh_estimate(const CoshModel *model, const CoshDesign *design, CoshResult *result);
