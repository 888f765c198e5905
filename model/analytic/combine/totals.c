/* From the phases' times and the terms' counts to the figures of each design. */
#include "model/analytic/terms/prices.h"

#include "model/analytic/combine/loader.h"
#include "model/tech/figures.h"

#define MISS_NS 45 /* what the bottleneck's rule charges for a read */

static inline double sum_of(const CoshColumn *columns, size_t count, size_t design)
{
    double sum = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        sum += columns[i][design];
    return sum;
}

/* Of a slot over the strata, or over the shapes. */
#define SUM(name) sum_of(at.slots->name, G_N_ELEMENTS(at.slots->name), at.design)
#define EVENT(id) run->events[COSH_EVENT_##id][at.design]
#define BUSY(unit) run->busy_cycles[COSH_UNIT_##unit][at.design]

static inline void count_events(CoshPlace at, double projected, CoshRun *run)
{
    double hidden = at.model->hidden_dim, heads = at.model->heads, words = at.model->vector_words;
    double results = SUM(td.results), gathers = SLOT(td.gathers);
    double agg_words =
        SUM(td.agg_words) + SUM(tiles.loaded_words) + SUM(tiles.stored_words) + SUM(tiles.vector_words) + SUM(fp.words);
    double agg_writes = SLOT(td.agg_writes) + SLOT(tiles.agg_writes) + SLOT(fp.agg_writes);
    EVENT(HDL_ID) = SLOT(td.list_words);
    EVENT(HDL_MERGE) = SLOT(td.references) * SLOT(hdl.hierarchical);
    EVENT(HDL_SORT) = SLOT(hdl.sort_steps);
    EVENT(CVF_COMPARE) = SLOT(td.filtered_ids);
    EVENT(FP_MAC) = SLOT(tiles.fp_macs);
    EVENT(TD_TASK) = SUM(td.dispatched);
    EVENT(PA_MAC) = SLOT(td.pa_macs);
    EVENT(PA_PARTIAL) = SLOT(policy.partials);
    EVENT(PA_EXPONENTIAL) = SLOT(policy.partials) * heads;
    EVENT(PA_DELTA) = SLOT(td.deltas);
    EVENT(FGP_ADD) = (gathers + SLOT(td.sums_added)) * hidden + SLOT(tiles.adds);
    EVENT(FGP_MAC) = gathers * heads + results * hidden + SLOT(tiles.macs);
    EVENT(FGP_SPECIAL) = results * (hidden + heads) + SLOT(tiles.specials);
    EVENT(AGG_READ) = excess(agg_words, agg_writes);
    EVENT(AGG_WRITE) = agg_writes;
    EVENT(FEATURE_READ) = (SUM(hdl.entries) + SUM(cache.write_backs) + SUM(cache.projection_write_backs)) * words;
    EVENT(FEATURE_WRITE) = (projected + SUM(cache.misses)) * words;
    EVENT(WEIGHT_READ) = SLOT(fp.weight_reads);
    EVENT(WEIGHT_WRITE) = SLOT(tiles.weight_writes);
    EVENT(HBM_ACTIVATE) = run->sums.activates[at.design];
    EVENT(HBM_READ) = ceil(run->sums.reads[at.design]);
    EVENT(HBM_WRITE) = ceil(run->sums.writes[at.design]);
}

_Static_assert(COSH_EVENT_COUNT == 22, "count_events must predict every event");

static inline double look_up_cycles(CoshPlace at)
{
    return cosh_look_up_cycles(SUM(hdl.entries), SUM(hdl.batches));
}

static inline void count_busy_cycles(CoshPlace at, CoshRun *run)
{
    BUSY(HDL) =
        larger(larger(SUM(td.admitted), SUM(hdl.merge_cycles)), larger(SUM(hdl.sort_cycles), look_up_cycles(at)));
    BUSY(CVF) = SUM(cvf.cycles);
    BUSY(FP) = SUM(fp.cycles);
    BUSY(TD) = EVENT(TD_TASK);
    BUSY(PA) = SLOT(pa.busy_cycles) * SLOT(widths.per_aggregator);
    BUSY(FGP) = SLOT(fgp.busy_cycles) * SLOT(widths.per_aggregator) + SUM(tiles.vector_ops) * SLOT(widths.per_lane);
    BUSY(AGG_BUFFER) = (EVENT(AGG_READ) + EVENT(AGG_WRITE)) * SLOT(agg_buffer.per_bank);
    BUSY(FEATURE_BUFFER) = (EVENT(FEATURE_READ) + EVENT(FEATURE_WRITE)) * SLOT(feature_buffer.per_bank);
    BUSY(WEIGHT_BUFFER) = EVENT(WEIGHT_READ) * SLOT(weight_buffer.per_bank);
    BUSY(HBM) = (EVENT(HBM_READ) + EVENT(HBM_WRITE)) * COSH_BUS_NS * SLOT(hbm.channel_cycles);
}

/* The waiting that a unit's own size causes, by the rule that names the simulator's bottleneck. */
static inline double waiting_cycles(CoshPlace at, const CoshRun *run, CoshUnit unit)
{
    double miss = MISS_NS * SLOT(hbm.cycles_per_ns), lists = SUM(td.admitted) * miss;
    double transfers = SUM(cache.misses) * at.model->vector_accesses * COSH_BUS_NS * SLOT(hbm.channel_cycles);
    double loading =
        SUM(hdl.merge_cycles) + SUM(hdl.sort_cycles) + look_up_cycles(at) + SUM(hdl.missing) * miss + transfers;
    switch (unit) {
    case COSH_UNIT_HDL:
        return mix((loading + lists + SLOT(pa.busy_cycles)) * SLOT(widths.per_aggregator),
                   loading * SLOT(widths.per_batch_slot), SLOT(hdl.hierarchical));
    case COSH_UNIT_TD:
        return (2 * lists + SLOT(pa.busy_cycles) + SLOT(fgp.busy_cycles)) * SLOT(hdl.per_max_task);
    case COSH_UNIT_AGG_BUFFER:
        return run->sums.room_waits[at.design];
    case COSH_UNIT_HBM:
        return EVENT(HBM_READ) * MISS_NS * SLOT(hbm.slot_cycles);
    default:
        return 0;
    }
}

/* The phases run one after another, and no unit is busy for longer than the run. */
static inline void find_cycles(CoshPlace at, const CoshRun *run, CoshBatchResults *results)
{
    size_t i = at.design;
    double cycles = run->sums.aggregate_cycles[i], worst = -1, bottleneck = 0, low = 1, high = 1;
#pragma GCC unroll 16
    for (int shape = 0; shape < COSH_DENSE_SHAPES; shape++)
        cycles += run->dense_cycles[shape][i];
#pragma GCC unroll 16
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        double charged = larger(run->busy_cycles[unit][i], waiting_cycles(at, run, unit));
        CoshRange ratio = at.model->calibration.cycles_ratio[unit];
        bottleneck = charged > worst ? (double)unit : bottleneck;
        low = charged > worst ? ratio.low : low;
        high = charged > worst ? ratio.high : high;
        worst = larger(worst, charged);
        cycles = larger(cycles, run->busy_cycles[unit][i]);
    }
    cycles = ceil(larger(cycles, 1));
    results->figures[COSH_FIGURE_CYCLES][i] = cycles;
    results->figures[COSH_FIGURE_CYCLES_LOW][i] = floor(cycles * low);
    results->figures[COSH_FIGURE_CYCLES_HIGH][i] = ceil(cycles * high);
    results->bottleneck[i] = bottleneck;
    results->mode[i] = SLOT(policy.mode);
}

/* The price terms' columns, by what they hold. */
typedef struct {
    CoshColumn of[COSH_PRICE_SLOTS][COSH_UNIT_COUNT], event_pj[COSH_EVENT_COUNT];
} Prices;

_Static_assert(COSH_UNIT_HBM + 1 == COSH_UNIT_COUNT, "the core is every unit before the HBM");

static inline void price_run(CoshPlace at, const Prices *prices, const CoshRun *run, CoshBatchResults *results)
{
    size_t i = at.design;
    double dynamic_pj = 0;
#pragma GCC unroll 32
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        dynamic_pj += run->events[event][i] * prices->event_pj[event][i];
    CoshRunTotals totals = {
        .cycles = results->figures[COSH_FIGURE_CYCLES][i],
        .clock_mhz = SLOT(hbm.clock_mhz),
        .dynamic_pj = dynamic_pj,
        .static_w = sum_of(prices->of[COSH_PRICE_STATIC_W], COSH_UNIT_COUNT, i),
        .peak_w = sum_of(prices->of[COSH_PRICE_PEAK_W], COSH_UNIT_COUNT, i),
        .core_area_mm2 = sum_of(prices->of[COSH_PRICE_AREA_MM2], COSH_UNIT_HBM, i),
        .hbm_area_mm2 = prices->of[COSH_PRICE_AREA_MM2][COSH_UNIT_HBM][i],
        .mac_units = sum_of(prices->of[COSH_PRICE_MAC_UNITS], COSH_UNIT_COUNT, i),
        .sram_bytes = sum_of(prices->of[COSH_PRICE_SRAM_BYTES], COSH_UNIT_COUNT, i),
        .hbm_accesses = EVENT(HBM_READ) + EVENT(HBM_WRITE),
        .mac_ops = floor(EVENT(FP_MAC) + EVENT(PA_MAC) + EVENT(FGP_MAC) + 0.5),
        .partials = EVENT(PA_PARTIAL),
    };
    cosh_figures_from_totals(&totals, &results->figures[0][i], COSH_BATCH);
    results->extrapolated[i] = smaller(sum_of(prices->of[COSH_PRICE_EXTRAPOLATED], COSH_UNIT_COUNT, i), 1);
}

COSH_VECTORISED static void add_up(const CoshModel *model, const CoshColumns *slots, const Prices *prices, size_t count,
                                   CoshRun *run, CoshBatchResults *results)
{
    double projected = (double)model->workload->vector_count;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        CoshPlace at = {model, slots, i, 0};
        count_events(at, projected, run);
        count_busy_cycles(at, run);
        find_cycles(at, run, results);
        price_run(at, prices, run, results);
    }
}

void cosh_combine(const CoshModel *model, const double *const *columns, size_t count, CoshKeyMask changed, CoshRun *run,
                  CoshBatchResults *results)
{
    CoshColumns slots;
    Prices prices;
    memcpy(&slots, (const void *)columns, sizeof slots);
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        for (CoshPriceSlot slot = 0; slot < COSH_PRICE_SLOTS; slot++)
            prices.of[slot][unit] = columns[cosh_price_slot(unit) + slot];
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        prices.event_pj[event] = columns[cosh_event_slot(event)];
    if (changed & ~COSH_DENSE_ONLY_KEYS)
        cosh_time_aggregation(model, &slots, count, &results->aggregation);
    run->sums = results->aggregation;
    cosh_time_dense_phases(model, &slots, count, run);
    add_up(model, &slots, &prices, count, run, results);
}

void cosh_model_combine(const CoshModel *model, const double *const *columns, size_t count, CoshKeyMask changed,
                        CoshBatchResults *results)
{
    CoshRun run;
    cosh_combine(model, columns, count, changed, &run, results);
}
