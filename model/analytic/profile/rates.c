#include "model/analytic/profile/rates.h"

#include <glib.h>

static void add_work(CoshRateWork *sum, const CoshRateWork *work)
{
    sum->flag_partials += work->flag_partials;
    sum->snapshot_partials += work->snapshot_partials;
    sum->saved_results += work->saved_results;
}

uint32_t cosh_rate_step(double rate)
{
    uint32_t step = (uint32_t)(rate * COSH_RATE_STEPS);
    return step + (rate > (double)step / COSH_RATE_STEPS);
}

void cosh_rates_add(CoshRates *rates, double rate, const CoshRateWork *work)
{
    uint32_t step = cosh_rate_step(rate);
    rates->highest[step] = MAX(rates->highest[step], rate);
    add_work(&rates->before[step + 1], work);
}

void cosh_rates_sum(CoshRates *rates)
{
    for (uint32_t step = 0; step <= COSH_RATE_STEPS; step++)
        add_work(&rates->before[step + 1], &rates->before[step]);
}

uint32_t cosh_rates_first_fallen(const CoshRates *rates, double threshold)
{
    uint32_t step = cosh_rate_step(threshold);
    return step + (rates->highest[step] <= threshold);
}
