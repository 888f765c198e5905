/* The model's life cycle, its table of terms, and one design through all of them. */
#include "model/analytic/terms/prices.h"

#include "model/analytic/combine/run.h"
#include "model/design/feasibility.h"
#include "model/tech/figures.h"
#include "model/tech/price.h"

#define KEY COSH_KEY_BIT
#define POLICY_KEYS (KEY(dataflow) | KEY(fallback_scope) | KEY(fallback_threshold))
#define TASK_KEYS (POLICY_KEYS | KEY(split_degree) | KEY(gall_array_bytes) | KEY(feature_buffer_bytes))

#define SLOTS_OF(name) offsetof(CoshSlots, name) / sizeof(double), sizeof(((CoshSlots *)NULL)->name) / sizeof(double)
#define TERM(name, keys) {#name, keys, SLOTS_OF(name)}, cosh_##name##_term

static const struct {
    CoshTerm term;
    CoshTermFunction *evaluate;
    CoshUnit buffer; /* unless 0, the term also reads the keys of this one's price */
} timing_terms[COSH_TIMING_TERMS] = {
    {TERM(policy, POLICY_KEYS), 0},
    {TERM(td, TASK_KEYS), 0},
    {TERM(cache, TASK_KEYS), 0},
    {TERM(cvf, TASK_KEYS | KEY(cvf_comparators) | KEY(update_buffer_bytes) | KEY(parallel_filter)), 0},
    {TERM(hdl, TASK_KEYS | KEY(common_array_bytes) | KEY(max_tasks) | KEY(hierarchical_loader)), 0},
    {TERM(pa, TASK_KEYS | KEY(pa_macs) | KEY(feature_buffer_banks) | KEY(agg_buffer_banks)), 0},
    {TERM(fgp, TASK_KEYS | KEY(fgp_simd_units) | KEY(simd_lanes) | KEY(delta_array_bytes) | KEY(agg_buffer_banks)), 0},
    {TERM(room, TASK_KEYS | KEY(agg_buffer_bytes)), 0},
    {TERM(tiles, POLICY_KEYS | KEY(agg_buffer_bytes) | KEY(weight_buffer_bytes)), 0},
    {TERM(fp, POLICY_KEYS | KEY(agg_buffer_bytes) | KEY(fp_macs) | KEY(fp_cols) | KEY(fp_dataflow)), 0},
    {TERM(hbm, KEY(hbm_channels) | KEY(max_outstanding) | KEY(clock_mhz)), 0},
    {TERM(widths,
          KEY(fa_count) | KEY(fgp_simd_units) | KEY(simd_lanes) | KEY(coordinated_aggregator) | KEY(prefetch_depth)),
     0},
    {TERM(agg_buffer, 0), COSH_UNIT_AGG_BUFFER},
    {TERM(feature_buffer, 0), COSH_UNIT_FEATURE_BUFFER},
    {TERM(weight_buffer, 0), COSH_UNIT_WEIGHT_BUFFER},
};

static void list_terms(CoshTerm terms[COSH_TERMS])
{
    for (int term = 0; term < COSH_TIMING_TERMS; term++) {
        terms[term] = timing_terms[term].term;
        terms[term].keys |= timing_terms[term].buffer ? cosh_price_keys(timing_terms[term].buffer) : 0;
    }
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        uint32_t first = (uint32_t)cosh_price_slot(unit), end = (uint32_t)cosh_price_slot(unit + 1);
        terms[COSH_TIMING_TERMS + unit] = (CoshTerm){cosh_unit_names[unit], cosh_price_keys(unit), first, end - first};
    }
}

/* Takes over a reference to the profile. */
static CoshModel *assemble(const CoshWorkload *workload, const CoshTechnology *technology,
                           const CoshCalibration *calibration, CoshProfile *profile)
{
    const CoshNetwork *network = &workload->network;
    CoshModel *model = g_new(CoshModel, 1);
    *model = (CoshModel){.workload = workload,
                         .technology = technology,
                         .profile = profile,
                         .calibration = calibration ? *calibration : *cosh_calibration_shipped(),
                         .hidden_dim = (double)network->hidden_dim,
                         .heads = (double)network->heads,
                         .vector_words = (double)cosh_buffer_words(network->hidden_dim),
                         .vector_accesses = (double)cosh_stored_bytes(network->hidden_dim) / COSH_ACCESS_BYTES,
                         .partial_words = (double)cosh_partial_words(network),
                         .partial_accesses = (double)cosh_partial_stored_bytes(network) / COSH_ACCESS_BYTES};
    memcpy(&model->fit, model->calibration.coefficients, sizeof model->fit);
    list_terms(model->terms);
    return model;
}

CoshModel *cosh_model_new(const CoshWorkload *workload, const CoshTechnology *technology,
                          const CoshCalibration *calibration, GError **error)
{
    CoshProfile *profile = cosh_profile_new(workload, COSH_PROFILE_WHOLE, error);
    return profile ? assemble(workload, technology, calibration, profile) : NULL;
}

CoshModel *cosh_model_new_plain(const CoshWorkload *workload, const CoshTechnology *technology,
                                const CoshCalibration *calibration, GError **error)
{
    CoshProfile *profile = cosh_profile_new(workload, COSH_PROFILE_PLAIN, error);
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
    return COSH_TERMS;
}

const CoshTerm *cosh_model_term(const CoshModel *model, size_t term)
{
    return &model->terms[term];
}

size_t cosh_model_slot_count(G_GNUC_UNUSED const CoshModel *model)
{
    return COSH_SLOT_COUNT;
}

struct CoshSplitMemo {
    const CoshModel *model;
    CoshDesign design;
    CoshStratum strata[COSH_STRATA];
};

CoshSplitMemo *cosh_split_memo_new(void)
{
    return g_new0(CoshSplitMemo, 1);
}

static void split_unless_known(const CoshModel *model, const CoshDesign *design, const CoshPlan *plan,
                               CoshSplitMemo *memo)
{
    const CoshDesign *last = &memo->design;
    const CoshNetwork *network = &model->workload->network;
    if (memo->model == model && last->dataflow == design->dataflow && last->fallback_scope == design->fallback_scope &&
        last->fallback_threshold == design->fallback_threshold &&
        cosh_task_limit(last, network) == cosh_task_limit(design, network))
        return;
    cosh_split_tasks(model, design, plan, memo->strata);
    memo->model = model;
    memo->design = *design;
}

void cosh_model_evaluate_terms(const CoshModel *model, uint64_t terms, const CoshDesign *design, CoshSplitMemo *memo,
                               double *slots)
{
    g_assert(model->profile->scope == COSH_PROFILE_WHOLE ||
             (design->dataflow != COSH_DATAFLOW_RACE && design->fallback_scope == COSH_FALLBACK_OFF));
    bool needs_plan = false, needs_tasks = false;
    for (uint64_t left = terms; left; left &= left - 1) {
        CoshKeyMask keys = model->terms[__builtin_ctzll(left)].keys;
        needs_plan |= (keys & POLICY_KEYS) == POLICY_KEYS;
        needs_tasks |= (keys & TASK_KEYS) == TASK_KEYS;
    }
    CoshPlan plan;
    CoshSplitMemo unshared;
    unshared.model = NULL;
    memo = memo ? memo : &unshared;
    if (needs_plan)
        plan = cosh_plan(model, design);
    if (needs_tasks)
        split_unless_known(model, design, &plan, memo);
    for (; terms; terms &= terms - 1) {
        int term = __builtin_ctzll(terms);
        if (term < COSH_TIMING_TERMS)
            timing_terms[term].evaluate(&(CoshTermInput){model, design, &plan, memo->strata}, (CoshSlots *)slots);
        else
            cosh_price_term(model, design, (CoshUnit)(term - COSH_TIMING_TERMS), slots);
    }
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
    stages[COSH_STAGE_AGGREGATE] = run->sums.aggregate_cycles[0];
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
    cosh_model_evaluate_terms(model, (UINT64_C(1) << COSH_TERMS) - 1, design, NULL, slots);
    for (size_t slot = 0; slot < COSH_SLOT_COUNT; slot++)
        columns[slot] = &slots[slot];
    CoshRun run;
    CoshBatchResults batch;
    cosh_combine(model, columns, 1, COSH_ALL_KEYS, &run, &batch);
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        result->figures[figure] = batch.figures[figure][0];
    result->mode = (CoshMode)batch.mode[0];
    result->bottleneck = (CoshUnit)batch.bottleneck[0];
    result->extrapolated = batch.extrapolated[0] != 0;
    describe_units(slots, &run, result);
    describe_stages(model, &run, result);
}
