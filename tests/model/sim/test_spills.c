#include "tests/support/simulated.h"
#include "tests/support/test.h"

/* A spilled partial has 16 values and a weight. */
enum { DEGREE = 100, SLOTS = 32, ACCESSES = 2 };

/* A hub over two snapshots; unless they stay, all its neighbours but one leave after the first. */
static CoshWorkload *hub(bool staying)
{
    CoshSpan spans[DEGREE];
    for (uint32_t i = 0; i < DEGREE; i++)
        spans[i] = (CoshSpan){.src = i + 1, .last = staying || i == DEGREE - 1};
    CoshNetwork network = test_aggregation_network(16);
    network.attention_spread = 0;
    return test_workload_of(spans, DEGREE, 2, &network);
}

static CoshDesign without_fallback(void)
{
    CoshDesign design = cosh_design_default();
    design.fallback_scope = COSH_FALLBACK_OFF;
    return design;
}

static double extra(const CoshWorkload *workload, const CoshDesign *design, CoshEvent event)
{
    CoshDesign roomy = without_fallback();
    return test_simulate(workload, design).events[event] - test_simulate(workload, &roomy).events[event];
}

static CoshDesign small_agg_buffer(void)
{
    CoshDesign design = without_fallback();
    design.agg_buffer_bytes = (int64_t)SLOTS * COSH_WORD_BYTES;
    design.pa_macs = 16;
    return design;
}

TEST(partials_that_find_no_slot_are_written_once_and_read_at_each_use)
{
    g_autoptr(CoshWorkload) workload = hub(false);
    CoshDesign design = small_agg_buffer();
    CHECK_EQUAL(extra(workload, &design, COSH_EVENT_HBM_WRITE), (DEGREE - SLOTS) * ACCESSES);
    CHECK_EQUAL(extra(workload, &design, COSH_EVENT_HBM_READ), (2 * (DEGREE - SLOTS) - 1) * ACCESSES);
}

TEST(neighbours_that_stay_free_their_slots_at_once)
{
    g_autoptr(CoshWorkload) workload = hub(true);
    CoshDesign design = small_agg_buffer();
    CHECK_EQUAL(extra(workload, &design, COSH_EVENT_HBM_WRITE), 0);
    design.coordinated_aggregator = false;
    CHECK_EQUAL(extra(workload, &design, COSH_EVENT_HBM_WRITE), (DEGREE - SLOTS) * ACCESSES);
}

TEST(narrow_heads_take_more_words_and_wait_for_their_exponentials)
{
    CoshNetwork network = test_aggregation_network(64);
    CoshDesign design = without_fallback();
    design.fa_count = 1;
    /* Two words have room for two weights, and 128 MACs come with two exponential units. */
    const struct {
        int64_t heads, words, pa_cycles;
    } cases[] = {{1, 2, DEGREE + 1}, {2, 2, DEGREE + 1}, {4, 3, 2 * (int64_t)DEGREE}, {64, 4, 32 * (int64_t)DEGREE}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        network.heads = cases[i].heads;
        g_autoptr(CoshWorkload) workload = test_star_workload(DEGREE, &network);
        CoshResult result = test_simulate(workload, &design);
        /* Projection writes 4 words of each vertex, and 2 more for the second fold of its 64 inputs on 48 rows. */
        CHECK_EQUAL(result.events[COSH_EVENT_AGG_WRITE] - (DEGREE + 1) * 6, DEGREE * cases[i].words);
        CHECK_EQUAL(result.events[COSH_EVENT_PA_EXPONENTIAL], DEGREE * cases[i].heads);
        CHECK_CLOSE(result.units[COSH_UNIT_PA].utilization * result.figures[COSH_FIGURE_CYCLES], cases[i].pa_cycles,
                    1e-9);
    }
}

TEST(per_snapshot_execution_bypasses_the_buffer)
{
    g_autoptr(CoshWorkload) workload = hub(false);
    CoshDesign design = without_fallback();
    design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    CHECK_EQUAL(extra(workload, &design, COSH_EVENT_AGG_WRITE), -DEGREE);
}

TEST(a_long_delta_list_goes_through_the_hbm)
{
    g_autoptr(CoshWorkload) leaving = hub(false);
    g_autoptr(CoshWorkload) staying = hub(true);
    CoshDesign design = without_fallback();
    design.delta_array_bytes = 64;
    /* 99 leaves, of which 83 take 6 accesses; neighbours that are always present have no entry. */
    CHECK_EQUAL(extra(leaving, &design, COSH_EVENT_HBM_WRITE), 6);
    CHECK_EQUAL(extra(leaving, &design, COSH_EVENT_HBM_READ), 6);
    CHECK_EQUAL(extra(staying, &design, COSH_EVENT_HBM_READ), 0);
}

TEST(weights_that_do_not_fit_are_fetched_with_every_tile)
{
    CoshNetwork network = test_aggregation_network(32);
    g_autoptr(CoshWorkload) workload = test_star_workload(1295, &network);
    CoshDesign design = without_fallback();
    design.weight_buffer_bytes = COSH_KIB;
    /* 1,296 rows are 3 tiles of 432. The second and third fetch 3 of the 4 KiB again. */
    CHECK_EQUAL(extra(workload, &design, COSH_EVENT_HBM_READ), 2 * 3 * 16);
}
