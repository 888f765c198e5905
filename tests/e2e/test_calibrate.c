#include "tests/support/run.h"

#define GRAPH "social --set vertices=150 --set snapshots=4"

static void calibrate(const char *arguments)
{
    json_decref(test_run_json("cosh calibrate %s -o fit.yaml --format json", arguments));
}

TEST(a_fit_is_no_worse_on_fresh_designs_than_the_shipped_one)
{
    g_autoptr(json_t) report = test_run_json("cosh calibrate " GRAPH " -o fit.yaml --format json");
    CHECK_EQUAL(test_number(report, "runs"), 64);
    CHECK(test_number(report, "after_cycles_mean_error") <= test_number(report, "before_cycles_mean_error"));
    g_autoptr(json_t) shipped = test_run_json("cosh validate " GRAPH " --runs 200 --format json");
    g_autoptr(json_t) fitted = test_run_json("cosh validate " GRAPH " --runs 200 --calibration fit.yaml --format json");
    CHECK(test_number(fitted, "cycles_mean_error") <= test_number(shipped, "cycles_mean_error"));
    CHECK_CLOSE(test_number(fitted, "interval_coverage"), 0.9, 0.12);
}

TEST(the_file_does_not_depend_on_the_threads)
{
    calibrate(GRAPH " --runs 16 --threads 1");
    g_autofree char *one = test_read("fit.yaml");
    calibrate(GRAPH " --runs 16 --threads 3");
    g_autofree char *three = test_read("fit.yaml");
    CHECK(g_str_equal(one, three));
}

static bool is_extrapolated(const char *arguments, const char *note)
{
    g_autoptr(TestRun) run = test_run("cosh estimate %s --calibration fit.yaml --format json", arguments);
    CHECK_THAT(run->status == 0 && (*note || !*run->err), "%s", run->err);
    CHECK_CONTAINS(run->err, note);
    return strstr(run->out, "\"extrapolated\": true");
}

TEST(another_graph_or_network_is_named_and_marked_but_another_order_of_rows_is_not)
{
    test_write("my \"graph\": #1.csv", "src,dst,time\n1,2,0\n2,3,0\n3,1,1\n");
    test_write("shuffled.csv", "src,dst,time\n3,1,1\n2,3,0\n1,2,0\n");
    test_write("other.csv", "src,dst,time\n1,2,0\n2,3,1\n3,1,1\n");
    calibrate("my*.csv --runs 2");
    CHECK(!is_extrapolated("shuffled.csv", ""));
    CHECK(is_extrapolated("shuffled.csv --set fa_count=128", ""));
    CHECK(is_extrapolated("other.csv", "fit.yaml was fitted on another graph (my \"graph\": #1"));
    CHECK(is_extrapolated("shuffled.csv --set hidden_dim=32", "fitted on another network"));
}

TEST(a_file_that_an_editor_saved_still_reads_but_a_damaged_one_is_refused)
{
    calibrate(GRAPH " --runs 2");
    json_decref(
        test_run_json("{ printf '\\357\\273\\277'; sed 's/#.*//; s/^  /    /; s/$/\\r/' fit.yaml; } >saved.yaml && "
                      "cosh estimate " GRAPH " --calibration saved.yaml --format json"));
    const char *const cases[][2] = {
        {"sed 's/^runs: 2/runs: 3/'", "damaged or was edited"},
        {"sed '/^coefficients/{n;s/: [^ ]*/: 0.123/}'", "damaged or was edited"},
        {"sed 's/^model_version: .*/model_version: 99/'", "model_version is 99, so the file is from a newer cosh"},
        {"head -n 12", "lacks checksum"},
        {"tail -n 1", "lacks format_version"},
        {"sed 's/^format_version: 1/format_version: 2/'",
         "bad.yaml:2: format_version is 2, so the file is from a newer"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_REFUSED(cases[i][1], "%s fit.yaml >bad.yaml; cosh estimate social --calibration bad.yaml", cases[i][0]);
    CHECK_REFUSED("missing.yaml", "cosh estimate social --calibration missing.yaml");
}

TEST(the_file_carries_what_measurements_made_of_the_technology)
{
    g_autoptr(json_t) shipped = test_run_json("cosh estimate " GRAPH " --format json");
    double area_mm2 = 1.5 * test_number(shipped, "units.fp.area_mm2");
    g_autofree char *table = g_strdup_printf("unit,area_mm2\nfp,%.9f\n", area_mm2);
    test_write("synthesis.csv", table);
    calibrate(GRAPH " --runs 2 --measurements synthesis.csv");
    g_autoptr(json_t) estimated = test_run_json("cosh estimate " GRAPH " --calibration fit.yaml --format json");
    g_autoptr(json_t) simulated = test_run_json("cosh simulate " GRAPH " --calibration fit.yaml --format json");
    CHECK_CLOSE(test_number(estimated, "units.fp.area_mm2"), area_mm2, 0.01);
    CHECK_CLOSE(test_number(simulated, "units.fp.area_mm2"), area_mm2, 0.01);
}

TEST(the_shipped_fit_takes_generated_workloads_only)
{
    test_write("a.yaml", "vertices: 100\n");
    test_write("b.yaml", "vertices: 120\nstages: aggregation\n");
    g_autoptr(TestRun) fitted = test_run("ship-calibration a.yaml b.yaml --runs 2 -o shipped.inc");
    CHECK_THAT(fitted->status == 0, "%s", fitted->err);
    g_autofree char *text = test_read("shipped.inc");
    CHECK_CONTAINS(text, ".keys[COSH_KEY_pa_macs] = {16, 1024},");
    g_autoptr(TestRun) refused = test_run("ship-calibration a.yaml %s -o shipped.inc", test_write("e.csv", "1,2,0\n"));
    CHECK_CONTAINS(refused->err, "generated graphs only");
}

TEST(a_failure_leaves_the_earlier_file)
{
    test_write("fit.yaml", "earlier");
    CHECK_REFUSED("add -o FILE", "cosh calibrate social");
    CHECK_REFUSED("missing.csv", "cosh calibrate social -o fit.yaml --measurements missing.csv");
    CHECK_REFUSED("is feasible", "cosh calibrate " GRAPH " -o fit.yaml --set clock_mhz=10000");
    g_autofree char *text = test_read("fit.yaml");
    CHECK(g_str_equal(text, "earlier"));
}

TEST(a_hand_written_file_is_not_replaced)
{
    CHECK_REFUSED("not a calibration", "cosh calibrate " GRAPH " -o %s", test_write("shop.yaml", "edges: shop.csv\n"));
    g_autofree char *text = test_read("shop.yaml");
    CHECK(g_str_equal(text, "edges: shop.csv\n"));
}
