#include "model/tech/unit_parts.h"

#include <math.h>

/* The widths and depths that no design key sets; docs/technology.md lists each unit's parts. */
enum {
    ID_BITS = 8 * COSH_ID_BYTES,
    VALUE_BITS = 8 * COSH_VALUE_BYTES,
    WORD_BITS = 8 * COSH_WORD_BYTES,
    ACCESS_BITS = 8 * COSH_ACCESS_BYTES,
    IDS_PER_ACCESS = COSH_ACCESS_BYTES / COSH_ID_BYTES,
    PRESENCE_BITS = 64,          /* one for each snapshot of the longest window */
    FRONTIER_BYTES = 4096,       /* the traversal's queue and cached visited marks */
    ACCUMULATOR_BYTES = 1024,    /* running sums below one column of the systolic array */
    TASK_BYTES = 16,             /* target, relation, first neighbour and count */
    MACS_PER_EXPONENTIAL = 64,   /* a PA finishes at most one score a cycle for so many MACs */
    STAGING_BYTES = 2048,        /* multicast features waiting at a PA */
    TOKEN_QUEUE_BYTES = 256,     /* between a PA and its FGP */
    MICROCODE_BYTES = 1024,      /* in an FGP */
    TAG_BYTES = 8,               /* address and owner of an HBM access */
    CHANNEL_QUEUE_ACCESSES = 192 /* 32 reads, 32 writes and 8 for each of 16 banks */
};

#define CHANNEL_ACCESSES_PER_US 500.0 /* 64 B at 32 GB/s */

static double both_pj(CoshAccess access)
{
    return access.read_pj + access.write_pj;
}

/* A multiplier and an adder, with `registers` operands beside them. */
static double add_macs(CoshBill *bill, double count, double registers)
{
    double mul_pj = cosh_bill_logic(bill, count, COSH_PART_FP32_MUL);
    double add_pj = cosh_bill_logic(bill, count, COSH_PART_FP32_ADD);
    return mul_pj + add_pj + cosh_bill_register(bill, count, registers * VALUE_BITS);
}

/* Both ablations below keep their storage and lose the logic that makes use of it. */
static double add_hdl(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double entries = (double)design->common_array_bytes / COSH_ID_BYTES;
    double pipelines = design->hierarchical_loader ? 2 : 1;
    double control_pj = cosh_bill_state_machine(bill, pipelines) / IDS_PER_ACCESS;
    double address_pj = cosh_bill_logic(bill, pipelines * IDS_PER_ACCESS, COSH_PART_INT32_ADD);
    double stride_pj = cosh_bill_logic(bill, pipelines, COSH_PART_INT32_MUL);
    CoshAccess frontier = cosh_bill_array(bill, 1, FRONTIER_BYTES, COSH_ID_BYTES);
    event_pj[COSH_EVENT_HDL_ID] = control_pj + address_pj + frontier.read_pj + cosh_bill_wire_pj(bill, ID_BITS);

    /* Each batch held has a common-vertex array. The one being filled has a comparator for each entry, which finds a
     * neighbour by a search of one eighth of them, and sorts by exchanging pairs. */
    CoshAccess common =
        cosh_bill_array(bill, (double)design->prefetch_depth, (double)design->common_array_bytes, COSH_ID_BYTES);
    double sorters = design->hierarchical_loader ? entries / 2 : 1;
    double compare_pj = cosh_bill_logic(bill, sorters, COSH_PART_COMPARATOR);
    double exchange_pj = cosh_bill_register(bill, sorters, 2 * ID_BITS);
    event_pj[COSH_EVENT_HDL_MERGE] = both_pj(common) + compare_pj + stride_pj;
    event_pj[COSH_EVENT_HDL_SORT] = compare_pj + exchange_pj;

    return IDS_PER_ACCESS * (event_pj[COSH_EVENT_HDL_ID] + event_pj[COSH_EVENT_HDL_MERGE]) +
           sorters * event_pj[COSH_EVENT_HDL_SORT];
}

static double add_cvf(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double comparators = (double)design->cvf_comparators;
    double active = design->parallel_filter ? comparators : 1;
    double sides = design->parallel_filter ? 2 : 1; /* odd and even */
    double pj = cosh_bill_state_machine(bill, sides) / active;
    pj += cosh_bill_logic(bill, comparators, COSH_PART_COMPARATOR);
    pj += cosh_bill_logic(bill, comparators, COSH_PART_INT32_ADD); /* the presence counter */
    pj += cosh_bill_register(bill, comparators, ID_BITS + PRESENCE_BITS);
    pj += cosh_bill_crossbar(bill, active, 1, sides, ID_BITS);
    pj += both_pj(cosh_bill_array(bill, 1, (double)design->update_buffer_bytes, COSH_ID_BYTES));
    event_pj[COSH_EVENT_CVF_COMPARE] = pj;
    return active * pj;
}

/* MACs beyond the last whole row are paid for and idle. */
static double add_fp(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double macs = (double)design->fp_macs, columns = (double)design->fp_cols;
    double column_pj = cosh_bill_logic(bill, columns, COSH_PART_FP32_ADD);
    column_pj += both_pj(cosh_bill_array(bill, columns, ACCUMULATOR_BYTES, COSH_VALUE_BYTES));
    double shared_pj = columns * column_pj + cosh_bill_state_machine(bill, 1);
    event_pj[COSH_EVENT_FP_MAC] = add_macs(bill, macs, 3) + shared_pj / macs;
    return macs * event_pj[COSH_EVENT_FP_MAC];
}

static double add_td(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double pj = cosh_bill_state_machine(bill, 1);
    pj += cosh_bill_logic(bill, 1, COSH_PART_COMPARATOR); /* degree against split_degree */
    pj += cosh_bill_logic(bill, 1, COSH_PART_INT32_ADD);
    pj += both_pj(cosh_bill_array(bill, 1, (double)design->max_tasks * TASK_BYTES, TASK_BYTES));
    pj += cosh_bill_crossbar(bill, 1, 1, (double)design->fa_count, 8 * TASK_BYTES);
    event_pj[COSH_EVENT_TD_TASK] = pj + cosh_bill_wire_pj(bill, 8 * TASK_BYTES);
    return event_pj[COSH_EVENT_TD_TASK];
}

static double add_pa(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double count = (double)design->fa_count, macs = count * (double)design->pa_macs;
    double exponentials = count * ceil((double)design->pa_macs / MACS_PER_EXPONENTIAL);

    /* A staged value is used twice: for the score, and to be scaled. */
    CoshAccess staging = cosh_bill_array(bill, count, STAGING_BYTES, COSH_VALUE_BYTES);
    event_pj[COSH_EVENT_PA_MAC] = add_macs(bill, macs, 2) + both_pj(staging) / 2;

    double partial_pj = cosh_bill_state_machine(bill, count);
    partial_pj += cosh_bill_logic(bill, exponentials, COSH_PART_SPECIAL);
    partial_pj += cosh_bill_register(bill, exponentials, VALUE_BITS); /* the partial register */
    partial_pj += both_pj(cosh_bill_array(bill, count, (double)design->gall_array_bytes, COSH_ID_BYTES));
    if (design->coordinated_aggregator)
        partial_pj += both_pj(cosh_bill_array(bill, count, TOKEN_QUEUE_BYTES, COSH_ID_BYTES));
    event_pj[COSH_EVENT_PA_PARTIAL] = partial_pj;
    event_pj[COSH_EVENT_PA_DELTA] =
        both_pj(cosh_bill_array(bill, count, (double)design->delta_array_bytes, COSH_ID_BYTES));

    return macs * event_pj[COSH_EVENT_PA_MAC] + exponentials * (partial_pj + event_pj[COSH_EVENT_PA_DELTA]);
}

static double add_fgp(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double count = (double)design->fa_count, units = count * (double)design->fgp_simd_units;
    double lanes = units * (double)design->simd_lanes;

    /* One instruction drives all the lanes of an FGP. */
    double issue_pj = cosh_bill_state_machine(bill, count);
    issue_pj += cosh_bill_array(bill, count, MICROCODE_BYTES, COSH_ID_BYTES).read_pj;
    double lane_pj = issue_pj * count / lanes;
    /* An operand, the running sum and the add-only sum; two of them change in a step. */
    lane_pj += 2 * cosh_bill_register(bill, 3 * lanes, VALUE_BITS);
    event_pj[COSH_EVENT_FGP_ADD] = lane_pj + cosh_bill_logic(bill, lanes, COSH_PART_FP32_ADD);
    event_pj[COSH_EVENT_FGP_MAC] = event_pj[COSH_EVENT_FGP_ADD] + cosh_bill_logic(bill, lanes, COSH_PART_FP32_MUL);
    event_pj[COSH_EVENT_FGP_SPECIAL] = lane_pj + cosh_bill_logic(bill, units, COSH_PART_SPECIAL);

    /* The guard of each SIMD unit keeps k and S and compares them; its steps are counted as FGP_MAC events. */
    add_macs(bill, units, 2);
    cosh_bill_logic(bill, units, COSH_PART_COMPARATOR);

    return (lanes + units) * event_pj[COSH_EVENT_FGP_MAC] + units * event_pj[COSH_EVENT_FGP_SPECIAL];
}

CoshBufferShape cosh_buffer_shape(const CoshDesign *design, CoshUnit buffer)
{
    double ports = (double)design->fa_count + 1; /* the loader and the projector share one */
    if (buffer == COSH_UNIT_AGG_BUFFER)
        return (CoshBufferShape){(double)design->agg_buffer_bytes, (double)design->agg_buffer_banks, ports};
    if (buffer == COSH_UNIT_FEATURE_BUFFER)
        return (CoshBufferShape){(double)design->feature_buffer_bytes, (double)design->feature_buffer_banks, ports};
    g_assert(buffer == COSH_UNIT_WEIGHT_BUFFER);
    double row_words = ceil((double)design->fp_cols * COSH_VALUE_BYTES / COSH_WORD_BYTES);
    return (CoshBufferShape){(double)design->weight_buffer_bytes, row_words, 0};
}

double cosh_buffer_pipeline_cycles(const CoshTechnology *technology, CoshBufferShape shape, double access_ns,
                                   double clock_mhz)
{
    return ceil(access_ns * clock_mhz * 1e-3) + (shape.ports > 0 ? ceil(technology->crossbar_cycles) : 0);
}

static double add_buffer(CoshBill *bill, CoshBufferShape shape, double *read_pj, double *write_pj)
{
    CoshAccess access = cosh_bill_sram(bill, 1, shape.bytes, COSH_WORD_BYTES, shape.banks);
    double stages = cosh_buffer_pipeline_cycles(bill->technology, shape, access.access_ns, bill->clock_mhz);
    double path_pj = cosh_bill_wire_pj(bill, WORD_BITS) + cosh_bill_state_machine(bill, shape.banks);
    path_pj += cosh_bill_register(bill, shape.banks, stages * WORD_BITS);
    if (shape.ports > 0)
        path_pj += cosh_bill_crossbar(bill, 2, shape.ports, shape.banks, WORD_BITS); /* one for each direction */
    *read_pj = access.read_pj + path_pj;
    *write_pj = access.write_pj + path_pj;
    return shape.banks * MAX(*read_pj, *write_pj);
}

static double add_agg_buffer(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    return add_buffer(bill, cosh_buffer_shape(design, COSH_UNIT_AGG_BUFFER), &event_pj[COSH_EVENT_AGG_READ],
                      &event_pj[COSH_EVENT_AGG_WRITE]);
}

static double add_feature_buffer(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    return add_buffer(bill, cosh_buffer_shape(design, COSH_UNIT_FEATURE_BUFFER), &event_pj[COSH_EVENT_FEATURE_READ],
                      &event_pj[COSH_EVENT_FEATURE_WRITE]);
}

static double add_weight_buffer(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    return add_buffer(bill, cosh_buffer_shape(design, COSH_UNIT_WEIGHT_BUFFER), &event_pj[COSH_EVENT_WEIGHT_READ],
                      &event_pj[COSH_EVENT_WEIGHT_WRITE]);
}

static double add_hbm(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    const CoshTechnology *technology = bill->technology;
    double channels = (double)design->hbm_channels, outstanding = (double)design->max_outstanding;
    bill->macro_mm2 += channels * technology->hbm_phy_mm2 * cosh_at_node(technology->hbm_phy_area_scale, bill->node_nm);
    bill->standby_mw +=
        channels * (technology->hbm_standby_open_mw + technology->hbm_refresh_mw + technology->hbm_phy_standby_mw);

    double gates = technology->hbm_controller_gates;
    double path_pj = gates * cosh_bill_logic(bill, channels * gates, COSH_PART_GATE);
    path_pj += both_pj(cosh_bill_array(bill, channels, CHANNEL_QUEUE_ACCESSES * TAG_BYTES, TAG_BYTES));
    /* Every access in flight has a tag and room for its data. */
    path_pj += both_pj(cosh_bill_array(bill, 1, outstanding * TAG_BYTES, TAG_BYTES));
    path_pj += both_pj(cosh_bill_array(bill, 1, outstanding * COSH_ACCESS_BYTES, COSH_ACCESS_BYTES));
    path_pj += cosh_bill_wire_pj(bill, ACCESS_BITS);
    path_pj += ACCESS_BITS * (technology->hbm_io_pj_per_bit + technology->hbm_phy_pj_per_bit);
    event_pj[COSH_EVENT_HBM_ACTIVATE] = technology->hbm_activate_pj;
    event_pj[COSH_EVENT_HBM_READ] = technology->hbm_read_pj + path_pj;
    event_pj[COSH_EVENT_HBM_WRITE] = technology->hbm_write_pj + path_pj;

    /* At full bandwidth tFAW lets one access in four open a row. */
    double access_pj =
        MAX(event_pj[COSH_EVENT_HBM_READ], event_pj[COSH_EVENT_HBM_WRITE]) + technology->hbm_activate_pj * 4 / 15;
    return channels * access_pj * CHANNEL_ACCESSES_PER_US / bill->clock_mhz;
}

#define KEY COSH_KEY_BIT

const CoshUnitParts cosh_unit_parts[COSH_UNIT_COUNT] = {
    [COSH_UNIT_HDL] = {add_hdl, KEY(common_array_bytes) | KEY(prefetch_depth) | KEY(hierarchical_loader)},
    [COSH_UNIT_CVF] = {add_cvf, KEY(cvf_comparators) | KEY(update_buffer_bytes) | KEY(parallel_filter)},
    [COSH_UNIT_FP] = {add_fp, KEY(fp_macs) | KEY(fp_cols)},
    [COSH_UNIT_TD] = {add_td, KEY(max_tasks) | KEY(fa_count)},
    [COSH_UNIT_PA] = {add_pa, KEY(fa_count) | KEY(pa_macs) | KEY(gall_array_bytes) | KEY(delta_array_bytes) |
                                  KEY(coordinated_aggregator)},
    [COSH_UNIT_FGP] = {add_fgp, KEY(fa_count) | KEY(fgp_simd_units) | KEY(simd_lanes)},
    [COSH_UNIT_AGG_BUFFER] = {add_agg_buffer, KEY(agg_buffer_bytes) | KEY(agg_buffer_banks) | KEY(fa_count)},
    [COSH_UNIT_FEATURE_BUFFER] = {add_feature_buffer,
                                  KEY(feature_buffer_bytes) | KEY(feature_buffer_banks) | KEY(fa_count)},
    [COSH_UNIT_WEIGHT_BUFFER] = {add_weight_buffer, KEY(weight_buffer_bytes) | KEY(fp_cols)},
    [COSH_UNIT_HBM] = {add_hbm, KEY(hbm_channels) | KEY(max_outstanding)},
};
