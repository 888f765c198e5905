#include "model/graph/neighbourhood.h"
#include "tests/support/generated.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

TEST(features_change_at_their_rate)
{
    enum { VERTICES = 2000, SNAPSHOTS = 11 };
    g_autofree CoshSpan *spans = g_new(CoshSpan, VERTICES);
    for (uint32_t i = 0; i < VERTICES; i++)
        spans[i] = (CoshSpan){.src = i, .last = SNAPSHOTS - 1};
    CoshNetwork network = cosh_network_default();
    const double rates[] = {0, 0.3, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        network.feature_change_rate = rates[i];
        g_autoptr(CoshWorkload) workload = test_workload_of(spans, VERTICES, SNAPSHOTS, &network);
        CHECK_CLOSE(workload->vector_count, VERTICES * (1 + 10 * rates[i]), i == 1 ? 0.03 : 0);
    }
}

TEST(a_version_is_projected_once_however_time_is_cut_into_windows)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = cosh_network_default();
    network.feature_change_rate = 0.25;
    g_autoptr(CoshWorkload) whole = test_generated_workload(&generator, &network);
    for (generator.window = 1; generator.window <= 3; generator.window++) {
        g_autoptr(CoshWorkload) cut = test_generated_workload(&generator, &network);
        CHECK_EQUAL(cut->vector_count, whole->vector_count);
    }
}

TEST(a_change_spreads_one_hop_a_layer)
{
    /* 3 <- 2 <- 1 <- 0 throughout, and 4 joins 1 at snapshot 2. Vertex 5 has an edge in snapshots 0 and 3 only. */
    const CoshSpan spans[] = {{0, 1, 0, 3, 0}, {1, 2, 0, 3, 0}, {2, 3, 0, 3, 0},
                              {4, 1, 2, 3, 0}, {0, 5, 0, 0, 0}, {5, 6, 3, 3, 0}};
    const CoshSnapshotMask starts[][7] = {{1, 1, 1, 1, 4, 1, 8}, {1, 5, 1, 1, 4, 9, 8}, {1, 5, 5, 1, 4, 9, 8}};
    CoshNetwork network = cosh_network_default();
    network.layers = 3;
    g_autoptr(CoshWorkload) workload = test_workload_of(spans, G_N_ELEMENTS(spans), 4, &network);
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, NULL);
    while (cosh_versions_advance(versions))
        for (uint32_t vertex = 0; vertex < 7; vertex++)
            CHECK_EQUAL(versions->of[vertex].starts, starts[versions->layer][vertex]);
    CHECK_EQUAL(workload->vector_count, 7 + 9 + 10);
}

/* Every snapshot of every edge is in exactly one partial, which has the vectors of that snapshot. */
static bool partials_tile_the_edges(CoshNeighbourhood *neighbourhood, uint32_t target)
{
    const CoshVersions *versions = neighbourhood->versions;
    const CoshWindow *window = versions->window;
    uint64_t count = 0, uncovered = 0;
    cosh_neighbourhood_load(neighbourhood, target);
    for (uint32_t group = 0; group < neighbourhood->group_count; group++)
        count += cosh_group_partials(neighbourhood, &neighbourhood->groups[group], versions->snapshots,
                                     neighbourhood->partials + count);
    for (uint64_t edge = window->first_edge[target]; edge < window->first_edge[target + 1]; edge++) {
        for (uint32_t snapshot = 0; snapshot < window->snapshot_count; snapshot++) {
            uint64_t matches = 0;
            for (const CoshPartial *p = neighbourhood->partials; p < neighbourhood->partials + count; p++)
                matches += p->src == window->src[edge] && p->relation == window->relation[edge] &&
                           p->present >> snapshot & 1 &&
                           p->src_vector == cosh_vector_at(&versions->of[p->src], snapshot) &&
                           p->dst_vector == cosh_vector_at(&versions->of[neighbourhood->vertex], snapshot);
            uncovered += matches != (window->present[edge] >> snapshot & 1);
        }
    }
    return uncovered == 0;
}

TEST(partials_are_cut_where_either_end_changes)
{
    CoshGenerator generator = test_small_generator();
    generator.window = 5;
    CoshNetwork network = cosh_network_default();
    network.feature_change_rate = 0.2;
    network.layers = 2;
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, NULL);
    g_autoptr(CoshNeighbourhood) neighbourhood = cosh_neighbourhood_new(versions, NULL);
    while (cosh_versions_advance(versions))
        for (uint32_t target = 0; target < versions->window->target_count; target++)
            CHECK(partials_tile_the_edges(neighbourhood, target));
}
