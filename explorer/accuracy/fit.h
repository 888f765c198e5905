/* Fitting the model's coefficients to simulated runs. */
#pragma once

#include "explorer/accuracy/trial.h"

/* Moves the calibration's coefficients, within their bounds, to where the estimates best match `pairs`, an array of
 * the trial's CoshPair. A coefficient that the runs say little about stays near where it was: moving it by a tenth
 * of its range, from the middle, costs about as much as a residual of `pull` / 5. */
void cosh_fit_coefficients(const CoshTrial *trial, const GPtrArray *pairs, double pull, CoshCalibration *calibration);

/* Makes the estimates of those pairs again, under another calibration. */
void cosh_estimate_again(const CoshTrial *trial, const GPtrArray *pairs, const CoshCalibration *calibration);
