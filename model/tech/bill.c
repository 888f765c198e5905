#include "model/tech/bill.h"

#include "model/design/design.h"

#include <math.h>

/* Gates grow and voltage rises as the clock nears the highest that the node reaches. */
static double clock_effort(const CoshTechnology *technology, double growth, double node_nm, double clock_mhz)
{
    double share = clock_mhz / cosh_at_node(technology->max_clock_mhz, node_nm);
    return 1 + growth * share * share;
}

static double node_scale(const CoshBill *bill, const double table[COSH_NODE_COUNT])
{
    return cosh_at_node(table, bill->node_nm) / cosh_at_node(table, bill->technology->logic_node_nm);
}

static double clock_scale(const CoshBill *bill, double growth)
{
    const CoshTechnology *technology = bill->technology;
    return clock_effort(technology, growth, bill->node_nm, bill->clock_mhz) /
           clock_effort(technology, growth, technology->logic_node_nm, technology->logic_clock_mhz);
}

CoshBill cosh_bill_start(const CoshTechnology *technology, double node_nm, double clock_mhz)
{
    CoshBill bill = {.technology = technology, .node_nm = node_nm, .clock_mhz = clock_mhz};
    bill.area_scale =
        node_scale(&bill, technology->logic_area_scale) * clock_scale(&bill, technology->clock_area_growth);
    bill.energy_scale =
        node_scale(&bill, technology->logic_energy_scale) * clock_scale(&bill, technology->clock_energy_growth);
    return bill;
}

double cosh_bill_logic(CoshBill *bill, double count, CoshPart part)
{
    const CoshTechnology *technology = bill->technology;
    const struct {
        double um2, pj;
    } parts[] = {
        [COSH_PART_FP32_ADD] = {technology->fp32_add_um2, technology->fp32_add_pj},
        [COSH_PART_FP32_MUL] = {technology->fp32_mul_um2, technology->fp32_mul_pj},
        [COSH_PART_INT32_ADD] = {technology->int32_add_um2, technology->int32_add_pj},
        [COSH_PART_INT32_MUL] = {technology->int32_mul_um2, technology->int32_mul_pj},
        [COSH_PART_SPECIAL] = {technology->special_um2, technology->special_pj},
        [COSH_PART_COMPARATOR] = {technology->comparator_um2, technology->comparator_pj},
        [COSH_PART_REGISTER_BIT] = {technology->register_bit_um2, technology->register_bit_pj},
        [COSH_PART_CROSSPOINT] = {technology->crosspoint_um2, technology->crosspoint_pj},
        [COSH_PART_GATE] = {technology->gate_um2, technology->gate_pj},
    };
    bill->logic_um2 += count * parts[part].um2;
    return parts[part].pj * bill->energy_scale;
}

double cosh_bill_register(CoshBill *bill, double count, double bits)
{
    return bits * cosh_bill_logic(bill, count * bits, COSH_PART_REGISTER_BIT);
}

double cosh_bill_state_machine(CoshBill *bill, double count)
{
    double gates = bill->technology->control_gates;
    return gates * cosh_bill_logic(bill, count * gates, COSH_PART_GATE);
}

/* A word drives the crosspoints of its row and of its column. */
double cosh_bill_crossbar(CoshBill *bill, double count, double inputs, double outputs, double bits)
{
    return bits * (inputs + outputs) * cosh_bill_logic(bill, count * inputs * outputs * bits, COSH_PART_CROSSPOINT);
}

CoshAccess cosh_bill_sram(CoshBill *bill, double count, double bytes, double word_bytes, double banks)
{
    CoshSramPrice price = cosh_sram_price(bill->technology, (CoshSram){bill->node_nm, bytes, word_bytes, banks});
    bill->macro_mm2 += count * price.area_mm2;
    bill->macro_leakage_mw += count * price.leakage_mw;
    bill->sram_bytes += count * bytes;
    return (CoshAccess){price.read_energy_pj, price.write_energy_pj, price.access_ns};
}

double cosh_bill_hbm_channels(CoshBill *bill, double count)
{
    const CoshTechnology *technology = bill->technology;
    bill->macro_mm2 += count * technology->hbm_phy_mm2 * cosh_at_node(technology->hbm_phy_area_scale, bill->node_nm);
    bill->phy_standby_mw += count * technology->hbm_phy_standby_mw;
    double gates = technology->hbm_controller_gates;
    return gates * cosh_bill_logic(bill, count * gates, COSH_PART_GATE) +
           8 * COSH_ACCESS_BYTES * technology->hbm_phy_pj_per_bit;
}

CoshAccess cosh_bill_array(CoshBill *bill, double count, double bytes, double word_bytes)
{
    double register_bytes = MIN(bytes, floor(bill->technology->register_array_bytes));
    double word_pj = 8 * word_bytes * cosh_bill_logic(bill, count * 8 * register_bytes, COSH_PART_REGISTER_BIT);
    bill->sram_bytes += count * register_bytes;

    CoshAccess access = {0};
    if (bytes > register_bytes)
        access = cosh_bill_sram(bill, count, bytes - register_bytes, word_bytes, 1);
    access.read_pj += word_pj;
    access.write_pj += word_pj;
    return access;
}

double cosh_bill_wire_pj(const CoshBill *bill, double bits)
{
    const CoshTechnology *technology = bill->technology;
    double length_mm = technology->unit_distance_mm * sqrt(bill->area_scale);
    return bits * length_mm * technology->wire_pj_per_bit_mm * bill->energy_scale;
}

static double logic_mm2(const CoshBill *bill)
{
    return bill->logic_um2 * 1e-6 * bill->area_scale;
}

double cosh_bill_area_mm2(const CoshBill *bill)
{
    return logic_mm2(bill) + bill->macro_mm2;
}

double cosh_bill_leakage_w(const CoshBill *bill)
{
    return (logic_mm2(bill) * bill->technology->logic_leakage_mw_per_mm2 + bill->macro_leakage_mw) * 1e-3;
}

double cosh_bill_idle_w(const CoshBill *bill)
{
    double cycle_pj = bill->logic_um2 * 1e-6 * bill->technology->clock_pj_per_mm2 * bill->energy_scale;
    return cycle_pj * bill->clock_mhz * 1e-6 + bill->phy_standby_mw * 1e-3;
}
