#include "explorer/technology/rescale.h"

#include "explorer/technology/fit.h"
#include "model/tech/price.h"

#include <math.h>

#define PRIOR_SPREAD 0.7      /* a factor of two, about the spread of the sources */
#define DETERMINED_SPREAD 0.1 /* a value known to 10% */
#define STRONG_EVIDENCE 10.0  /* odds of about 150 to 1 */
#define LEAST_SPARE 1.5       /* so at least two, allowing for rounding */

/* For each kind of figure: the units' factors, and then the primitives that the units share. */
static const char *const *const constant_names[COSH_MEASURED_COUNT] = {
    [COSH_MEASURED_AREA] =
        (const char *const[]){"area_factor", "fp32_add_um2", "fp32_mul_um2", "int32_add_um2", "int32_mul_um2",
                              "special_um2", "comparator_um2", "register_bit_um2", "crosspoint_um2", "gate_um2",
                              "sram_cell_um2", "sram_edge_um2", "sram_tree_um", "sram_port_um2", "sram_bank_wiring_um2",
                              "hbm_phy_mm2", NULL},
    [COSH_MEASURED_DYNAMIC] =
        (const char *const[]){"dynamic_factor", "fp32_add_pj", "fp32_mul_pj", "int32_add_pj", "int32_mul_pj",
                              "special_pj", "comparator_pj", "register_bit_pj", "crosspoint_pj", "gate_pj",
                              "wire_pj_per_bit_mm", "clock_pj_per_mm2", "sram_address_pj_per_mm",
                              "sram_data_pj_per_bit_mm", "sram_read_pj_per_cell", "sram_write_pj_per_cell",
                              "hbm_phy_pj_per_bit", "hbm_phy_standby_mw", NULL},
    [COSH_MEASURED_LEAKAGE] = (const char *const[]){"leakage_factor", "logic_leakage_mw_per_mm2",
                                                    "sram_cell_leakage_nw", "sram_edge_leakage_nw",
                                                    "sram_small_bank_leakage_nw", "sram_bank_wiring_leakage_nw", NULL},
};

/* Which constants a fit may move, from the simplest explanation of the data to the richest. */
typedef enum { FREE_FACTORS, FREE_PRIMITIVES, FREE_BOTH } Freedom;

typedef struct {
    CoshMeasured what;
    const GArray *measurements;
    CoshTechnology technology;
    GArray *findings;
    CoshFitQuality quality;
} Attempt;

double cosh_measurement_predict(const CoshTechnology *technology, CoshMeasured what, const CoshMeasurement *measurement)
{
    double event_pj[COSH_EVENT_COUNT];
    CoshUnitPrice price = cosh_price_unit(technology, &measurement->design, measurement->unit, event_pj);
    if (what == COSH_MEASURED_DYNAMIC)
        return cosh_dynamic_w(&price, measurement->utilization);
    return what == COSH_MEASURED_AREA ? price.area_mm2 : price.leakage_w;
}

static void residuals_of(const void *context, double *residuals)
{
    const Attempt *attempt = context;
    for (guint i = 0; i < attempt->measurements->len; i++) {
        const CoshMeasurement *measurement = &g_array_index(attempt->measurements, CoshMeasurement, i);
        residuals[i] =
            log(cosh_measurement_predict(&attempt->technology, attempt->what, measurement) / measurement->value);
    }
}

static bool is_seen(const Attempt *attempt, const CoshConstant *constant, size_t index)
{
    CoshTechnology doubled = attempt->technology;
    cosh_constant_values(constant, &doubled)[index] *= 2;
    for (guint i = 0; i < attempt->measurements->len; i++) {
        const CoshMeasurement *measurement = &g_array_index(attempt->measurements, CoshMeasurement, i);
        if (cosh_measurement_predict(&doubled, attempt->what, measurement) !=
            cosh_measurement_predict(&attempt->technology, attempt->what, measurement))
            return true;
    }
    return false;
}

/* The findings before any fit. */
static GArray *list_constants(const Attempt *attempt)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(CoshFinding));
    for (const CoshConstant *constant = cosh_constants; constant < cosh_constants + cosh_constant_count; constant++) {
        if (!g_strv_contains(constant_names[attempt->what], constant->name))
            continue;
        for (size_t index = 0; index < constant->count; index++) {
            double value = cosh_constant_values(constant, &attempt->technology)[index];
            CoshFindingKind kind = is_seen(attempt, constant, index) ? COSH_FINDING_UNRESOLVED : COSH_FINDING_UNSEEN;
            CoshFinding finding = {constant, index, kind, value, value, NAN};
            g_array_append_val(findings, finding);
        }
    }
    return findings;
}

static bool is_free(const CoshFinding *finding, Freedom freedom)
{
    bool is_factor = finding->constant->shape == COSH_CONSTANT_BY_UNIT;
    return finding->kind != COSH_FINDING_UNSEEN && freedom != (is_factor ? FREE_PRIMITIVES : FREE_FACTORS);
}

static Attempt try_fit(const Attempt *start, Freedom freedom)
{
    Attempt attempt = *start;
    attempt.findings = g_array_copy(start->findings);
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    g_autofree double **values = g_new(double *, attempt.findings->len);
    for (guint i = 0; i < attempt.findings->len; i++) {
        CoshFinding *finding = &g_array_index(attempt.findings, CoshFinding, i);
        if (!is_free(finding, freedom))
            continue;
        values[moved->len] = &cosh_constant_values(finding->constant, &attempt.technology)[finding->index];
        g_ptr_array_add(moved, finding);
    }

    g_autofree double *spreads = g_new(double, attempt.findings->len);
    double prior_spread = freedom == FREE_FACTORS ? 0 : PRIOR_SPREAD;
    CoshFit fit = {moved->len, attempt.measurements->len, values, residuals_of, &attempt, prior_spread};
    attempt.quality = cosh_fit(&fit, spreads);
    for (guint i = 0; i < moved->len; i++) {
        CoshFinding *finding = moved->pdata[i];
        bool determined = freedom == FREE_FACTORS || spreads[i] < DETERMINED_SPREAD;
        finding->kind = determined ? COSH_FINDING_DETERMINED : COSH_FINDING_COMBINED;
        finding->after = *values[i];
        finding->spread = attempt.quality.spare >= 1 ? spreads[i] : NAN;
    }
    return attempt;
}

/* A richer explanation changes units that were not measured, so the evidence for it must be strong: by the Bayesian
 * information criterion, with observations to spare. */
static bool is_clearly_better(CoshFitQuality richer, CoshFitQuality simpler, double observations)
{
    double gain = 2 * observations * log(simpler.noise / richer.noise);
    double cost = MAX(simpler.spare - richer.spare, 0) * log(observations);
    return richer.spare >= LEAST_SPARE && gain > cost + STRONG_EVIDENCE;
}

GArray *cosh_technology_rescale(CoshTechnology *technology, CoshMeasured what, const GArray *measurements)
{
    Attempt start = {.what = what, .measurements = measurements, .technology = *technology};
    g_autoptr(GArray) unfitted = start.findings = list_constants(&start);
    if (measurements->len == 0)
        return g_steal_pointer(&unfitted);

    Attempt best = try_fit(&start, FREE_FACTORS);
    for (Freedom freedom = FREE_PRIMITIVES; freedom <= FREE_BOTH; freedom++) {
        Attempt richer = try_fit(&start, freedom);
        bool earned = is_clearly_better(richer.quality, best.quality, measurements->len);
        g_array_unref(earned ? best.findings : richer.findings);
        if (earned)
            best = richer;
    }
    *technology = best.technology;
    return best.findings;
}
