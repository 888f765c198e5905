/* A calibration, and its errors on runs that were held out from the fit. */
#pragma once

#include "explorer/accuracy/trial.h"
#include "explorer/output/print.h"

typedef enum {
    COSH_FIT_REFINE,  /* from a good start, for these workloads: it stays close, and holds out runs */
    COSH_FIT_GENERAL, /* from a rough start, for any workload: it moves freely, and holds out whole workloads */
} CoshFitKind;

typedef struct {
    CoshCalibration calibration;
    bool improved;          /* otherwise the coefficients are those of the start */
    json_t *before, *after; /* as cosh_agreement gives them */
} CoshCalibrated;

/* Deals the runs into folds, and estimates each fold by a fit to the others. If those estimates are clearly better
 * than the start's, the coefficients are fitted to all runs. The error bars come from the held-out estimates. The
 * estimates in the pairs are overwritten. */
CoshCalibrated cosh_cross_validate(CoshTrial *trial, const CoshCalibration *start, CoshFitKind kind);

void cosh_calibrated_clear(CoshCalibrated *calibrated);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshCalibrated, cosh_calibrated_clear)

/* The errors before and after, as tables for people. */
void cosh_calibrated_print(const CoshCalibrated *calibrated);
