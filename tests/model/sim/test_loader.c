#include "tests/support/simulated.h"
#include "tests/support/test.h"

/* Vertices 4 to 13 each aggregate from vertices 0 to 3. */
static CoshWorkload *shared_neighbours(void)
{
    CoshSpan spans[40];
    for (uint32_t i = 0; i < G_N_ELEMENTS(spans); i++)
        spans[i] = (CoshSpan){.src = i % 4, .dst = 4 + i / 4};
    CoshNetwork network = test_aggregation_network(32);
    return test_workload_of(spans, G_N_ELEMENTS(spans), 1, &network);
}

TEST(a_shared_vector_is_read_once_a_batch)
{
    g_autoptr(CoshWorkload) workload = shared_neighbours();
    CoshDesign design = cosh_design_default();
    CHECK_EQUAL(test_simulate(workload, &design).events[COSH_EVENT_FEATURE_READ], 4 + 10);
    design.common_array_bytes = 36; /* the four neighbours and five targets */
    CHECK_EQUAL(test_simulate(workload, &design).events[COSH_EVENT_FEATURE_READ], 2 * (4 + 5));
    design.hierarchical_loader = false;
    CoshResult result = test_simulate(workload, &design);
    CHECK_EQUAL(result.events[COSH_EVENT_FEATURE_READ], 10 * (4 + 1));
    CHECK_EQUAL(result.events[COSH_EVENT_HDL_MERGE] + result.events[COSH_EVENT_HDL_SORT], 0);
}

TEST(neighbouring_lists_share_their_accesses)
{
    g_autoptr(CoshWorkload) workload = shared_neighbours();
    CoshDesign design = cosh_design_default();
    /* Ten lists of 20 B take 4 accesses together. Apart, the three that cross a boundary take two each. */
    double coalesced = test_simulate(workload, &design).events[COSH_EVENT_HBM_READ];
    design.hierarchical_loader = false;
    CHECK_EQUAL(test_simulate(workload, &design).events[COSH_EVENT_HBM_READ] - coalesced, 13 - 4);
}

enum { RING = 4000, RING_DEGREE = 8 };

/* Every vertex has the same degree; its neighbours are the next ones, or lie anywhere. */
static CoshWorkload *ring(bool scattered)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autofree CoshSpan *spans = g_new(CoshSpan, (size_t)RING * RING_DEGREE);
    for (uint32_t i = 0; i < RING * RING_DEGREE; i++) {
        uint32_t dst = i / RING_DEGREE, nth = i % RING_DEGREE, stride = (RING - 1) / RING_DEGREE;
        uint32_t distance = 1 + (scattered ? nth * stride + g_rand_int(random) % stride : nth);
        spans[i] = (CoshSpan){.src = (dst + distance) % RING, .dst = dst};
    }
    CoshNetwork network = test_aggregation_network(64);
    return test_workload_of(spans, (size_t)RING * RING_DEGREE, 1, &network);
}

TEST(close_neighbours_cost_less_than_scattered_ones)
{
    g_autoptr(CoshWorkload) close = ring(false);
    g_autoptr(CoshWorkload) scattered = ring(true);
    REQUIRE(close->graph->edges_total == scattered->graph->edges_total);
    CoshDesign design = cosh_design_default();
    design.feature_buffer_bytes = 64 * COSH_KIB;
    CoshResult near = test_simulate(close, &design), far = test_simulate(scattered, &design);
    /* A vertex is read, evicted, fetched and stored: 4 vectors, and some 7 more fetches if its neighbours are far. */
    CHECK_CLOSE(near.figures[COSH_FIGURE_DRAM_BYTES], RING * 4 * 256, 0.1);
    CHECK(far.figures[COSH_FIGURE_DRAM_BYTES] > 2.5 * near.figures[COSH_FIGURE_DRAM_BYTES]);
    CHECK(far.figures[COSH_FIGURE_CYCLES] > near.figures[COSH_FIGURE_CYCLES]);
}

TEST(double_buffering_and_more_accesses_in_flight_hide_latency)
{
    g_autoptr(CoshWorkload) workload = ring(true);
    CoshDesign design = cosh_design_default();
    design.feature_buffer_bytes = 256 * COSH_KIB;
    design.hbm_channels = 64;
    double cycles = test_simulate(workload, &design).stage_cycles[COSH_STAGE_AGGREGATE];
    design.prefetch_depth = 1;
    CoshResult single = test_simulate(workload, &design);
    CHECK(single.stage_cycles[COSH_STAGE_AGGREGATE] > 1.3 * cycles && single.bottleneck == COSH_UNIT_HDL);

    design.max_outstanding = 4;
    CoshResult narrow = test_simulate(workload, &design);
    /* No read takes less than 17 ns. */
    CHECK(narrow.figures[COSH_FIGURE_CYCLES] > narrow.events[COSH_EVENT_HBM_READ] * 17 / 4);
    CHECK(narrow.bottleneck == COSH_UNIT_HBM);
}
