#include "model/tech/unit_parts.h"

#include "model/design/capacity.h"

/* Widths and depths that matter only to the price; those that also shape the timing are in capacity.h. */
enum {
    ID_BITS = 8 * COSH_ID_BYTES,
    VALUE_BITS = 8 * COSH_VALUE_BYTES,
    WORD_BITS = 8 * COSH_WORD_BYTES,
    ACCESS_BITS = 8 * COSH_ACCESS_BYTES,
    PRESENCE_BITS = 64, /* one for each snapshot of the longest window */
    TASK_BYTES = 16,    /* target, relation, first neighbour and count */
    VECTOR_BYTES = 256, /* queues of vectors are sized for the default hidden_dim */
    TOKEN_QUEUE_BYTES = 256,
    MICROCODE_BYTES = 1024,
    TAG_BYTES = 8,                /* an address with its owner, or a vertex with its place in the LRU order */
    CHANNEL_QUEUE_ACCESSES = 192, /* 32 reads, 32 writes and 8 for each of 16 banks */
    HBM_ROW_BYTES = 2048,
};

/* An entry of a queue or array is written once and read once. */
static double pass_pj(CoshAccess access)
{
    return access.read_pj + access.write_pj;
}

/* A multiplier and an adder, with `registers` values beside them. */
static double add_macs(CoshBill *bill, double count, double registers)
{
    double pj = cosh_bill_logic(bill, count, COSH_PART_FP32_MUL);
    pj += cosh_bill_logic(bill, count, COSH_PART_FP32_ADD);
    return pj + cosh_bill_register(bill, count, registers * VALUE_BITS);
}

/* The on-demand loader keeps the arrays, but has no second pipeline, sorter or multicast store to use them with. */
static double add_hdl(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double pipelines = design->hierarchical_loader ? 2 : 1,
           cells = design->hierarchical_loader ? COSH_SORTER_EXCHANGES : 0;
    double ids = COSH_LOADER_IDS_PER_CYCLE, array_bytes = (double)design->common_array_bytes;

    double step_pj = cosh_bill_state_machine(bill, pipelines) / ids;
    step_pj += cosh_bill_logic(bill, pipelines, COSH_PART_INT32_MUL) / ids; /* a list's or a vector's address */
    step_pj += cosh_bill_logic(bill, pipelines * ids, COSH_PART_INT32_ADD);
    step_pj += cosh_bill_register(bill, pipelines * ids, ID_BITS);
    cosh_bill_array(bill, 1, 2 * COSH_WORK_LIST_BLOCK_BYTES, TAG_BYTES);
    event_pj[COSH_EVENT_HDL_ID] = step_pj + cosh_bill_wire_pj(bill, ID_BITS);

    CoshAccess common = cosh_bill_array(bill, (double)design->prefetch_depth, array_bytes, COSH_ID_BYTES);
    event_pj[COSH_EVENT_HDL_MERGE] = step_pj + pass_pj(common) + cosh_bill_logic(bill, ids, COSH_PART_COMPARATOR);

    double exchange_pj = cosh_bill_logic(bill, cells, COSH_PART_COMPARATOR);
    exchange_pj += 2 * cosh_bill_crossbar(bill, cells, 2, 2, ID_BITS);
    event_pj[COSH_EVENT_HDL_SORT] = exchange_pj + cosh_bill_register(bill, cells, 2 * ID_BITS);

    if (design->hierarchical_loader) /* the multicast store has a word for each entry of an array */
        cosh_bill_sram(bill, 1, array_bytes / COSH_ID_BYTES * COSH_WORD_BYTES, COSH_WORD_BYTES, 1);
    return ids * (event_pj[COSH_EVENT_HDL_ID] + event_pj[COSH_EVENT_HDL_MERGE]) + cells * event_pj[COSH_EVENT_HDL_SORT];
}

/* The serial filter has one comparator, behind the same list queues. */
static double add_cvf(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double queues = (double)design->cvf_comparators;
    double comparators = design->parallel_filter ? queues : 1;
    double sides = design->parallel_filter ? 2 : 1; /* odd and even */

    double pj = cosh_bill_state_machine(bill, sides) / comparators;
    pj += pass_pj(cosh_bill_array(bill, queues, COSH_LIST_WORDS_PER_COMPARATOR * COSH_ID_BYTES, COSH_ID_BYTES));
    pj += cosh_bill_logic(bill, comparators, COSH_PART_COMPARATOR);
    pj += cosh_bill_logic(bill, comparators, COSH_PART_INT32_ADD); /* the presence counter */
    pj += cosh_bill_register(bill, comparators, ID_BITS + PRESENCE_BITS);
    pj += cosh_bill_crossbar(bill, comparators, 1, sides, ID_BITS);
    pj += pass_pj(cosh_bill_array(bill, 1, (double)design->update_buffer_bytes, COSH_ID_BYTES));
    event_pj[COSH_EVENT_CVF_COMPARE] = pj;
    return comparators * pj;
}

/* A cell holds a weight, an input and a sum. MACs beyond the last whole row are paid for and idle. */
static double add_fp(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double macs = (double)design->fp_macs, columns = (double)design->fp_cols;
    double column_pj = cosh_bill_logic(bill, columns, COSH_PART_FP32_ADD); /* joins the sums of two folds */
    column_pj += cosh_bill_register(bill, columns, 2 * VALUE_BITS);
    double shared_pj = columns * column_pj + cosh_bill_state_machine(bill, 1);
    event_pj[COSH_EVENT_FP_MAC] = add_macs(bill, macs, 3) + shared_pj / macs;
    return macs * event_pj[COSH_EVENT_FP_MAC];
}

static double add_td(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double tasks = (double)design->max_tasks, entry_bytes = COSH_WAITING_ENTRIES_PER_TASK * COSH_ID_BYTES;
    double pj = cosh_bill_state_machine(bill, 1);
    pj += cosh_bill_logic(bill, 1, COSH_PART_COMPARATOR); /* degree against split_degree */
    pj += cosh_bill_logic(bill, 1, COSH_PART_INT32_ADD);
    pj += pass_pj(cosh_bill_array(bill, 1, tasks * TASK_BYTES, TASK_BYTES));
    pj += pass_pj(cosh_bill_array(bill, 1, tasks * entry_bytes, COSH_ACCESS_BYTES));
    pj += cosh_bill_crossbar(bill, 1, 1, (double)design->fa_count, ACCESS_BITS);
    event_pj[COSH_EVENT_TD_TASK] = pj + cosh_bill_wire_pj(bill, ACCESS_BITS);
    return event_pj[COSH_EVENT_TD_TASK];
}

/* A burst of vectors waits in front of a PA or an FGP. Returns the pJ for one value to pass. */
static double add_operand_queues(CoshBill *bill, double count)
{
    CoshAccess access = cosh_bill_array(bill, count, COSH_BURST * VECTOR_BYTES, COSH_WORD_BYTES);
    return pass_pj(access) * COSH_VALUE_BYTES / COSH_WORD_BYTES;
}

static double add_pa(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double count = (double)design->fa_count, macs = count * (double)design->pa_macs;
    double exponentials = count * (double)cosh_pa_exponential_units(design);

    /* A queued value is used twice: for the score, and to be scaled. */
    double operand_pj = add_operand_queues(bill, count) / 2;
    event_pj[COSH_EVENT_PA_MAC] = operand_pj + add_macs(bill, macs, 2);

    double partial_pj = cosh_bill_state_machine(bill, count);
    cosh_bill_array(bill, count, COSH_FA_TASKS * TASK_BYTES, TASK_BYTES);
    double exponential_pj = cosh_bill_logic(bill, exponentials, COSH_PART_SPECIAL);
    exponential_pj += cosh_bill_register(bill, exponentials, VALUE_BITS); /* the partial register */
    partial_pj += pass_pj(cosh_bill_array(bill, count, (double)design->gall_array_bytes, COSH_ID_BYTES));
    if (design->coordinated_aggregator)
        partial_pj += pass_pj(cosh_bill_array(bill, count, TOKEN_QUEUE_BYTES, COSH_ID_BYTES));
    event_pj[COSH_EVENT_PA_PARTIAL] = partial_pj;
    event_pj[COSH_EVENT_PA_EXPONENTIAL] = exponential_pj;
    event_pj[COSH_EVENT_PA_DELTA] =
        pass_pj(cosh_bill_array(bill, count, (double)design->delta_array_bytes, COSH_ID_BYTES));

    return macs * event_pj[COSH_EVENT_PA_MAC] +
           exponentials * (partial_pj + exponential_pj + event_pj[COSH_EVENT_PA_DELTA]);
}

/* Every lane can start any operation in any cycle, so each has its own special-function unit. */
static double add_fgp(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double count = (double)design->fa_count, units = count * (double)design->fgp_simd_units;
    double lanes = units * (double)design->simd_lanes;

    /* One instruction drives all the lanes of an FGP. */
    double issue_pj = cosh_bill_state_machine(bill, count);
    issue_pj += cosh_bill_array(bill, count, MICROCODE_BYTES, COSH_ID_BYTES).read_pj;
    double lane_pj = issue_pj * count / lanes + add_operand_queues(bill, count);
    /* A lane holds an operand, the running sum and the add-only sum; two of them change in a step. */
    lane_pj += 2 * cosh_bill_register(bill, 3 * lanes, VALUE_BITS);
    event_pj[COSH_EVENT_FGP_ADD] = lane_pj + cosh_bill_logic(bill, lanes, COSH_PART_FP32_ADD);
    event_pj[COSH_EVENT_FGP_MAC] = event_pj[COSH_EVENT_FGP_ADD] + cosh_bill_logic(bill, lanes, COSH_PART_FP32_MUL);
    event_pj[COSH_EVENT_FGP_SPECIAL] = lane_pj + cosh_bill_logic(bill, lanes, COSH_PART_SPECIAL);

    /* The guard of each SIMD unit keeps k and S and compares them; its steps count as FGP_MAC events. */
    add_macs(bill, units, 2);
    cosh_bill_logic(bill, units, COSH_PART_COMPARATOR);

    return lanes * MAX(event_pj[COSH_EVENT_FGP_MAC], event_pj[COSH_EVENT_FGP_SPECIAL]) +
           units * event_pj[COSH_EVENT_FGP_MAC];
}

CoshBufferShape cosh_buffer_shape(const CoshDesign *design, CoshUnit buffer)
{
    double ports = (double)design->fa_count + 1; /* the loader and the projector share one */
    if (buffer == COSH_UNIT_AGG_BUFFER)
        return (CoshBufferShape){(double)design->agg_buffer_bytes, (double)design->agg_buffer_banks, ports};
    if (buffer == COSH_UNIT_FEATURE_BUFFER)
        return (CoshBufferShape){(double)design->feature_buffer_bytes, (double)design->feature_buffer_banks, ports};
    g_assert(buffer == COSH_UNIT_WEIGHT_BUFFER);
    uint64_t row_words = cosh_buffer_words(design->fp_cols);
    return (CoshBufferShape){(double)design->weight_buffer_bytes, (double)row_words, 0};
}

/* A user that takes several words a cycle takes them from consecutive banks, so it needs no more crosspoints. */
static double add_buffer(CoshBill *bill, CoshBufferShape shape, double *read_pj, double *write_pj)
{
    CoshAccess access = cosh_bill_sram(bill, 1, shape.bytes, COSH_WORD_BYTES, shape.banks);
    double stages = 1 + access.access_ns * bill->clock_mhz * 1e-3;
    double path_pj = cosh_bill_wire_pj(bill, WORD_BITS) + cosh_bill_state_machine(bill, shape.banks);
    path_pj += cosh_bill_register(bill, shape.banks, stages * WORD_BITS);
    if (shape.ports > 0) {
        /* Beside each word: a tag in the feature buffer, and a free-list link and a score in the aggregation buffer. */
        path_pj += cosh_bill_sram(bill, 1, ceil(shape.bytes / COSH_WORD_BYTES) * TAG_BYTES, TAG_BYTES, 1).read_pj;
        path_pj += cosh_bill_crossbar(bill, 2, shape.ports, shape.banks, WORD_BITS); /* one for each direction */
    }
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

/* The interface on the die; price.c adds the DRAM behind it. */
static double add_hbm(CoshBill *bill, const CoshDesign *design, double *event_pj)
{
    double channels = (double)design->hbm_channels, outstanding = (double)design->max_outstanding;
    double path_pj = cosh_bill_hbm_channels(bill, channels) + cosh_bill_wire_pj(bill, ACCESS_BITS);
    path_pj += pass_pj(cosh_bill_array(bill, channels, CHANNEL_QUEUE_ACCESSES * TAG_BYTES, TAG_BYTES));
    /* Every access in flight has a tag and room for its data. */
    path_pj += pass_pj(cosh_bill_array(bill, 1, outstanding * TAG_BYTES, TAG_BYTES));
    path_pj += pass_pj(cosh_bill_array(bill, 1, outstanding * COSH_ACCESS_BYTES, COSH_ACCESS_BYTES));
    CoshAccess store_queue = cosh_bill_array(bill, 1, COSH_STORE_QUEUE_ROWS * HBM_ROW_BYTES, COSH_ACCESS_BYTES);
    event_pj[COSH_EVENT_HBM_ACTIVATE] = 0;
    event_pj[COSH_EVENT_HBM_READ] = path_pj;
    event_pj[COSH_EVENT_HBM_WRITE] = path_pj + pass_pj(store_queue);
    return channels * COSH_CHANNEL_ACCESSES_PER_US / bill->clock_mhz * event_pj[COSH_EVENT_HBM_WRITE];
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
