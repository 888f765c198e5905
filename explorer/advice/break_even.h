/* The change rate at which FLAG stops paying on a design.
 *
 * A graph has only its own change rate, so the others are tried on stand-ins: the edges of its largest window, each
 * given a lifetime afresh, in snapshots of the same size. A large graph is scaled down first, and the feature buffer
 * with it. */
#pragma once

#include "model/analytic/model.h"

#define COSH_CHURN_POINTS 8

typedef struct {
    size_t count;                          /* 0 when a window has one snapshot, so that there is nothing to reuse */
    double change_rate[COSH_CHURN_POINTS]; /* ascending to about 1 */
    double speedup[COSH_CHURN_POINTS];     /* of FLAG without a fallback over per-snapshot execution */
    double energy_gain[COSH_CHURN_POINTS]; /* per-snapshot execution's energy over FLAG's */
} CoshChurnCurve;

/* `design` must be feasible. The cost is bounded, whatever the graph's size, but for one pass over its targets. */
bool cosh_churn_curve(const CoshWorkload *workload, const CoshTechnology *technology,
                      const CoshCalibration *calibration, const CoshDesign *design, CoshChurnCurve *curve,
                      GError **error);

/* Where `gains`, the curve's speedup or energy_gain, falls below 1, to two places: 0 if FLAG never pays, and 1 if it
 * never stops. Of several such places, the one below which FLAG gains most, counting every rate alike. */
double cosh_break_even(const CoshChurnCurve *curve, const double *gains);
