#include "tests/support/run.h"

#define SMALL "--set vertices=600"

static double speed_over_race(const char *workload, const char *stages)
{
    g_autoptr(json_t) rows = test_run_json("cosh compare %s " SMALL " --set stages=%s --format json", workload, stages);
    return test_number(json_array_get(rows, 2), "latency_s") / test_number(json_array_get(rows, 0), "latency_s");
}

TEST(a_figure_is_the_geometric_mean_of_simulations)
{
    g_autoptr(json_t) rows = test_run_json("cosh claims social finance " SMALL " --format json -o ledger");
    for (const char *const *stages = (const char *[]){"aggregation", "all", NULL}; *stages; stages++)
        CHECK_CLOSE(test_number(test_row(rows, "claim", "race_speed"), *stages),
                    sqrt(speed_over_race("social", *stages) * speed_over_race("finance", *stages)), 1e-9);
    g_autofree char *ledger = test_read("ledger/ledger.md");
    for (size_t i = 0; i < json_array_size(rows); i++)
        CHECK_CONTAINS(ledger, test_text(json_array_get(rows, i), "reason"));
}

TEST(verdicts_follow_the_figures)
{
    g_autoptr(json_t) steady = test_run_json("cosh claims social " SMALL " --set churn=0.02 --format json");
    g_autoptr(json_t) restless = test_run_json("cosh claims social " SMALL " --set churn=0.6 --format json");
    CHECK(g_str_equal(test_text(test_row(steady, "claim", "redundancy_removed"), "verdict"), "reproduced"));
    CHECK(g_str_equal(test_text(test_row(restless, "claim", "redundancy_removed"), "verdict"), "not reproduced"));
    CHECK(g_str_equal(test_text(test_row(steady, "claim", "a100_speed"), "verdict"), "not testable"));
}

TEST(what_would_spoil_the_experiments_is_refused)
{
    CHECK_REFUSED("at least 8 snapshots", "cosh claims social " SMALL " --set snapshots=4");
    CHECK_REFUSED("stages", "cosh claims social " SMALL " --set stages=aggregation");
    CHECK_REFUSED("common_array_bytes", "cosh claims social " SMALL " --set common_array_bytes=64");
}
