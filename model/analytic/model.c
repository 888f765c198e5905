#include "model/analytic/batch.h"

#include "model/analytic/calibration.h"
#include "model/design/capacity.h"
#include "model/design/feasibility.h"
#include "model/tech/figures.h"
#include "model/tech/price.h"

typedef struct {
    double partials, results;
} Work;

/* The run as FLAG and snapshot by snapshot. */
typedef struct {
    Work flag, snapshot;
} Profile;

struct CoshModel {
    const CoshWorkload *workload;
    const CoshTechnology *technology;
    CoshCalibration calibration;
    Profile profile;
};

enum { MODE, PARTIALS, RESULTS, FP_MACS, PA_MACS, FGP_LANES, CLOCK_MHZ, ACCESS_CYCLES, FIRST_PRICE };
enum { AREA, STATIC, PEAK, MAC_UNITS, SRAM_BYTES, EXTRAPOLATED, PRICE_SLOTS };
enum {
    TERM_WORK,
    TERM_FP,
    TERM_AGGREGATORS,
    TERM_HBM,
    TERM_FIRST_PRICE,
    TERM_COUNT = TERM_FIRST_PRICE + COSH_UNIT_COUNT
};
enum { SLOT_COUNT = FIRST_PRICE + PRICE_SLOTS * COSH_UNIT_COUNT + COSH_EVENT_COUNT };

static uint32_t price_slot(CoshUnit unit)
{
    uint32_t slot = FIRST_PRICE + PRICE_SLOTS * unit;
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        slot += cosh_event_unit(event) < unit;
    return slot;
}

static uint32_t event_slot(CoshEvent event)
{
    return FIRST_PRICE + PRICE_SLOTS * (cosh_event_unit(event) + 1) + event;
}

#define KEY COSH_KEY_BIT

static const CoshTerm *terms(void)
{
    static CoshTerm table[TERM_COUNT] = {
        {"work", KEY(dataflow) | KEY(fallback_scope) | KEY(fallback_threshold), MODE, 3},
        {"fp", KEY(fp_macs), FP_MACS, 1},
        {"aggregators", KEY(fa_count) | KEY(pa_macs) | KEY(fgp_simd_units) | KEY(simd_lanes), PA_MACS, 2},
        {"hbm", KEY(clock_mhz) | KEY(hbm_channels), CLOCK_MHZ, 2},
    };
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
            table[TERM_FIRST_PRICE + unit] = (CoshTerm){cosh_unit_names[unit], cosh_price_keys(unit), price_slot(unit),
                                                        price_slot(unit + 1) - price_slot(unit)};
        g_once_init_leave(&ready, 1);
    }
    return table;
}

size_t cosh_model_term_count(G_GNUC_UNUSED const CoshModel *model)
{
    return TERM_COUNT;
}

const CoshTerm *cosh_model_term(G_GNUC_UNUSED const CoshModel *model, size_t term)
{
    return &terms()[term];
}

size_t cosh_model_slot_count(G_GNUC_UNUSED const CoshModel *model)
{
    return SLOT_COUNT;
}

static bool read_profile(const CoshWorkload *workload, Profile *profile, GError **error)
{
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, error);
    g_autoptr(CoshNeighbourhood) target = versions ? cosh_neighbourhood_new(versions, error) : NULL;
    if (!target)
        return false;
    while (cosh_versions_advance(versions)) {
        profile->snapshot.partials += (double)versions->traversal->edges_total;
        for (uint32_t i = 0; i < versions->window->target_count; i++) {
            cosh_neighbourhood_load(target, i);
            for (const CoshGroup *group = target->groups; group < target->groups + target->group_count; group++) {
                profile->flag.partials += (double)cosh_group_partials(target, group, group->live, target->partials);
                profile->flag.results += cosh_mask_count(cosh_group_results(group, true));
                profile->snapshot.results += cosh_mask_count(group->live);
            }
        }
    }
    return true;
}

CoshModel *cosh_model_new(const CoshWorkload *workload, const CoshTechnology *technology,
                          const CoshCalibration *calibration, GError **error)
{
    CoshModel model = {.workload = workload, .technology = technology};
    return read_profile(workload, &model.profile, error) ? cosh_model_recalibrated(&model, calibration) : NULL;
}

CoshModel *cosh_model_recalibrated(const CoshModel *model, const CoshCalibration *calibration)
{
    CoshModel *copy = g_memdup2(model, sizeof *model);
    copy->calibration = calibration ? *calibration : *cosh_calibration_shipped();
    return copy;
}

CoshModel *cosh_model_repriced(const CoshModel *model, const CoshTechnology *technology)
{
    CoshModel *copy = g_memdup2(model, sizeof *model);
    copy->technology = technology;
    return copy;
}

void cosh_model_free(CoshModel *model)
{
    g_free(model);
}

static void price_term(const CoshModel *model, CoshUnit unit, const CoshDesign *design, double *slots)
{
    double event_pj[COSH_EVENT_COUNT], *own = slots + price_slot(unit);
    CoshUnitPrice price = cosh_price_unit(model->technology, design, unit, event_pj);
    own[AREA] = price.area_mm2;
    own[STATIC] = price.static_w;
    own[PEAK] = price.peak_w;
    own[MAC_UNITS] = price.mac_units;
    own[SRAM_BYTES] = price.sram_bytes;
    own[EXTRAPOLATED] = 1;
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        if (cosh_event_unit(event) == unit)
            slots[event_slot(event)] = event_pj[event];
}

void cosh_model_evaluate_term(const CoshModel *model, size_t term, const CoshDesign *design, double *slots)
{
    if (term == TERM_WORK) {
        double rate = model->workload->graph->change_rate;
        bool flag = design->dataflow == COSH_DATAFLOW_FLAG && !cosh_falls_back(design, COSH_FALLBACK_WINDOW, rate) &&
                    !cosh_falls_back(design, COSH_FALLBACK_VERTEX, rate);
        const Work *work = flag ? &model->profile.flag : &model->profile.snapshot;
        slots[MODE] = flag                                     ? COSH_MODE_FLAG
                      : design->dataflow == COSH_DATAFLOW_RACE ? COSH_MODE_RACE
                                                               : COSH_MODE_SNAPSHOT;
        slots[PARTIALS] = work->partials;
        slots[RESULTS] = work->results;
    } else if (term == TERM_FP) {
        slots[FP_MACS] = (double)design->fp_macs;
    } else if (term == TERM_AGGREGATORS) {
        slots[PA_MACS] = (double)(design->fa_count * design->pa_macs);
        slots[FGP_LANES] = (double)(design->fa_count * design->fgp_simd_units * design->simd_lanes);
    } else if (term == TERM_HBM) {
        slots[CLOCK_MHZ] = design->clock_mhz;
        slots[ACCESS_CYCLES] = 2e-3 * design->clock_mhz / (double)design->hbm_channels;
    } else {
        price_term(model, (CoshUnit)(term - TERM_FIRST_PRICE), design, slots);
    }
}

static void predict(const CoshModel *model, const double *slots, CoshResult *result)
{
    const CoshWorkload *workload = model->workload;
    const double *coefficients = model->calibration.coefficients;
    double hidden = (double)workload->network.hidden_dim, *events = result->events;
    double vector_accesses = (double)cosh_stored_bytes(workload->network.hidden_dim) / COSH_ACCESS_BYTES;
    double dense_rows = workload->network.stages == COSH_STAGES_ALL ? slots[RESULTS] : 0;
    events[COSH_EVENT_FP_MAC] =
        ((double)workload->vector_count * (double)workload->network.feature_dim + 4 * hidden * dense_rows) * hidden;
    events[COSH_EVENT_PA_PARTIAL] = slots[PARTIALS];
    events[COSH_EVENT_PA_MAC] = 2 * hidden * slots[PARTIALS];
    events[COSH_EVENT_FGP_ADD] = hidden * (slots[PARTIALS] + 2 * slots[RESULTS]);
    events[COSH_EVENT_HBM_READ] =
        (double)(workload->region_bytes[COSH_REGION_INPUTS] + workload->region_bytes[COSH_REGION_LISTS]) /
            COSH_ACCESS_BYTES +
        dense_rows * vector_accesses;
    events[COSH_EVENT_HBM_WRITE] = (slots[RESULTS] + dense_rows) * vector_accesses;
    double busy[COSH_UNIT_COUNT] = {
        [COSH_UNIT_FP] = events[COSH_EVENT_FP_MAC] / slots[FP_MACS],
        [COSH_UNIT_PA] = events[COSH_EVENT_PA_MAC] / slots[PA_MACS],
        [COSH_UNIT_FGP] = events[COSH_EVENT_FGP_ADD] / slots[FGP_LANES],
        [COSH_UNIT_HBM] = (events[COSH_EVENT_HBM_READ] + events[COSH_EVENT_HBM_WRITE]) * slots[ACCESS_CYCLES] *
                          coefficients[COSH_COEFFICIENT_hbm_overhead],
    };
    double sum = 0, coupling = coefficients[COSH_COEFFICIENT_unit_coupling];
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        sum += busy[unit];
        result->bottleneck = busy[unit] > busy[result->bottleneck] ? unit : result->bottleneck;
    }
    double cycles = ceil((1 - coupling) * busy[result->bottleneck] + coupling * sum);
    CoshRunTotals totals = {.cycles = cycles,
                            .clock_mhz = slots[CLOCK_MHZ],
                            .hbm_accesses = events[COSH_EVENT_HBM_READ] + events[COSH_EVENT_HBM_WRITE],
                            .mac_ops = events[COSH_EVENT_FP_MAC] + events[COSH_EVENT_PA_MAC],
                            .partials = slots[PARTIALS]};
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        const double *price = slots + price_slot(unit);
        double dynamic_pj = 0;
        for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
            dynamic_pj += cosh_event_unit(event) == unit ? events[event] * slots[event_slot(event)] : 0;
        double energy_j = cosh_energy_j(dynamic_pj, price[STATIC], cosh_latency_s(cycles, totals.clock_mhz));
        result->units[unit] = (CoshUnitResult){price[AREA], energy_j, busy[unit] / MAX(cycles, 1)};
        totals.dynamic_pj += dynamic_pj;
        totals.static_w += price[STATIC];
        totals.peak_w += price[PEAK];
        *(unit == COSH_UNIT_HBM ? &totals.hbm_area_mm2 : &totals.core_area_mm2) += price[AREA];
        totals.mac_units += price[MAC_UNITS];
        totals.sram_bytes += price[SRAM_BYTES];
        result->extrapolated |= price[EXTRAPOLATED] != 0;
    }
    cosh_figures_from_totals(&totals, result->figures, 1);
    result->figures[COSH_FIGURE_CYCLES_LOW] = floor(cycles * model->calibration.cycles_ratio[result->bottleneck].low);
    result->figures[COSH_FIGURE_CYCLES_HIGH] = ceil(cycles * model->calibration.cycles_ratio[result->bottleneck].high);
    result->mode = (CoshMode)slots[MODE];
    result->stage_cycles[COSH_STAGE_PROJECT] = ceil(busy[COSH_UNIT_FP]);
    result->stage_cycles[COSH_STAGE_AGGREGATE] = ceil(MAX(busy[COSH_UNIT_PA], busy[COSH_UNIT_FGP]));
}

void cosh_model_combine(const CoshModel *model, const double *const *columns, size_t count, CoshBatchResults *results)
{
    for (size_t i = 0; i < count; i++) {
        double slots[SLOT_COUNT];
        for (size_t slot = 0; slot < SLOT_COUNT; slot++)
            slots[slot] = columns[slot][i];
        CoshResult result = {0};
        predict(model, slots, &result);
        for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
            results->figures[figure][i] = result.figures[figure];
        results->mode[i] = result.mode;
        results->bottleneck[i] = result.bottleneck;
        results->extrapolated[i] = result.extrapolated;
    }
}

void cosh_estimate(const CoshModel *model, const CoshDesign *design, CoshResult *result)
{
    *result = (CoshResult){.engine = COSH_ENGINE_MODEL,
                           .reason = cosh_infeasible_reason(model->workload, model->technology, design)};
    if (result->reason)
        return;
    double slots[SLOT_COUNT];
    for (size_t term = 0; term < TERM_COUNT; term++)
        cosh_model_evaluate_term(model, term, design, slots);
    predict(model, slots, result);
}
