/* A folder of format version 1 must open in every later release. It is never written again, and nothing here depends
 * on what today's model makes of its designs. */
#include "tests/support/sweeps.h"

static json_t *copy_folder(void)
{
    return test_run_json("cp -r '%s' old && cat old/summary.json", test_source_path("tests/e2e/folder-v1"));
}

TEST(its_report_is_rebuilt)
{
    g_autoptr(json_t) summary = copy_folder();
    g_autoptr(TestRun) run = test_run("cosh report old");
    CHECK_THAT(run->status == 0, "%s", run->err);
    g_autofree char *page = test_read("old/report.html");
    g_autofree char *setting = g_strdup_printf("fp_macs=%.0f", test_number(summary, "recommended.fp_macs"));
    CHECK(strstr(page, setting) && strstr(page, "finance"));
}

TEST(its_tables_are_input)
{
    g_autoptr(json_t) summary = copy_folder();
    g_autoptr(json_t) estimated = test_run_json("cosh estimate social --points old/verified.csv --format json");
    CHECK_EQUAL(json_array_size(estimated), test_number(summary, "points_verified"));
    g_autoptr(json_t) front =
        test_run_json("cosh pareto old/pareto.csv --minimize latency_s,area_mm2,energy_j --format json");
    CHECK_EQUAL(json_array_size(front), test_number(summary, "front_size"));
}

TEST(another_sweep_leaves_it_alone)
{
    json_decref(copy_folder());
    CHECK_REFUSED("a different sweep", "cosh sweep old/sweep.yaml -o old --set node_nm=7");
}
