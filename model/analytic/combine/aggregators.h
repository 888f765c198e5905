/* The aggregators in one stratum of the aggregate phases. */
#pragma once

#include "model/analytic/combine/run.h"

/* In cycles, with the waits for refills and spilled partials. */
typedef struct {
    double pa, fgp, tokens;    /* summed over all tasks */
    double long_pa, long_task; /* of the task that the mean partial is in */
} CoshAggregatorTime;

/* A refill is a row miss and then its accesses, the first row of them on one bus. */
static inline double cosh_refill_cycles(CoshPlace at, double refills, double accesses)
{
    return (COSH_ROW_MISS_NS * refills + 2 * COSH_BUS_NS * smaller(accesses, COSH_ROW_ACCESSES * refills)) *
           SLOT(hbm.cycles_per_ns);
}

static inline CoshAggregatorTime cosh_aggregator_time(CoshPlace at)
{
    double pa_stalls = cosh_refill_cycles(at, PART(pa.refills), PART(td.share) * SLOT(pa.overflow_accesses));
    double fgp_stalls = cosh_refill_cycles(at, PART(fgp.refills), PART(td.share) * SLOT(fgp.overflow_accesses)) +
                        PART(room.spills) * COSH_ROW_MISS_NS * SLOT(hbm.cycles_per_ns);
    double token = SLOT(feature_buffer.latency_cycles) + COSH_PA_DEPTH_CYCLES +
                   2 * SLOT(agg_buffer.latency_cycles) * SLOT(td.buffered_share);
    double long_pa = PART(pa.long_cycles) + PART(td.long_share) * pa_stalls;
    double long_fgp = PART(fgp.long_cycles) + PART(td.long_share) * fgp_stalls;
    return (CoshAggregatorTime){
        .pa = PART(pa.cycles) + pa_stalls,
        .fgp = PART(fgp.cycles) + fgp_stalls,
        .tokens = PART(td.dispatched) * token,
        .long_pa = long_pa,
        .long_task = mix(long_pa + long_fgp, larger(long_pa, long_fgp), SLOT(widths.coordinated)) + token,
    };
}

/* The square of the aggregators' time, banks included. A coordinated aggregator works on several tasks at once; an
 * uncoordinated one takes each through its PA, its tokens and its FGP in turn. */
static inline double cosh_aggregators_squared(CoshPlace at, CoshAggregatorTime time)
{
    double per_aggregator = SLOT(widths.per_aggregator), in_turn = time.pa + time.fgp + time.tokens;
    double units = overlap(square(time.pa), square(time.fgp), FIT(gather_coupling));
    double coordinated = overlap(units, square(in_turn * (1.0 / COSH_FA_TASKS)), FIT(gather_coupling));
    double aggregators = mix(square(in_turn), coordinated, SLOT(widths.coordinated)) * square(per_aggregator);

    double vectors = PART(hdl.entries) + PART(cache.misses) + PART(cache.write_backs);
    double banks = larger(FIT(bank_time) * PART(td.agg_words) * SLOT(agg_buffer.per_bank),
                          vectors * at.model->vector_words * SLOT(feature_buffer.per_bank));
    return overlap(aggregators, square(banks), FIT(queue_coupling) + FIT(bank_coupling) * per_aggregator);
}
