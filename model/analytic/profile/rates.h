/* The run's work by the change rate of its windows, or of its targets, so that any fallback threshold costs O(1). */
#pragma once

#include <stdint.h>

#define COSH_RATE_STEPS 1000

typedef struct {
    double flag_partials, snapshot_partials;
    double saved_results; /* those that FLAG does not compute because they did not change */
} CoshRateWork;

/* Step j has the rates above (j - 1) / COSH_RATE_STEPS, up to and including j / COSH_RATE_STEPS. Start it zeroed. */
typedef struct {
    double highest[COSH_RATE_STEPS + 1];      /* rate in each step */
    CoshRateWork before[COSH_RATE_STEPS + 2]; /* once summed: the work of all earlier steps */
} CoshRates;

uint32_t cosh_rate_step(double rate);
void cosh_rates_add(CoshRates *rates, double rate, const CoshRateWork *work);

/* Called once, after the last addition. */
void cosh_rates_sum(CoshRates *rates);

/* The first step that falls back at this threshold; one that the threshold cuts falls back whole. */
uint32_t cosh_rates_first_fallen(const CoshRates *rates, double threshold);
