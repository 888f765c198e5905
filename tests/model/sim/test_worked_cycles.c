/* Whole runs worked out on paper from docs/simulator.md. The comments give the cycle at which each step ends.
 *
 * A vector has 16 values: one access, one word, and one cycle of the PA or the FGP. At 10 MHz, and with no delay in the
 * crossbars, every buffer has a latency of one cycle and every HBM transfer takes one; unless it meets a refresh.
 * Projecting n vertices takes 1 (load) + 46 + n (fill, stream and drain 16 x 16 cells) + 3 (latencies) + 1 (store)
 * cycles. */
#include "model/tech/price.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

static CoshDesign paper_design(void)
{
    CoshDesign design = cosh_design_default();
    design.clock_mhz = 10;
    design.fp_macs = 256;
    design.fp_cols = design.pa_macs = design.simd_lanes = 16;
    design.fa_count = design.fgp_simd_units = design.cvf_comparators = 1;
    return design;
}

static CoshResult without_crossbar_delay(const CoshWorkload *workload, const CoshDesign *design)
{
    CoshTechnology technology = *cosh_technology_default();
    technology.crossbar_cycles = 0;
    CoshResult result;
    REQUIRE(cosh_simulate(workload, &technology, design, NULL, &result, NULL));
    return result;
}

static double cycles(const CoshWorkload *workload, const CoshDesign *design)
{
    return without_crossbar_delay(workload, design).figures[COSH_FIGURE_CYCLES];
}

TEST(one_edge)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(1, &network);
    CoshDesign design = paper_design();
    /* project 53, work list 54, list 55, filter 56 + 1, merge 58, look-up 59, register and partial 62,
     * token 62 + 1 + 8 + 2 = 73, join 74, result 76, write 77 */
    CoshResult result = without_crossbar_delay(workload, &design);
    CHECK_EQUAL(result.figures[COSH_FIGURE_CYCLES], 77);
    CHECK_EQUAL(result.stage_cycles[COSH_STAGE_PROJECT], 53);
    CHECK_EQUAL(result.stage_cycles[COSH_STAGE_AGGREGATE], 24);
    /* 16 accesses of weights, 2 of inputs, the work list, the list and the result */
    CHECK_EQUAL(result.figures[COSH_FIGURE_DRAM_BYTES], 21 * 64);
    CHECK_CLOSE(result.units[COSH_UNIT_PA].utilization, 3.0 / 77, 1e-12);

    design.parallel_filter = false; /* a second cycle for the id */
    CHECK_EQUAL(cycles(workload, &design), 78);
    design.dataflow = COSH_DATAFLOW_SNAPSHOT; /* list 55, merge 56, look-up 57, PA 60, sums 69, result 71 */
    CHECK_EQUAL(cycles(workload, &design), 72);
}

TEST(one_edge_at_the_clock_of_the_hbm)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(1, &network);
    CoshDesign design = paper_design();
    design.clock_mhz = 1000;
    int64_t agg = cosh_buffer_latency_cycles(cosh_technology_default(), &design, COSH_UNIT_AGG_BUFFER);
    int64_t feature = cosh_buffer_latency_cycles(cosh_technology_default(), &design, COSH_UNIT_FEATURE_BUFFER);
    int64_t weight = cosh_buffer_latency_cycles(cosh_technology_default(), &design, COSH_UNIT_WEIGHT_BUFFER);
    CoshResult result = test_simulate(workload, &design);
    /* Each array has a channel to itself. A closed bank answers in 31 ns, and then every 2. */
    CHECK_EQUAL(result.stage_cycles[COSH_STAGE_PROJECT], 31 + 15 * 2 + 48 + weight + 2 * agg + 1);
    CHECK_EQUAL(result.stage_cycles[COSH_STAGE_AGGREGATE], 31 + 31 + 2 + 1 + 1 + 3 + feature + 8 + 2 * agg + 3 + 1);
}

/* Three snapshots, with the neighbours {0, 1}, {0, 2} and {0, 2}. */
static const CoshSpan one_swap[] = {{0, 3, 0, 2, 0}, {1, 3, 0, 0, 0}, {2, 3, 1, 2, 0}};

TEST(one_neighbour_takes_the_place_of_another)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_workload_of(one_swap, G_N_ELEMENTS(one_swap), 3, &network);
    CoshDesign design = paper_design();
    /* project 55, work list 56, lists 57, 6 ids 63 + 1, merge 65, look-up 66, register and 3 partials 73, tokens 84,
     * two joins and a result 88, a leave, a join and a result 92, nothing for the third snapshot, write 93 */
    CHECK_EQUAL(cycles(workload, &design), 93);

    /* The lists share one access, 57. Merges 58, 59, 60; sorting 4 entries in 3 stages 63; look-up 64;
     * PA 69, 74, 79; the last sums 88, their result 90, write 91 */
    design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    CHECK_EQUAL(cycles(workload, &design), 91);

    /* The second and third visits compare 4 ids each: 61 + 1 and 65 + 1. The third ends there and closes the batch.
     * Sort 69, look-up 70, PA 75 and 80, sums 89, result 91, write 92 */
    design.dataflow = COSH_DATAFLOW_RACE;
    CHECK_EQUAL(cycles(workload, &design), 92);
}

TEST(the_dense_stages_follow)
{
    CoshNetwork network = test_aggregation_network(16);
    network.stages = COSH_STAGES_ALL;
    g_autoptr(CoshWorkload) workload = test_workload_of(one_swap, G_N_ELEMENTS(one_swap), 3, &network);
    CoshDesign design = paper_design();
    /* aggregation 93, load 94. W h of 2 rows 142 + 3. 2 x (4 x 16 + 2) operations, 9 cycles, 154 + 2.
     * Queries, keys and values, 3 folds of 48, 300 + 3. 6 pairs x 33 + 3 operations, 13 cycles, 316 + 2. Store 319 */
    CoshResult result = without_crossbar_delay(workload, &design);
    CHECK_EQUAL(result.figures[COSH_FIGURE_CYCLES], 319);
    CHECK_EQUAL(result.stage_cycles[COSH_STAGE_SEMANTIC], 156 - 93);
    CHECK_EQUAL(result.stage_cycles[COSH_STAGE_TEMPORAL], 319 - 156);
}

TEST(the_gather_starts_early)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(16, &network);
    CoshDesign design = paper_design();
    /* project 69, as two of 17 vectors meet in a bank. List 71, filter 87 + 1, merge 90, look-up 92. Bursts 109 and
     * 125, their tokens 120 and 136. Joins 128 and 144, result 146, write 147 */
    CHECK_EQUAL(cycles(workload, &design), 147);
    design.coordinated_aggregator = false; /* all 16 joins after 136 */
    CHECK_EQUAL(cycles(workload, &design), 155);
}

TEST(a_target_is_cut_and_merged)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(16, &network);
    CoshDesign design = paper_design();
    design.split_degree = 8;
    /* Filter 79 + 1 and 87 + 1, merge 89, sorting 17 entries in 15 stages 104, look-up 106. PA 123 and 140, tokens 134
     * and 151. The second piece's joins 159; reading and writing the sum's bank 161; merge 163, write 164 */
    CHECK_EQUAL(cycles(workload, &design), 164);
}

TEST(full_arrays_cost_round_trips)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(16, &network);
    CoshDesign design = paper_design();
    /* Four passes, and a round trip after three of them. The second, at 8,000 ns, waits for a refresh to end at 8,090.
     */
    design.update_buffer_bytes = 16;
    CHECK_EQUAL(cycles(workload, &design), 147 + 3 + 1);

    design = paper_design();
    design.split_degree = 16;
    design.gall_array_bytes = 32; /* one refill, between the bursts */
    CHECK_EQUAL(cycles(workload, &design), 147 + 1);
}

TEST(banks_conflict)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(16, &network);
    CoshDesign design = paper_design();
    design.pa_macs = 1024;
    /* From 92, each burst takes a cycle: tokens 104 and 105, joins 120, result 122, write 123 */
    CHECK_EQUAL(cycles(workload, &design), 123);
    /* With one bank the projector's 17 writes take 15 cycles more. The first burst takes 9 cycles, not 1. */
    design.feature_buffer_banks = 1;
    CHECK_EQUAL(cycles(workload, &design), 123 + 15 + 8);
}
