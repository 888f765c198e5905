/* What the simulator draws by hash: the guard's scores, and the arrays' base addresses. */
#include "tests/support/generated.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

static CoshWorkload *workload_with_spread(double spread)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = test_aggregation_network(64);
    network.attention_spread = spread;
    return test_generated_workload(&generator, &network);
}

TEST(widely_spread_scores_cost_resums_without_a_check)
{
    g_autoptr(CoshWorkload) even = workload_with_spread(0);
    g_autoptr(CoshWorkload) uneven = workload_with_spread(8);
    CoshDesign design = cosh_design_default();
    design.fa_count = design.fgp_simd_units = design.simd_lanes = 1;
    CoshResult calm = test_simulate(even, &design), guarded = test_simulate(uneven, &design);
    /* The one lane is the bottleneck, so each add of a re-sum is a cycle. */
    double resum_adds = guarded.events[COSH_EVENT_FGP_ADD] - calm.events[COSH_EVENT_FGP_ADD];
    CHECK(resum_adds > 0);
    CHECK_CLOSE(guarded.figures[COSH_FIGURE_CYCLES] - calm.figures[COSH_FIGURE_CYCLES], resum_adds, 0.05);
}

TEST(shifted_addresses_move_the_cycles_a_little_and_no_count)
{
    g_autoptr(CoshWorkload) workload = workload_with_spread(1);
    CoshDesign design = cosh_design_default();
    CoshResult plain = test_simulate(workload, &design), shifted;
    CHECK_EQUAL(test_simulate(workload, &design).figures[COSH_FIGURE_CYCLES], plain.figures[COSH_FIGURE_CYCLES]);
    bool moved = false;
    for (CoshSimOptions options = {.address_seed = 1}; options.address_seed <= 4; options.address_seed++) {
        REQUIRE(cosh_simulate(workload, cosh_technology_default(), &design, &options, &shifted, NULL));
        CHECK_EQUAL(shifted.figures[COSH_FIGURE_DRAM_BYTES], plain.figures[COSH_FIGURE_DRAM_BYTES]);
        CHECK_CLOSE(shifted.figures[COSH_FIGURE_CYCLES], plain.figures[COSH_FIGURE_CYCLES], 0.1);
        moved |= shifted.figures[COSH_FIGURE_CYCLES] != plain.figures[COSH_FIGURE_CYCLES];
    }
    CHECK(moved);
}
