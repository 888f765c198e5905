/* What changing one key does to a design, found by pricing the changed design with the model. */
#pragma once

#include "explorer/output/print.h"
#include "model/analytic/model.h"

/* A smaller gain in latency is within the model's own error, and is not advised. */
#define COSH_LEAST_GAIN 0.02

typedef struct {
    const CoshModel *model;
    CoshDesign design;
    CoshResult result; /* the model's, so that its bias cancels in every ratio */
} CoshBaseline;

typedef struct {
    const CoshKey *key; /* NULL for no change at all */
    double from, to;
    double latency_ratio, energy_ratio, traffic_ratio, added_area_mm2;
} CoshTrial;

/* The effect of going from the baseline to `design`; false if that cannot be built. */
bool cosh_try_design(const CoshBaseline *baseline, const CoshDesign *design, CoshTrial *trial);
bool cosh_try_value(const CoshBaseline *baseline, const CoshKey *key, double value, CoshTrial *trial);

/* Higher is better; 0 or less rules the trial out. */
typedef double CoshMerit(const CoshTrial *trial);

/* Of the changes to one of `keys` that gain at least COSH_LEAST_GAIN, the one of most merit. A size is tried at a
 * quarter, half, twice and four times its value, and any other key over its whole range. */
CoshTrial cosh_best_trial(const CoshBaseline *baseline, CoshKeyMask keys, CoshMerit *merit);

/* Merit by latency alone. */
double cosh_gain(const CoshTrial *trial);

/* JSON null for no change. */
json_t *cosh_trial_to_json(const CoshTrial *trial);
