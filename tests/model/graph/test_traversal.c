#include "tests/support/simulated.h"
#include "tests/support/test.h"

#include <string.h>

TEST(targets_are_visited_breadth_first)
{
    /* 0 <- 3, 5;  3 <- 2, 6;  5 <- 4;  2 <- 0;  4 <- 6; and, not reached from 0, 1 <- 2. Vertex 6 is no target. */
    const CoshSpan spans[] = {{3, 0, 0, 0, 0}, {5, 0, 1, 1, 0}, {2, 3, 0, 1, 0}, {6, 3, 0, 0, 0},
                              {4, 5, 0, 0, 0}, {0, 2, 0, 0, 0}, {6, 4, 0, 0, 0}, {2, 1, 1, 1, 0}};
    CoshNetwork network = cosh_network_default();
    g_autoptr(CoshWorkload) workload = test_workload_of(spans, G_N_ELEMENTS(spans), 2, &network);
    const CoshTraversal *traversal = &workload->traversals[0];
    const uint32_t order[] = {0, 3, 5, 2, 4, 1};
    const uint64_t first_word[] = {0, 4, 6, 8, 13, 15, 17};
    const CoshSnapshotMask active[] = {3, 2, 3, 3, 1, 3, 1};
    CHECK(!memcmp(traversal->order, order, sizeof order));
    CHECK(!memcmp(traversal->first_word, first_word, sizeof first_word));
    CHECK(traversal->vertex_count == 7 && !memcmp(traversal->active, active, sizeof active));
    CHECK(traversal->edges_total == 9 && traversal->lists == 8 && traversal->most_edges == 3);
    CHECK_EQUAL(traversal->change_rate, 7.0 / 8);
    CHECK_EQUAL(cosh_target_change_rate(&workload->graph->windows[0], 3), 1.0 / 2);
}

TEST(heads_must_divide_the_hidden_dimension)
{
    CoshNetwork network = cosh_network_default();
    g_autoptr(CoshWorkload) workload = test_star_workload(1, &network);
    network.heads = 5;
    g_autoptr(GError) error = NULL;
    REQUIRE(!cosh_workload_new(workload->graph, &network, &error));
    CHECK_CONTAINS(error->message, "heads (5) does not divide hidden_dim (64)");
}
