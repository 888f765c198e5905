/* From a run's totals to its figures. Inline, so that the analytical model vectorises the arithmetic that prices a
 * simulated run. */
#pragma once

#include "model/design/design.h"
#include "model/design/result.h"

/* Sums over all units. */
typedef struct {
    double cycles, clock_mhz;
    double dynamic_pj; /* each event's count times its energy */
    double static_w, peak_w;
    double core_area_mm2, hbm_area_mm2;
    double mac_units, sram_bytes;
    double hbm_accesses; /* HBM_READ + HBM_WRITE */
    double mac_ops;      /* FP_MAC + PA_MAC + FGP_MAC */
    double partials;     /* PA_PARTIAL */
} CoshRunTotals;

static inline double cosh_latency_s(double cycles, double clock_mhz)
{
    return cycles / (clock_mhz * 1e6);
}

static inline double cosh_energy_j(double dynamic_pj, double static_w, double latency_s)
{
    return dynamic_pj * 1e-12 + static_w * latency_s;
}

/* Writes every figure but the error bars, figure f going to figures[f * stride]. */
static inline void cosh_figures_from_totals(const CoshRunTotals *totals, double *figures, size_t stride)
{
    double latency_s = cosh_latency_s(totals->cycles, totals->clock_mhz);
    double energy_j = cosh_energy_j(totals->dynamic_pj, totals->static_w, latency_s);
    figures[COSH_FIGURE_CYCLES * stride] = totals->cycles;
    figures[COSH_FIGURE_LATENCY_S * stride] = latency_s;
    figures[COSH_FIGURE_ENERGY_J * stride] = energy_j;
    figures[COSH_FIGURE_POWER_W * stride] = latency_s > 0 ? energy_j / latency_s : totals->static_w;
    figures[COSH_FIGURE_EDP_JS * stride] = energy_j * latency_s;
    figures[COSH_FIGURE_AREA_MM2 * stride] = totals->core_area_mm2 + totals->hbm_area_mm2;
    figures[COSH_FIGURE_CORE_AREA_MM2 * stride] = totals->core_area_mm2;
    figures[COSH_FIGURE_PEAK_POWER_W * stride] = totals->peak_w;
    figures[COSH_FIGURE_DRAM_BYTES * stride] = totals->hbm_accesses * COSH_ACCESS_BYTES;
    figures[COSH_FIGURE_MAC_OPS * stride] = totals->mac_ops;
    figures[COSH_FIGURE_PARTIALS * stride] = totals->partials;
    figures[COSH_FIGURE_MAC_UNITS * stride] = totals->mac_units;
    figures[COSH_FIGURE_SRAM_BYTES * stride] = totals->sram_bytes;
}
