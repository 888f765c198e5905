/* Counts are exact under both engines. */
#include "tests/support/random_case.h"
#include "tests/support/run.h"

TEST(partials_are_the_union_under_flag_and_every_edge_under_snapshot)
{
    unsigned runs[COSH_MODE_COUNT] = {0};
    for (unsigned seed = 0; seed < 120; seed++) {
        g_auto(TestCase) random = test_random_case(seed, true);
        double edges_union = (double)random.workload->graph->edges_union;
        double edges_total = (double)random.workload->graph->edges_total;
        CoshMode mode = test_case_run(&random, &random.design, COSH_ENGINE_SIMULATOR).mode;
        runs[mode]++;
        for (CoshEngine engine = COSH_ENGINE_MODEL; engine <= COSH_ENGINE_SIMULATOR; engine++) {
            CoshResult result = test_case_run(&random, &random.design, engine);
            double partials = result.figures[COSH_FIGURE_PARTIALS];
            double least = mode == COSH_MODE_SNAPSHOT ? edges_total : edges_union;
            double most = mode == COSH_MODE_FLAG ? edges_union : edges_total;
            CHECK_THAT(result.mode == mode && least <= partials && partials <= most,
                       "seed %u, engine %u: %.0f partials as %s", seed, engine, partials, cosh_mode_names[result.mode]);
        }
    }
    for (size_t mode = 0; mode < COSH_MODE_COUNT; mode++)
        CHECK(runs[mode] > 0);
}

static void check_field(const char *arguments, const char *field, double expected)
{
    const char *commands[] = {"estimate", "simulate"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(json_t) record = test_run_json("cosh %s %s --format json", commands[i], arguments);
        CHECK_EQUAL(test_number(record, field), expected);
    }
}

TEST(the_last_snapshot_counts_and_empty_ones_are_legal)
{
    test_write("g.csv", "src,dst,time\na,b,0\nc,b,0\na,b,100\nd,b,100\n");
    check_field("g.csv --set snapshots=5 --set fallback_scope=off", "partials", 3);
    check_field("g.csv --set snapshots=5 --set dataflow=snapshot", "partials", 4);
    check_field("g.csv --set snapshots=5 --set window=1", "partials", 4);
}

TEST(user_7_and_item_7_are_projected_apart)
{
    test_write("g.csv", "src,dst,time\n7,7,0\n");
    check_field("g.csv --set src_type=user --set dst_type=item --set stages=aggregation", "events.fp_mac_ops",
                2 * 128 * 64);
}

TEST(more_than_2_to_the_32_operations_are_counted)
{
    check_field("social --set vertices=2000 --set stages=aggregation --set feature_dim=8192 --set hidden_dim=512",
                "events.fp_mac_ops", 2000.0 * 8192 * 512);
}
