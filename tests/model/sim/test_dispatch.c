#include "tests/support/generated.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

TEST(a_large_target_is_split_by_group_and_then_by_subset)
{
    CoshSpan spans[30];
    for (uint32_t i = 0; i < G_N_ELEMENTS(spans); i++)
        spans[i] = (CoshSpan){.src = i + 1, .relation = i < 25 ? 0 : 1};
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_workload_of(spans, G_N_ELEMENTS(spans), 1, &network);
    CoshDesign design = cosh_design_default();
    const int64_t limits[] = {30, 29, 24, 5, 4}, tasks[] = {1, 2, 2 + 1, 5 + 1, 7 + 2};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        design.split_degree = limits[i];
        CoshResult result = test_simulate(workload, &design);
        CHECK_EQUAL(result.events[COSH_EVENT_TD_TASK], tasks[i]);
        CHECK_EQUAL(result.figures[COSH_FIGURE_PARTIALS], 30);
        CHECK_EQUAL(result.events[COSH_EVENT_HBM_WRITE], 2);
    }
}

TEST(splitting_spreads_a_hub_over_the_aggregators)
{
    CoshNetwork network = test_aggregation_network(64);
    g_autoptr(CoshWorkload) workload = test_star_workload(2000, &network);
    CoshDesign design = cosh_design_default();
    design.pa_macs = 8; /* 16 cycles a partial */
    design.split_degree = 2000;
    CHECK_CLOSE(test_simulate(workload, &design).stage_cycles[COSH_STAGE_AGGREGATE], 2000 * 16, 0.05);
    design.split_degree = 250;
    CHECK_CLOSE(test_simulate(workload, &design).stage_cycles[COSH_STAGE_AGGREGATE], 250 * 16, 0.15);
}

TEST(one_task_in_flight_pays_every_latency_in_turn)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    CoshDesign design = cosh_design_default();
    double overlapped = test_simulate(workload, &design).stage_cycles[COSH_STAGE_AGGREGATE];
    design.max_tasks = 1;
    CoshResult result = test_simulate(workload, &design);
    CHECK(result.stage_cycles[COSH_STAGE_AGGREGATE] > 4 * overlapped && result.bottleneck == COSH_UNIT_TD);
}

/* Over two snapshots, vertex 0 keeps 3 of its 4 neighbours, a rate of 1/4, and vertex 1 keeps 1 of 4, a rate of 3/4. */
static const CoshSpan calm_and_churning[] = {{2, 0, 0, 1, 0}, {3, 0, 0, 1, 0}, {4, 0, 0, 1, 0}, {5, 0, 0, 0, 0},
                                             {2, 1, 0, 1, 0}, {3, 1, 0, 0, 0}, {4, 1, 1, 1, 0}, {5, 1, 1, 1, 0}};

TEST(the_fallback_takes_what_is_above_its_threshold)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload =
        test_workload_of(calm_and_churning, G_N_ELEMENTS(calm_and_churning), 2, &network);
    const struct {
        CoshFallbackScope scope;
        CoshMode mode;
        double threshold, partials;
    } cases[] = {
        {COSH_FALLBACK_WINDOW, COSH_MODE_FLAG, 0.5, 4 + 4},     {COSH_FALLBACK_WINDOW, COSH_MODE_SNAPSHOT, 0.49, 7 + 5},
        {COSH_FALLBACK_VERTEX, COSH_MODE_FLAG, 0.75, 4 + 4},    {COSH_FALLBACK_VERTEX, COSH_MODE_MIXED, 0.5, 4 + 5},
        {COSH_FALLBACK_VERTEX, COSH_MODE_SNAPSHOT, 0.2, 7 + 5}, {COSH_FALLBACK_OFF, COSH_MODE_FLAG, 0, 4 + 4},
    };
    CoshDesign design = cosh_design_default();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        design.fallback_scope = cases[i].scope;
        design.fallback_threshold = cases[i].threshold;
        CoshResult result = test_simulate(workload, &design);
        CHECK_EQUAL(result.mode, cases[i].mode);
        CHECK_EQUAL(result.figures[COSH_FIGURE_PARTIALS], cases[i].partials);
    }
}

TEST(race_skips_the_groups_that_did_not_change)
{
    const CoshSpan spans[] = {{1, 0, 0, 2, 0}, {2, 0, 0, 2, 0}, {1, 0, 0, 2, 1}, {2, 0, 2, 2, 1}};
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_workload_of(spans, G_N_ELEMENTS(spans), 3, &network);
    CoshDesign design = cosh_design_default();
    design.dataflow = COSH_DATAFLOW_RACE;
    CoshResult result = test_simulate(workload, &design);
    CHECK_EQUAL(result.figures[COSH_FIGURE_PARTIALS], 3 + 0 + 2);
    CHECK_EQUAL(result.events[COSH_EVENT_HBM_WRITE], 2 + 0 + 1);
    CHECK_EQUAL(result.events[COSH_EVENT_CVF_COMPARE], (3 + 3) + (3 + 4));
}
