#include "model/random/pcg32.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"
#include "workloads/generator/generator.h"

static uint64_t largest_degree(const CoshWindow *window)
{
    uint64_t largest = 0;
    for (uint32_t i = 0; i < window->target_count; i++)
        largest = MAX(largest, window->first_edge[i + 1] - window->first_edge[i]);
    return largest;
}

static uint32_t largest_fan_out(const CoshGraph *graph)
{
    const CoshWindow *window = graph->windows;
    g_autofree uint32_t *fan_out = g_new0(uint32_t, graph->vertex_count);
    uint32_t largest = 0;
    for (uint64_t e = 0; e < window->first_edge[window->target_count]; e++) {
        fan_out[window->src[e]]++;
        largest = MAX(largest, fan_out[window->src[e]]);
    }
    return largest;
}

/* Of consecutive targets, how many neighbours they have in common. */
static uint64_t shared_neighbours(const CoshGraph *graph)
{
    const CoshWindow *window = graph->windows;
    g_autofree uint32_t *last_reader = g_new0(uint32_t, graph->vertex_count);
    uint64_t shared = 0;
    for (uint32_t i = 0; i < window->target_count; i++)
        for (uint64_t e = window->first_edge[i]; e < window->first_edge[i + 1]; e++) {
            shared += last_reader[window->src[e]] == i;
            last_reader[window->src[e]] = i + 1;
        }
    return shared;
}

static void check_refused(CoshGenerator generator, const char *part)
{
    g_autoptr(GError) error = NULL;
    REQUIRE(!cosh_generate(&generator, &error));
    CHECK(error->code == COSH_ERROR_INPUT);
    CHECK_CONTAINS(error->message, part);
}

TEST(random_settings_come_out_as_asked)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(1, 0);
    for (int64_t seed = 0; seed < 40; seed++) {
        CoshGenerator asked = {.vertices = 500 + (int64_t)gsl_rng_uniform_int(rng, 1000),
                               .mean_degree = 3 + 4 * gsl_rng_uniform(rng),
                               .skew = 2 * gsl_rng_uniform(rng),
                               .locality = gsl_rng_uniform(rng),
                               .plateau = (double)(seed % 3 * 10),
                               .reciprocity = gsl_rng_uniform(rng),
                               .burstiness = gsl_rng_uniform(rng),
                               .churn = 0.2 + 0.8 * gsl_rng_uniform(rng),
                               .growth = 0.6 + gsl_rng_uniform(rng),
                               .vertex_types = 1 + seed % 5,
                               .edge_types = 1 + seed % 7,
                               .snapshots = 4 + seed % 9,
                               .seed = seed};
        g_autoptr(CoshGraph) graph = test_generate(&asked);
        CHECK_CLOSE(graph->vertex_count, asked.vertices, 0.005);
        CHECK_CLOSE(graph->edges_total, asked.mean_degree * (double)(asked.vertices * asked.snapshots), 0.001);
        CHECK_CLOSE(graph->change_rate, asked.churn, 0.001);
        CHECK_CLOSE(graph->edges_per_snapshot[asked.snapshots - 1], asked.growth * (double)graph->edges_per_snapshot[0],
                    0.002);
        CHECK_EQUAL(graph->snapshot_count, asked.snapshots);
        CHECK_EQUAL(graph->vertex_type_count, asked.vertex_types);
        CHECK_EQUAL(graph->edge_type_count, asked.edge_types);
    }
}

TEST(churn_reaches_both_ends)
{
    CoshGenerator generator = test_small_generator();
    generator.churn = 0;
    g_autoptr(CoshGraph) still = test_generate(&generator);
    CHECK_EQUAL(still->edges_total, 8 * still->edges_union);
    generator.churn = 1;
    g_autoptr(CoshGraph) restless = test_generate(&generator);
    CHECK_EQUAL(restless->change_rate, 1);
}

TEST(the_seed_decides_the_graph)
{
    CoshGenerator generator = test_small_generator();
    g_autoptr(CoshGraph) first = test_generate(&generator);
    g_autoptr(CoshGraph) again = test_generate(&generator);
    generator.seed++;
    g_autoptr(CoshGraph) other = test_generate(&generator);
    CHECK(test_graphs_equal(first, again));
    CHECK(!test_graphs_equal(first, other));
}

TEST(skew_makes_hubs_at_both_ends)
{
    CoshGenerator generator = cosh_generator_default();
    generator.vertices = 3000;
    generator.skew = 0;
    g_autoptr(CoshGraph) flat = test_generate(&generator);
    generator.skew = 1;
    g_autoptr(CoshGraph) steep = test_generate(&generator);
    CHECK(largest_degree(steep->windows) > 20 * largest_degree(flat->windows));
    CHECK(largest_fan_out(steep) > 20 * largest_fan_out(flat));
}

TEST(locality_shares_neighbours_and_keeps_the_hubs)
{
    CoshGenerator generator = cosh_generator_default();
    generator.skew = 0.4;
    generator.locality = 0;
    g_autoptr(CoshGraph) scattered = test_generate(&generator);
    generator.locality = 1;
    g_autoptr(CoshGraph) close = test_generate(&generator);
    CHECK(shared_neighbours(close) > 5 * shared_neighbours(scattered));
    CHECK_CLOSE(largest_degree(close->windows), largest_degree(scattered->windows), 0.2);
}

TEST(a_plateau_lowers_the_largest_hub)
{
    CoshGenerator generator = test_small_generator();
    generator.vertices = 2000;
    g_autoptr(CoshGraph) peaked = test_generate(&generator);
    generator.plateau = 30;
    g_autoptr(CoshGraph) level = test_generate(&generator);
    CHECK(3 * largest_degree(level->windows) < largest_degree(peaked->windows));
}

TEST(reciprocity_is_the_share_of_edges_with_a_reverse)
{
    enum { VERTICES = 1000 };
    CoshGenerator generator = {.vertices = VERTICES,
                               .mean_degree = 5,
                               .vertex_types = 1,
                               .edge_types = 1,
                               .growth = 1,
                               .snapshots = 1,
                               .reciprocity = 0.6};
    g_autoptr(CoshGraph) graph = test_generate(&generator);
    const CoshWindow *window = graph->windows;
    g_autofree bool(*linked)[VERTICES] = g_malloc0(VERTICES * sizeof *linked);
    double mutual = 0;
    for (uint32_t i = 0; i < window->target_count; i++)
        for (uint64_t e = window->first_edge[i]; e < window->first_edge[i + 1]; e++) {
            linked[window->targets[i]][window->src[e]] = true;
            mutual += 2 * linked[window->src[e]][window->targets[i]];
        }
    CHECK_CLOSE(mutual / (double)graph->edges_union, 0.6, 0.05);
}

TEST(burstiness_keeps_a_target_to_few_snapshots)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = cosh_network_default();
    generator.churn = 1;
    generator.mean_degree = 1;
    generator.reciprocity = generator.burstiness = 0;
    g_autoptr(CoshWorkload) steady = test_generated_workload(&generator, &network);
    generator.burstiness = 1;
    g_autoptr(CoshWorkload) bursty = test_generated_workload(&generator, &network);
    CHECK(2 * bursty->traversals->lists < steady->traversals->lists);
}

TEST(some_edges_come_back)
{
    CoshGenerator generator = test_small_generator();
    g_autoptr(CoshGraph) graph = test_generate(&generator);
    uint64_t returning = 0;
    for (uint64_t e = 0; e < graph->edges_union; e++) {
        CoshSnapshotMask present = graph->windows->present[e];
        returning += __builtin_popcountll(present & ~(present << 1)) > 1;
    }
    CHECK(returning > graph->edges_union / 50);
}

TEST(the_smallest_and_the_complete_graph_finish)
{
    CoshGenerator generator = cosh_generator_default();
    generator.vertices = 2;
    generator.mean_degree = 0.001;
    generator.snapshots = 1;
    g_autoptr(CoshGraph) smallest = test_generate(&generator);
    CHECK_EQUAL(smallest->edges_total, 1);
    generator.vertices = 30;
    generator.mean_degree = 29;
    generator.skew = 2;
    g_autoptr(CoshGraph) complete = test_generate(&generator);
    CHECK_EQUAL(complete->edges_total, 30 * 29);
}

TEST(impossible_settings_are_refused_by_name)
{
    CoshGenerator base = cosh_generator_default(), generator = base;
    generator.growth = 10;
    check_refused(generator, "churn 0.2 is below the 0.280 that growth 10");
    generator = base;
    generator.vertices = 5;
    check_refused(generator, "lower mean_degree");
    generator.vertex_types = 6;
    check_refused(generator, "vertex_types");
    generator = base;
    generator.vertices = 100000000;
    check_refused(generator, "vertices x mean_degree x snapshots");
}
