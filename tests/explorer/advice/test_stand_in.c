#include "explorer/advice/stand_in.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"

static CoshGraph *graph_of(int64_t vertices)
{
    CoshGenerator generator = test_small_generator();
    generator.vertices = vertices;
    generator.snapshots = generator.window = 8;
    generator.skew = 0.3;
    return test_generate(&generator);
}

/* Of the edges in either of two snapshots, one lifetime's worth is in the first, and one snapshot's leaves and joins.
 */
TEST(a_lifetime_gives_its_change_rate_in_snapshots_of_the_same_size)
{
    g_autoptr(CoshGraph) graph = graph_of(3000);
    g_autoptr(CoshStandIn) stand_in = cosh_stand_in_new(graph, UINT64_MAX);
    for (int lifetime = 1; lifetime <= 9; lifetime += 2) {
        g_autoptr(CoshGraph) churned = cosh_stand_in_with_lifetime(stand_in, lifetime, NULL);
        CHECK_CLOSE(churned->change_rate, 2.0 / (lifetime + 1), 0.04);
        CHECK_CLOSE(churned->edges_total, graph->edges_total, 0.03);
    }
}

TEST(a_shorter_window_has_the_middle_snapshots)
{
    g_autoptr(CoshGraph) graph = graph_of(500);
    g_autoptr(CoshStandIn) stand_in = cosh_stand_in_new(graph, UINT64_MAX);
    g_autoptr(CoshGraph) middle = cosh_stand_in_with_length(stand_in, 2, NULL);
    CHECK_EQUAL(middle->edges_per_snapshot[0], graph->edges_per_snapshot[3]);
    CHECK_EQUAL(middle->edges_per_snapshot[1], graph->edges_per_snapshot[4]);
    g_autoptr(CoshGraph) whole = cosh_stand_in_with_length(stand_in, 8, NULL);
    CHECK(test_graphs_equal(whole, graph));
}

TEST(folding_keeps_the_edges_per_vertex)
{
    g_autoptr(CoshGraph) graph = graph_of(20000);
    g_autoptr(CoshStandIn) stand_in = cosh_stand_in_new(graph, graph->edges_total / 4);
    g_autoptr(CoshGraph) small = cosh_stand_in_with_length(stand_in, 8, NULL);
    CHECK_EQUAL(cosh_stand_in_fold(stand_in), 5);
    CHECK_CLOSE(small->vertex_count, graph->vertex_count / 5.0, 0.05);
    CHECK_CLOSE(small->edges_union, (double)graph->edges_union / 5, 0.15);
}
