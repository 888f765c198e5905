/* All that the model keeps of a workload. Its size is the same for every graph. */
#pragma once

#include "model/analytic/profile/dense.h"
#include "model/analytic/profile/rates.h"
#include "model/analytic/profile/reuse.h"

#define COSH_DATAFLOWS 3

/* Targets fall into bands by their change rate, each band of so many steps of rates.h. */
#define COSH_RATE_BANDS 11
#define COSH_BAND_STEPS (COSH_RATE_STEPS / (COSH_RATE_BANDS - 1))

/* The whole run under one dataflow, with no fallback. */
typedef struct {
    double partials;
    CoshHistogram visits;
    CoshReuse reuse[COSH_STRATA];
} CoshStream;

/* A plain profile leaves RACE's stream and `fallen` empty. */
typedef enum { COSH_PROFILE_WHOLE, COSH_PROFILE_PLAIN } CoshProfileScope;

typedef struct {
    CoshProfileScope scope;
    double aggregate_phases;            /* windows and layers that have a target */
    double largest_phase_vectors;       /* the most that one of them uses */
    CoshStream streams[COSH_DATAFLOWS]; /* by CoshDataflow */

    CoshRates window_rates, target_rates;
    /* For the fallback by vertex, in FLAG's order and strata: the FLAG visits of the targets in the bands before each,
     * and the per-snapshot visits of those in it and after it. */
    CoshHistogram kept[COSH_RATE_BANDS + 1], fallen[COSH_RATE_BANDS + 1];

    CoshDenseProfile dense;
} CoshProfile;

/* The band of a step of rates.h: band 0 has the rate 0, and band b the rates up to b tenths. */
static inline uint32_t cosh_rate_band(uint32_t step)
{
    return (step + COSH_BAND_STEPS - 1) / COSH_BAND_STEPS;
}

/* One pass over the workload, linear in edges_total. The result is a g_atomic_rc_box. */
CoshProfile *cosh_profile_new(const CoshWorkload *workload, CoshProfileScope scope, GError **error);
