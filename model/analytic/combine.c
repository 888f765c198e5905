/* From the phases' times and the terms' counts to the figures of each design. */
#include "model/analytic/hbm.h"
#include "model/analytic/prices.h"
#include "model/analytic/run.h"
#include "model/tech/figures.h"

#include <string.h>

#define MISS_NS 45 /* what the bottleneck's rule charges for a read */

static inline double sum_of(const CoshColumn *columns, int count, size_t i)
{
    double sum = 0;
#pragma GCC unroll 8
    for (int k = 0; k < count; k++)
        sum += columns[k][i];
    return sum;
}

#define SUM(array) sum_of(array, G_N_ELEMENTS(array), i)

COSH_VECTORISED static void count_events(const CoshModel *model, const CoshColumns *s, size_t count, CoshRun *run)
{
    double hidden = model->hidden_dim, heads = (double)model->workload->network.heads, words = model->vector_words;
    double projected = (double)model->workload->vector_count;
    double(*events)[COSH_BATCH] = run->events;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double results = SUM(s->tasks.results), gathers = s->tasks.gathers[i];
        double agg_words =
            SUM(s->tasks.agg_words) + SUM(s->tiles.moved_words) + SUM(s->tiles.vector_words) + SUM(s->fp.words);
        double agg_writes = s->tasks.agg_writes[i] + s->tiles.agg_writes[i] + s->fp.agg_writes[i];
        double write_backs = SUM(s->tasks.write_backs) + SUM(s->tasks.projection_write_backs);
        events[COSH_EVENT_HDL_ID][i] = SUM(s->tasks.list_words);
        events[COSH_EVENT_HDL_MERGE][i] = s->tasks.references[i] * s->hdl.hierarchical[i];
        events[COSH_EVENT_HDL_SORT][i] = s->hdl.sort_steps[i];
        events[COSH_EVENT_CVF_COMPARE][i] = s->tasks.filtered_ids[i];
        events[COSH_EVENT_FP_MAC][i] = s->tiles.fp_macs[i];
        events[COSH_EVENT_TD_TASK][i] = SUM(s->tasks.dispatched);
        events[COSH_EVENT_PA_MAC][i] = s->tasks.pa_macs[i];
        events[COSH_EVENT_PA_PARTIAL][i] = s->policy.partials[i];
        events[COSH_EVENT_PA_EXPONENTIAL][i] = s->policy.partials[i] * heads;
        events[COSH_EVENT_PA_DELTA][i] = s->tasks.deltas[i];
        events[COSH_EVENT_FGP_ADD][i] = (gathers + s->tasks.sums_added[i]) * hidden + s->tiles.adds[i];
        events[COSH_EVENT_FGP_MAC][i] = gathers * heads + results * hidden + s->tiles.macs[i];
        events[COSH_EVENT_FGP_SPECIAL][i] = results * (hidden + heads) + s->tiles.specials[i];
        events[COSH_EVENT_AGG_READ][i] = excess(agg_words, agg_writes);
        events[COSH_EVENT_AGG_WRITE][i] = agg_writes;
        events[COSH_EVENT_FEATURE_READ][i] = (SUM(s->hdl.entries) + write_backs) * words;
        events[COSH_EVENT_FEATURE_WRITE][i] = (projected + SUM(s->tasks.misses)) * words;
        events[COSH_EVENT_WEIGHT_READ][i] = s->fp.weight_reads[i];
        events[COSH_EVENT_WEIGHT_WRITE][i] = s->tiles.weight_writes[i];
        events[COSH_EVENT_HBM_ACTIVATE][i] = run->activates[i];
        events[COSH_EVENT_HBM_READ][i] = ceil(run->reads[i]);
        events[COSH_EVENT_HBM_WRITE][i] = ceil(run->writes[i]);
    }
}

COSH_VECTORISED static void count_busy_cycles(const CoshColumns *s, size_t count, CoshRun *run)
{
    double(*events)[COSH_BATCH] = run->events, (*busy)[COSH_BATCH] = run->busy_cycles;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double per_aggregator = s->counts.per_aggregator[i];
        double look_up = SUM(s->hdl.entries) / COSH_LOADER_IDS_PER_CYCLE + SUM(s->hdl.batches) / 2;
        busy[COSH_UNIT_HDL][i] =
            larger(larger(SUM(s->tasks.admitted), SUM(s->hdl.merge_cycles)), larger(SUM(s->hdl.sort_cycles), look_up));
        busy[COSH_UNIT_CVF][i] = SUM(s->cvf.cycles);
        busy[COSH_UNIT_FP][i] = SUM(s->fp.cycles);
        busy[COSH_UNIT_TD][i] = events[COSH_EVENT_TD_TASK][i];
        busy[COSH_UNIT_PA][i] = s->pa.busy_cycles[i] * per_aggregator;
        busy[COSH_UNIT_FGP][i] = (s->fgp.busy_cycles[i] + SUM(s->tiles.vector_ops) / s->fgp.lanes[i]) * per_aggregator;
        busy[COSH_UNIT_AGG_BUFFER][i] =
            (events[COSH_EVENT_AGG_READ][i] + events[COSH_EVENT_AGG_WRITE][i]) * s->agg_buffer.per_bank[i];
        busy[COSH_UNIT_FEATURE_BUFFER][i] =
            (events[COSH_EVENT_FEATURE_READ][i] + events[COSH_EVENT_FEATURE_WRITE][i]) * s->feature_buffer.per_bank[i];
        busy[COSH_UNIT_WEIGHT_BUFFER][i] = events[COSH_EVENT_WEIGHT_READ][i] * s->weight_buffer.per_bank[i];
        busy[COSH_UNIT_HBM][i] =
            (events[COSH_EVENT_HBM_READ][i] + events[COSH_EVENT_HBM_WRITE][i]) * COSH_BUS_NS * s->hbm.channel_cycles[i];
    }
}

/* Sets the cycles, their interval and the bottleneck. No unit is busy for longer than the run. */
COSH_VECTORISED static void find_cycles(const CoshModel *model, const CoshColumns *s, size_t count, const CoshRun *run,
                                        CoshBatchResults *results)
{
    const CoshRange *ratios = model->calibration.cycles_ratio;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double cycles = run->aggregate_cycles[i], miss = MISS_NS * s->hbm.cycles_per_ns[i];
#pragma GCC unroll 8
        for (int shape = 0; shape < COSH_DENSE_SHAPES; shape++)
            cycles += run->dense_cycles[shape][i];
        double td_waits =
            (2 * miss * SUM(s->tasks.admitted) + s->pa.busy_cycles[i] + s->fgp.busy_cycles[i]) / s->hdl.max_tasks[i];
        double hbm_waits = run->reads[i] * MISS_NS * s->hbm.slot_cycles[i];
        double worst = -1, bottleneck = 0, low = 1, high = 1;
#pragma GCC unroll 16
        for (int unit = 0; unit < COSH_UNIT_COUNT; unit++) {
            double waits = unit == COSH_UNIT_HDL          ? run->hdl_waits[i]
                           : unit == COSH_UNIT_TD         ? td_waits
                           : unit == COSH_UNIT_AGG_BUFFER ? run->room_waits[i]
                           : unit == COSH_UNIT_HBM        ? hbm_waits
                                                          : 0;
            double charged = larger(run->busy_cycles[unit][i], waits), unit_low = ratios[unit].low,
                   unit_high = ratios[unit].high;
            bottleneck = charged > worst ? unit : bottleneck;
            low = charged > worst ? unit_low : low;
            high = charged > worst ? unit_high : high;
            worst = larger(worst, charged);
            cycles = larger(cycles, run->busy_cycles[unit][i]);
        }
        cycles = ceil(larger(cycles, 1));
        results->figures[COSH_FIGURE_CYCLES][i] = cycles;
        results->figures[COSH_FIGURE_CYCLES_LOW][i] = floor(cycles * low);
        results->figures[COSH_FIGURE_CYCLES_HIGH][i] = ceil(cycles * high);
        results->bottleneck[i] = bottleneck;
        results->mode[i] = s->policy.mode[i];
    }
}

static inline double sum_prices(const double *const *columns, CoshPriceSlot slot, CoshUnit end, size_t i)
{
    double sum = 0;
#pragma GCC unroll 16
    for (CoshUnit unit = 0; unit < end; unit++)
        sum += columns[cosh_price_slot(unit) + slot][i];
    return sum;
}

COSH_VECTORISED static void price_run(const double *const *columns, const CoshColumns *s, size_t count,
                                      const CoshRun *run, CoshBatchResults *results)
{
    const double(*events)[COSH_BATCH] = run->events;
#pragma GCC ivdep
    for (size_t i = 0; i < count; i++) {
        double dynamic_pj = 0;
#pragma GCC unroll 32
        for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
            dynamic_pj += events[event][i] * columns[cosh_event_slot(event)][i];
        CoshRunTotals sums = {
            .cycles = results->figures[COSH_FIGURE_CYCLES][i],
            .clock_mhz = s->hbm.clock_mhz[i],
            .dynamic_pj = dynamic_pj,
            .static_w = sum_prices(columns, COSH_PRICE_STATIC_W, COSH_UNIT_COUNT, i),
            .peak_w = sum_prices(columns, COSH_PRICE_PEAK_W, COSH_UNIT_COUNT, i),
            .core_area_mm2 = sum_prices(columns, COSH_PRICE_AREA_MM2, COSH_UNIT_HBM, i),
            .hbm_area_mm2 = columns[cosh_price_slot(COSH_UNIT_HBM) + COSH_PRICE_AREA_MM2][i],
            .mac_units = sum_prices(columns, COSH_PRICE_MAC_UNITS, COSH_UNIT_COUNT, i),
            .sram_bytes = sum_prices(columns, COSH_PRICE_SRAM_BYTES, COSH_UNIT_COUNT, i),
            .hbm_accesses = events[COSH_EVENT_HBM_READ][i] + events[COSH_EVENT_HBM_WRITE][i],
            .mac_ops =
                ceil(events[COSH_EVENT_FP_MAC][i] + events[COSH_EVENT_PA_MAC][i] + events[COSH_EVENT_FGP_MAC][i]),
            .partials = events[COSH_EVENT_PA_PARTIAL][i],
        };
        cosh_figures_from_totals(&sums, &results->figures[0][i], COSH_BATCH);
        results->extrapolated[i] = smaller(sum_prices(columns, COSH_PRICE_EXTRAPOLATED, COSH_UNIT_COUNT, i), 1);
    }
}

void cosh_combine(const CoshModel *model, const double *const *columns, size_t count, CoshRun *run,
                  CoshBatchResults *results)
{
    CoshColumns slots;
    memcpy((void *)&slots, (const void *)columns, sizeof slots);
    cosh_time_aggregation(model, &slots, count, run);
    cosh_time_dense_phases(model, &slots, count, run);
    count_events(model, &slots, count, run);
    count_busy_cycles(&slots, count, run);
    find_cycles(model, &slots, count, run, results);
    price_run(columns, &slots, count, run, results);
}

void cosh_model_combine(const CoshModel *model, const double *const *columns, size_t count, CoshBatchResults *results)
{
    CoshRun run;
    cosh_combine(model, columns, count, &run, results);
}
