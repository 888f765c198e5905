#include "model/flag/flag.h"
#include "model/sim/simulate.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"

#define TOLERANCE 1e-4

static CoshNetwork small_network(double spread)
{
    CoshNetwork network = cosh_network_default();
    network.feature_dim = network.hidden_dim = 16;
    network.attention_spread = spread;
    return network;
}

static CoshWorkload *hub_workload(const CoshNetwork *network)
{
    CoshGenerator generator = test_small_generator();
    generator.skew = 1.4;
    generator.snapshots = 12;
    return test_generated_workload(&generator, network);
}

/* Eight slots for tasks of up to 32 partials: hubs are cut, and their pieces spill and overflow every array. */
static CoshDesign tiny_design(void)
{
    CoshDesign design = cosh_design_default();
    design.agg_buffer_bytes = COSH_KIB;
    design.agg_buffer_banks = 2;
    design.feature_buffer_bytes = 16 * COSH_KIB;
    design.gall_array_bytes = design.delta_array_bytes = design.update_buffer_bytes = 16;
    design.split_degree = 32;
    return design;
}

static CoshResult simulate(const CoshWorkload *workload, CoshDesign design, CoshSimOptions options)
{
    CoshResult result;
    REQUIRE(cosh_simulate(workload, cosh_technology_default(), &design, &options, &result, NULL));
    REQUIRE(!result.reason);
    return result;
}

static CoshResult check_passes(const CoshWorkload *workload, CoshDesign design)
{
    CoshResult result = simulate(workload, design, (CoshSimOptions){.check = true});
    CoshCheckResult check = result.check;
    CHECK_THAT(check.done && check.outputs > 0 && check.max_error > 0 && check.max_error <= TOLERANCE &&
                   check.non_finite == 0,
               "gnn %d, spread %g, %s: error %g, %g not finite", workload->network.gnn,
               workload->network.attention_spread, cosh_mode_names[result.mode], check.max_error, check.non_finite);
    return result;
}

TEST(every_network_dataflow_and_spread_passes_with_large_and_tiny_buffers)
{
    static const double spreads[] = {1, 3, 4, 8};
    for (int i = 0; i < 12; i++) {
        CoshNetwork network = small_network(spreads[i / 3]);
        network.gnn = (CoshGnn)(i % 3);
        g_autoptr(CoshWorkload) workload = hub_workload(&network);
        for (int j = 0; j < 6; j++) {
            CoshDesign design = j < 3 ? cosh_design_default() : tiny_design();
            design.dataflow = (CoshDataflow)(j % 3);
            check_passes(workload, design);
        }
    }
}

TEST(values_survive_fallbacks_ablations_layers_and_windows)
{
    CoshGenerator generator = test_small_generator();
    generator.snapshots = 11;
    generator.window = 4;
    for (int i = 0; i < 6; i++) {
        CoshNetwork network = small_network(4);
        network.gnn = (CoshGnn)(i % 3);
        network.stages = (CoshStages)(i / 3);
        network.layers = network.heads = 2;
        network.feature_change_rate = 0.1;
        g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
        CoshDesign design = tiny_design();
        design.fallback_scope = COSH_FALLBACK_VERTEX;
        design.fallback_threshold = 0.3;
        CHECK(check_passes(workload, design).mode == COSH_MODE_MIXED);
        design.coordinated_aggregator = design.hierarchical_loader = design.parallel_filter = false;
        check_passes(workload, design);
    }
}

TEST(the_simulator_and_the_plain_algorithm_do_the_same_work)
{
    CoshNetwork network = small_network(1);
    network.layers = 2;
    network.feature_change_rate = 0.2;
    g_autoptr(CoshWorkload) workload = hub_workload(&network);
    CoshFlagRun plain;
    REQUIRE(cosh_flag_run(workload, true, &plain, NULL));
    CoshResult result = check_passes(workload, tiny_design());
    CHECK_EQUAL(result.figures[COSH_FIGURE_PARTIALS], plain.partials);
    CHECK_EQUAL(result.check.outputs, plain.check.outputs);
}

TEST(a_dropped_token_or_a_corrupt_delta_entry_fails_the_check)
{
    CoshNetwork network = small_network(1);
    g_autoptr(CoshWorkload) workload = hub_workload(&network);
    const CoshFault faults[] = {COSH_FAULT_DROP_TOKEN, COSH_FAULT_CORRUPT_DELTA};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        CoshSimOptions options = {.check = true, .fault = faults[i]};
        CHECK(simulate(workload, cosh_design_default(), options).check.max_error > 10 * TOLERANCE);
        CHECK(simulate(workload, tiny_design(), options).check.max_error > 10 * TOLERANCE);
    }
}

/* With one lane the gather is the bottleneck, so that every re-sum shows in the cycles. */
static double cycles_of(double spread, bool check, double *resums)
{
    CoshNetwork network = small_network(spread);
    network.stages = COSH_STAGES_AGGREGATION;
    g_autoptr(CoshWorkload) workload = hub_workload(&network);
    CoshDesign design = cosh_design_default();
    design.fa_count = design.fgp_simd_units = design.simd_lanes = 1;
    CoshResult result = simulate(workload, design, (CoshSimOptions){.check = check});
    *resums = result.check.resums;
    return result.figures[COSH_FIGURE_CYCLES];
}

TEST(the_checks_own_resums_drive_its_timing)
{
    double gentle_resums, sharp_resums, none;
    double gentle = cycles_of(1, true, &gentle_resums), sharp = cycles_of(8, true, &sharp_resums);
    double seeded_sharp = cycles_of(8, false, &none);
    CHECK_CLOSE(gentle, cycles_of(1, false, &none), 0.01);
    CHECK(sharp_resums > gentle_resums + 50);
    CHECK(sharp > 1.01 * gentle && seeded_sharp > 1.01 * gentle);
    CHECK(sharp != seeded_sharp);
}
