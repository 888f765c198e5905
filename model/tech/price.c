#include "model/tech/price.h"

#include "model/tech/figures.h"
#include "model/tech/unit_parts.h"

#include <math.h>

#define CHANNEL_ACTIVATES_PER_US 133.0 /* four in a tFAW of 30 ns */

static double mac_units(const CoshDesign *design, CoshUnit unit)
{
    if (unit == COSH_UNIT_FP)
        return (double)design->fp_macs;
    return unit == COSH_UNIT_PA ? (double)(design->fa_count * design->pa_macs) : 0;
}

/* The DRAM and the interposer are off the die: no node, clock or unit factor applies. */
static void add_dram(const CoshTechnology *technology, double channels, CoshUnitPrice *price, double *event_pj)
{
    double io_pj = 8 * COSH_ACCESS_BYTES * technology->hbm_io_pj_per_bit;
    event_pj[COSH_EVENT_HBM_ACTIVATE] += technology->hbm_activate_pj;
    event_pj[COSH_EVENT_HBM_READ] += technology->hbm_read_pj + io_pj;
    event_pj[COSH_EVENT_HBM_WRITE] += technology->hbm_write_pj + io_pj;

    double standby_w = channels * (technology->hbm_standby_open_mw + technology->hbm_refresh_mw) * 1e-3;
    double pj_per_us = COSH_CHANNEL_ACCESSES_PER_US * (MAX(technology->hbm_read_pj, technology->hbm_write_pj) + io_pj) +
                       CHANNEL_ACTIVATES_PER_US * technology->hbm_activate_pj;
    price->static_w += standby_w;
    price->peak_w += standby_w + channels * pj_per_us * 1e-6;
}

CoshUnitPrice cosh_price_unit(const CoshTechnology *technology, const CoshDesign *design, CoshUnit unit,
                              double event_pj[COSH_EVENT_COUNT])
{
    CoshBill bill = cosh_bill_start(technology, design->node_nm, design->clock_mhz);
    double dynamic_factor = technology->dynamic_factor[unit];
    double busy_cycle_pj = dynamic_factor * cosh_unit_parts[unit].add(&bill, design, event_pj);
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        if (cosh_event_unit(event) == unit)
            event_pj[event] *= dynamic_factor;

    CoshUnitPrice price = {
        .area_mm2 = technology->area_factor[unit] * cosh_bill_area_mm2(&bill),
        .leakage_w = technology->leakage_factor[unit] * cosh_bill_leakage_w(&bill),
        .idle_w = dynamic_factor * cosh_bill_idle_w(&bill),
        .mac_units = mac_units(design, unit),
        .sram_bytes = bill.sram_bytes,
    };
    price.busy_w = price.idle_w + busy_cycle_pj * design->clock_mhz * 1e-6;
    price.static_w = price.leakage_w + price.idle_w;
    price.peak_w = price.leakage_w + price.busy_w;
    if (unit == COSH_UNIT_HBM)
        add_dram(technology, (double)design->hbm_channels, &price, event_pj);
    return price;
}

CoshKeyMask cosh_price_keys(CoshUnit unit)
{
    return cosh_unit_parts[unit].keys | COSH_KEY_BIT(node_nm) | COSH_KEY_BIT(clock_mhz);
}

int64_t cosh_buffer_latency_cycles(const CoshTechnology *technology, const CoshDesign *design, CoshUnit buffer)
{
    CoshBufferShape shape = cosh_buffer_shape(design, buffer);
    CoshSram sram = {design->node_nm, shape.bytes, COSH_WORD_BYTES, shape.banks};
    double access_ns = cosh_sram_price(technology, sram).access_ns;
    double crossbar_cycles = shape.ports > 0 ? ceil(technology->crossbar_cycles) : 0;
    return (int64_t)(ceil(access_ns * design->clock_mhz * 1e-3) + crossbar_cycles);
}

double cosh_max_clock_mhz(const CoshTechnology *technology, double node_nm)
{
    return cosh_at_node(technology->max_clock_mhz, node_nm);
}

void cosh_price_run(const CoshTechnology *technology, const CoshDesign *design, CoshResult *result)
{
    const double *events = result->events;
    CoshRunTotals totals = {
        .cycles = result->figures[COSH_FIGURE_CYCLES],
        .clock_mhz = design->clock_mhz,
        .hbm_accesses = events[COSH_EVENT_HBM_READ] + events[COSH_EVENT_HBM_WRITE],
        .mac_ops = events[COSH_EVENT_FP_MAC] + events[COSH_EVENT_PA_MAC] + events[COSH_EVENT_FGP_MAC],
        .partials = events[COSH_EVENT_PA_PARTIAL],
    };
    double latency_s = cosh_latency_s(totals.cycles, totals.clock_mhz);

    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        double event_pj[COSH_EVENT_COUNT] = {0}, dynamic_pj = 0;
        CoshUnitPrice price = cosh_price_unit(technology, design, unit, event_pj);
        for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
            dynamic_pj += events[event] * event_pj[event];
        result->units[unit].area_mm2 = price.area_mm2;
        result->units[unit].energy_j = cosh_energy_j(dynamic_pj, price.static_w, latency_s);

        totals.dynamic_pj += dynamic_pj;
        totals.static_w += price.static_w;
        totals.peak_w += price.peak_w;
        *(unit == COSH_UNIT_HBM ? &totals.hbm_area_mm2 : &totals.core_area_mm2) += price.area_mm2;
        totals.mac_units += price.mac_units;
        totals.sram_bytes += price.sram_bytes;
    }
    cosh_figures_from_totals(&totals, result->figures, 1);
}
