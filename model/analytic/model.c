/* The model's life cycle, its table of terms, and one design through all of them. */
#include "model/analytic/prices.h"
#include "model/analytic/run.h"
#include "model/design/feasibility.h"
#include "model/tech/figures.h"
#include "model/tech/price.h"

#include <string.h>

#define KEY COSH_KEY_BIT
#define POLICY_KEYS (KEY(dataflow) | KEY(fallback_scope) | KEY(fallback_threshold))
#define TASK_KEYS (POLICY_KEYS | KEY(split_degree) | KEY(gall_array_bytes) | KEY(feature_buffer_bytes))

typedef struct {
    CoshTerm term;
    CoshTermFunction *evaluate; /* NULL for a price */
} Row;

#define SLOTS_OF(name) offsetof(CoshSlots, name) / sizeof(double), sizeof(((CoshSlots *)NULL)->name) / sizeof(double)
#define ROW(name, keys) ((Row){{#name, keys, SLOTS_OF(name)}, cosh_##name##_term})

enum { TIMING_TERMS = 14, TERMS = TIMING_TERMS + COSH_UNIT_COUNT };

static void list_terms(Row rows[TERMS])
{
    const Row timing[TIMING_TERMS] = {
        ROW(policy, POLICY_KEYS),
        ROW(tasks, TASK_KEYS),
        ROW(cvf, TASK_KEYS | KEY(cvf_comparators) | KEY(update_buffer_bytes) | KEY(parallel_filter)),
        ROW(hdl, TASK_KEYS | KEY(common_array_bytes) | KEY(max_tasks) | KEY(hierarchical_loader)),
        ROW(pa, TASK_KEYS | KEY(pa_macs) | KEY(feature_buffer_banks) | KEY(agg_buffer_banks)),
        ROW(fgp, TASK_KEYS | KEY(fgp_simd_units) | KEY(simd_lanes) | KEY(delta_array_bytes) | KEY(agg_buffer_banks)),
        ROW(room, TASK_KEYS | KEY(agg_buffer_bytes)),
        ROW(tiles, POLICY_KEYS | KEY(agg_buffer_bytes) | KEY(weight_buffer_bytes)),
        ROW(fp, POLICY_KEYS | KEY(agg_buffer_bytes) | KEY(fp_macs) | KEY(fp_cols) | KEY(fp_dataflow)),
        ROW(hbm, KEY(hbm_channels) | KEY(max_outstanding) | KEY(clock_mhz)),
        ROW(counts, KEY(fa_count) | KEY(coordinated_aggregator) | KEY(prefetch_depth) | KEY(hierarchical_loader)),
        ROW(agg_buffer, cosh_price_keys(COSH_UNIT_AGG_BUFFER)),
        ROW(feature_buffer, cosh_price_keys(COSH_UNIT_FEATURE_BUFFER)),
        ROW(weight_buffer, cosh_price_keys(COSH_UNIT_WEIGHT_BUFFER)),
    };
    memcpy(rows, timing, sizeof timing);
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        uint32_t first = (uint32_t)cosh_price_slot(unit), end = (uint32_t)cosh_price_slot(unit + 1);
        rows[TIMING_TERMS + unit] = (Row){{cosh_unit_names[unit], cosh_price_keys(unit), first, end - first}, NULL};
    }
}

/* What cosh_model_new allocates. */
typedef struct {
    CoshModel model;
    Row rows[TERMS];
} Whole;

static const Row *rows_of(const CoshModel *model)
{
    return ((const Whole *)model)->rows;
}

static CoshModel *assemble(const CoshWorkload *workload, const CoshTechnology *technology,
                           const CoshCalibration *calibration, CoshProfile *profile)
{
    int64_t hidden = workload->network.hidden_dim;
    Whole *whole = g_new(Whole, 1);
    whole->model = (CoshModel){.workload = workload,
                               .technology = technology,
                               .profile = profile,
                               .calibration = calibration ? *calibration : *cosh_calibration_shipped(),
                               .hidden_dim = (double)hidden,
                               .vector_words = (double)cosh_buffer_words(hidden),
                               .vector_accesses = (double)cosh_stored_bytes(hidden) / COSH_ACCESS_BYTES};
    memcpy(&whole->model.fit, whole->model.calibration.coefficients, sizeof(CoshFit));
    list_terms(whole->rows);
    return &whole->model;
}

CoshModel *cosh_model_new(const CoshWorkload *workload, const CoshTechnology *technology,
                          const CoshCalibration *calibration, GError **error)
{
    CoshProfile *profile = cosh_profile_new(workload, error);
    return profile ? assemble(workload, technology, calibration, profile) : NULL;
}

CoshModel *cosh_model_recalibrated(const CoshModel *model, const CoshCalibration *calibration)
{
    return assemble(model->workload, model->technology, calibration, g_atomic_rc_box_acquire(model->profile));
}

CoshModel *cosh_model_repriced(const CoshModel *model, const CoshTechnology *technology)
{
    return assemble(model->workload, technology, &model->calibration, g_atomic_rc_box_acquire(model->profile));
}

void cosh_model_free(CoshModel *model)
{
    if (model)
        g_atomic_rc_box_release(model->profile);
    g_free(model);
}

size_t cosh_model_term_count(G_GNUC_UNUSED const CoshModel *model)
{
    return TERMS;
}

const CoshTerm *cosh_model_term(const CoshModel *model, size_t term)
{
    return &rows_of(model)[term].term;
}

size_t cosh_model_slot_count(G_GNUC_UNUSED const CoshModel *model)
{
    return COSH_SLOT_COUNT;
}

/* The terms from `first` up to `end`, which share the plan and the tasks if their `keys` call for those. */
static void evaluate_terms(const CoshModel *model, size_t first, size_t end, CoshKeyMask keys, const CoshDesign *design,
                           double *slots)
{
    CoshPlan plan;
    CoshStratum strata[COSH_STRATA];
    if ((keys & POLICY_KEYS) == POLICY_KEYS)
        plan = cosh_plan(model, design);
    if ((keys & TASK_KEYS) == TASK_KEYS)
        cosh_split_tasks(model, design, &plan, strata);
    CoshTermInput input = {model, design, &plan, strata};
    for (size_t term = first; term < end; term++) {
        if (term < TIMING_TERMS)
            rows_of(model)[term].evaluate(&input, (CoshSlots *)slots);
        else
            cosh_price_term(model, design, (CoshUnit)(term - TIMING_TERMS), slots);
    }
}

void cosh_model_evaluate_term(const CoshModel *model, size_t term, const CoshDesign *design, double *slots)
{
    evaluate_terms(model, term, term + 1, cosh_model_term(model, term)->keys, design, slots);
}

static void describe_units(const double *slots, const CoshRun *run, CoshResult *result)
{
    double dynamic_pj[COSH_UNIT_COUNT] = {0};
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++) {
        result->events[event] = run->events[event][0];
        dynamic_pj[cosh_event_unit(event)] += result->events[event] * slots[cosh_event_slot(event)];
    }
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        const double *price = slots + cosh_price_slot(unit);
        result->units[unit] =
            (CoshUnitResult){.area_mm2 = price[COSH_PRICE_AREA_MM2],
                             .energy_j = cosh_energy_j(dynamic_pj[unit], price[COSH_PRICE_STATIC_W],
                                                       result->figures[COSH_FIGURE_LATENCY_S]),
                             .utilization = run->busy_cycles[unit][0] / result->figures[COSH_FIGURE_CYCLES]};
    }
}

/* A pass's two steps overlap for all but its first and last tile. */
static void describe_stages(const CoshModel *model, const CoshRun *run, CoshResult *result)
{
    double *stages = result->stage_cycles;
    stages[COSH_STAGE_AGGREGATE] = run->aggregate_cycles[0];
    for (int shape = 0; shape < COSH_PROJECTIONS; shape++)
        stages[COSH_STAGE_PROJECT] += run->dense_cycles[shape][0];
    for (int pass = 0; pass < COSH_PASSES; pass++) {
        double cycles = run->dense_cycles[COSH_PROJECTIONS + pass][0];
        stages[COSH_STAGE_SEMANTIC] += cycles;
        stages[COSH_STAGE_TEMPORAL] += model->profile->dense.passes[pass].shape.attends ? cycles : 0;
    }
    for (CoshStage stage = 0; stage < COSH_STAGE_COUNT; stage++)
        stages[stage] = round(stages[stage]);
}

void cosh_estimate(const CoshModel *model, const CoshDesign *design, CoshResult *result)
{
    *result = (CoshResult){.engine = COSH_ENGINE_MODEL,
                           .reason = cosh_infeasible_reason(model->workload, model->technology, design)};
    if (result->reason)
        return;
    double slots[COSH_SLOT_COUNT];
    const double *columns[COSH_SLOT_COUNT];
    evaluate_terms(model, 0, TERMS, TASK_KEYS, design, slots);
    for (size_t slot = 0; slot < COSH_SLOT_COUNT; slot++)
        columns[slot] = &slots[slot];
    CoshRun run;
    CoshBatchResults batch;
    cosh_combine(model, columns, 1, &run, &batch);
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        result->figures[figure] = batch.figures[figure][0];
    result->mode = (CoshMode)batch.mode[0];
    result->bottleneck = (CoshUnit)batch.bottleneck[0];
    result->extrapolated = batch.extrapolated[0] != 0;
    describe_units(slots, &run, result);
    describe_stages(model, &run, result);
}
