/* Any feasible design finishes, and a run that cannot says why. */
#include "model/design/feasibility.h"
#include "tests/support/generated.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

/* Each key at its least value half the time, so that the smallest queues and buffers meet. */
static CoshDesign cramped_design(GRand *random)
{
    CoshDesign design = cosh_design_default();
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++) {
        double value = floor(key->min * pow(64, g_rand_boolean(random) ? 0 : g_rand_double(random)));
        if (key->max <= 2)
            value = g_rand_int_range(random, 0, (int)key->max + 1);
        cosh_key_set(key, &design, MIN(value, key->max));
    }
    design.fallback_threshold = g_rand_double(random);
    return design;
}

static CoshWorkload *random_workload(GRand *random)
{
    CoshGenerator generator = test_small_generator();
    generator.vertices = 120;
    generator.seed = g_rand_int_range(random, 0, 1000);
    generator.window = g_rand_int_range(random, 1, 9);
    CoshNetwork network = test_aggregation_network(g_rand_boolean(random) ? 8 : 72);
    network.gnn = (CoshGnn)g_rand_int_range(random, 0, 3);
    network.stages = g_rand_boolean(random) ? COSH_STAGES_ALL : COSH_STAGES_AGGREGATION;
    network.layers = g_rand_int_range(random, 1, 3);
    network.feature_change_rate = g_rand_boolean(random) ? 0.2 : 0;
    network.attention_spread = 4;
    return test_generated_workload(&generator, &network);
}

typedef struct {
    const CoshDesign *design;
    uint64_t free_at[COSH_UNIT_COUNT][2 + 64], last_cycle, last_access_ns, accesses;
    bool sound;
} Watch;

static void see_activity(void *context, CoshUnit unit, uint32_t instance, G_GNUC_UNUSED const char *what,
                         uint64_t start, uint64_t end)
{
    Watch *watch = context;
    watch->sound &= start >= watch->free_at[unit][instance];
    watch->free_at[unit][instance] = end;
    watch->last_cycle = MAX(watch->last_cycle, end);
}

static void see_occupancy(void *context, CoshUnit buffer, G_GNUC_UNUSED uint64_t cycle, uint64_t bytes)
{
    Watch *watch = context;
    const CoshDesign *design = watch->design;
    watch->sound &=
        bytes <= (uint64_t)(buffer == COSH_UNIT_AGG_BUFFER ? design->agg_buffer_bytes : design->feature_buffer_bytes);
}

static void see_access(void *context, G_GNUC_UNUSED uint64_t address, G_GNUC_UNUSED bool write, uint64_t time_ns)
{
    Watch *watch = context;
    watch->sound &= time_ns >= watch->last_access_ns;
    watch->last_access_ns = time_ns;
    watch->accesses++;
}

TEST(cramped_designs_finish_with_no_unit_doing_two_things_at_once)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int run = 0; run < 150; run++) {
        g_autoptr(CoshWorkload) workload = random_workload(random);
        CoshDesign design;
        do
            design = cramped_design(random);
        while (cosh_infeasible_reason(workload, cosh_technology_default(), &design));
        Watch watch = {.design = &design, .sound = true};
        CoshSimOptions options = {.observer = {&watch, see_activity, see_occupancy, see_access}};
        g_autoptr(GError) error = NULL;
        CoshResult result;
        bool ran = cosh_simulate(workload, cosh_technology_default(), &design, &options, &result, &error);
        if (!CHECK_THAT(ran, "run %d: %s", run, ran ? "" : error->message))
            continue;
        CHECK_THAT(watch.sound && (double)watch.last_cycle <= result.figures[COSH_FIGURE_CYCLES], "run %d", run);
        CHECK_EQUAL(watch.accesses * COSH_ACCESS_BYTES, result.figures[COSH_FIGURE_DRAM_BYTES]);
        for (int unit = 0; unit < COSH_UNIT_COUNT; unit++)
            CHECK_THAT(result.units[unit].utilization <= 1, "run %d: %s", run, cosh_unit_names[unit]);
    }
}

TEST(the_smallest_buffers_take_a_large_hub)
{
    CoshNetwork network = test_aggregation_network(128);
    g_autoptr(CoshWorkload) workload = test_star_workload(20000, &network);
    CoshDesign design = cosh_design_default();
    design.agg_buffer_bytes = design.feature_buffer_bytes = COSH_KIB;
    design.gall_array_bytes = design.delta_array_bytes = design.common_array_bytes = design.update_buffer_bytes = 16;
    design.agg_buffer_banks = design.feature_buffer_banks = design.max_tasks = design.prefetch_depth = 1;
    CHECK_EQUAL(test_simulate(workload, &design).figures[COSH_FIGURE_PARTIALS], 20000);
}

TEST(a_stuck_run_says_who_waits_for_whom)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(400, &network);
    CoshDesign design = cosh_design_default();
    design.fa_count = 1;
    design.split_degree = design.max_tasks = 8;
    g_autoptr(GError) error = NULL;
    CoshResult result;
    REQUIRE(!cosh_simulate(workload, cosh_technology_default(), &design,
                           &(CoshSimOptions){.fault = COSH_FAULT_WITHHOLD_TOKEN}, &result, &error));
    CHECK(error->code == COSH_ERROR_FAILED);
    CHECK_CONTAINS(error->message, "FGP 0 waits for its PA's token 8 of vertex 0");
    CHECK_CONTAINS(error->message, "the dispatcher waits for an aggregator");
    CHECK_CONTAINS(error->message, "the structure pipeline waits for a task to retire");
}
