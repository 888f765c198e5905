/* A calibration file of format and model version 1 must open in every later release. tests/e2e/calibration-v1 is never
 * written again, and nothing here depends on what today's model makes of a design. Its fit.yaml came from
 *
 *     cosh calibrate edges.csv --runs 16 --set node_nm=22 --measurements synthesis.csv -o fit.yaml */
#include "tests/support/run.h"

static TestRun *run_with_it(const char *arguments)
{
    return test_run("cp '%s'/* . && cosh %s --calibration fit.yaml --format json",
                    test_source_path("tests/e2e/calibration-v1"), arguments);
}

TEST(it_opens_and_knows_its_graph)
{
    g_autoptr(TestRun) own = run_with_it("estimate edges.csv");
    CHECK_THAT(own->status == 0 && !*own->err, "%s", own->err);
    g_autoptr(TestRun) other = run_with_it("estimate edges.csv --set undirected=true");
    CHECK_CONTAINS(other->err, "fitted on another graph");
}

TEST(it_carries_the_ranges_of_its_keys)
{
    g_autoptr(TestRun) inside = run_with_it("estimate edges.csv --set node_nm=22");
    CHECK_CONTAINS(inside->out, "\"extrapolated\": false");
    g_autoptr(TestRun) outside = run_with_it("estimate edges.csv --set node_nm=7");
    CHECK_CONTAINS(outside->out, "\"extrapolated\": true");
}

TEST(it_carries_its_measurements)
{
    g_autoptr(TestRun) run = run_with_it("technology");
    CHECK_CONTAINS(run->out, "set by --calibration fit.yaml");
}
