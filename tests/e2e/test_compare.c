#include "tests/support/run.h"

#define SMALL "social --set vertices=1500 --set stages=aggregation"

TEST(each_row_is_what_simulate_gives_for_its_key)
{
    static const char *const variants[][2] = {
        {"cosh", "dataflow=flag"},
        {"snapshot", "dataflow=snapshot"},
        {"race", "dataflow=race"},
        {"no_parallel_filter", "parallel_filter=false"},
        {"no_hierarchical_loader", "hierarchical_loader=false"},
        {"no_coordinated_aggregator", "coordinated_aggregator=false"},
    };
    g_autoptr(json_t) rows = test_run_json("cosh compare " SMALL " --set fa_count=2 --format json");
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(json_t) alone =
            test_run_json("cosh simulate " SMALL " --set fa_count=2 --set %s --format json", variants[i][1]);
        json_t *row = test_row(rows, "variant", variants[i][0]);
        CHECK_EQUAL(test_number(row, "energy_j"), test_number(alone, "energy_j"));
        CHECK_EQUAL(test_number(row, "dram_bytes"), test_number(alone, "dram_bytes"));
        CHECK_CLOSE(test_number(row, "speed") * test_number(alone, "latency_s"),
                    test_number(test_row(rows, "variant", "cosh"), "latency_s"), 1e-12);
    }
}

TEST(flag_removes_the_redundancy_that_inspect_finds)
{
    g_autoptr(json_t) graph = test_run_json("cosh inspect social --set vertices=1500 --format json");
    g_autoptr(json_t) rows = test_run_json("cosh compare " SMALL " --format json");
    CHECK_CLOSE(test_number(test_row(rows, "variant", "cosh"), "redundancy_removed"), test_number(graph, "redundancy"),
                1e-9);
    CHECK_EQUAL(test_number(test_row(rows, "variant", "snapshot"), "redundancy_removed"), 0);
}

TEST(the_a100_is_a_roofline_and_says_so)
{
    g_autoptr(json_t) graph = test_run_json("cosh inspect social --set vertices=1500 --format json");
    g_autoptr(json_t) rows = test_run_json("cosh compare " SMALL " --format json");
    double mac_ops = test_number(graph, "vertices") * 128 * 64 + test_number(graph, "edges_total") * 64;
    CHECK_CLOSE(test_number(test_row(rows, "variant", "a100_bound"), "latency_s"), 2 * mac_ops / 19.5e12, 1e-9);
    CHECK(json_is_null(json_object_get(test_row(rows, "variant", "a100_bound"), "energy_j")));
    for (const char *const *format = (const char *[]){"text", "csv", "json", NULL}; *format; format++) {
        g_autoptr(TestRun) run = test_run("cosh compare " SMALL " --format %s", *format);
        CHECK_CONTAINS(run->out, "roofline bound, not a measurement");
    }
}

TEST(a_fallback_is_pointed_out)
{
    g_autoptr(TestRun) run = test_run("cosh compare " SMALL " --set churn=0.95");
    CHECK_CONTAINS(run->out, "--set fallback_scope=off");
}

TEST(keys_that_it_would_overwrite_and_infeasible_designs_are_refused)
{
    CHECK_REFUSED("dataflow", "cosh compare " SMALL " --set dataflow=race");
    CHECK_REFUSED("infeasible", "cosh compare " SMALL " --set clock_mhz=9000");
}
