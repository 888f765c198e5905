/* What commands do with files and paths that are the user's. */
#include "tests/support/sweeps.h"

#define EDGES "src,dst,time\n1,2,0\n2,3,0\n1,2,1\n3,1,1\n"

TEST(force_does_not_replace_an_input_of_the_sweep)
{
    test_write("points.csv", EDGES);
    test_write_sweep("workloads: [points.csv]\nverify: 0");
    CHECK_REFUSED("would replace this input", "cosh sweep sweep.yaml -o . --force");
    g_autofree char *text = test_read("points.csv");
    CHECK(g_str_equal(text, EDGES));
}

TEST(a_ledger_does_not_replace_its_workload)
{
    test_succeed("cosh generate social --set vertices=200 -o claims.csv && cp claims.csv copy");
    CHECK_REFUSED("would replace this input", "cosh claims claims.yaml -o .");
    test_succeed("cmp claims.csv copy");
}

TEST(a_private_file_stays_private)
{
    test_succeed("umask 022; touch pairs.csv; chmod 600 pairs.csv; "
                 "cosh validate social --set vertices=100 --runs 2 -o pairs.csv && "
                 "test -s pairs.csv && test $(stat -c %a pairs.csv) = 600");
}

/* The limit, 16 KiB in blocks of 512 B, holds every file but the report. */
TEST(a_report_that_cannot_be_written_leaves_none_of_other_results)
{
    json_decref(test_sweep("verify: 0"));
    g_autoptr(TestRun) same = test_run("ulimit -f 32; cosh sweep sweep.yaml -o out");
    CHECK_CONTAINS(same->err, "report.html");
    CHECK(g_file_test("out/report.html", G_FILE_TEST_EXISTS));
    g_autoptr(TestRun) other = test_run("ulimit -f 32; cosh sweep sweep.yaml -o out --force --set node_nm=7");
    CHECK_CONTAINS(other->err, "report.html");
    CHECK(!g_file_test("out/report.html", G_FILE_TEST_EXISTS));
}

TEST(the_recommended_options_hold_any_path)
{
    test_write("none.csv", "src,dst,time\n1,2,0\n");
    test_write("it's a, b: #1.csv", EDGES);
    test_write_sweep("workloads: [none.csv]\nset: {edges: [\"it's a, b: #1.csv\"]}\nverify: 0");
    g_autoptr(json_t) summary = test_run_json("cosh sweep sweep.yaml -o out --format json");
    g_autoptr(json_t) again = test_run_json("cd out && cosh estimate ../none.csv %s --format json",
                                            test_text(summary, "recommended.options"));
    CHECK_EQUAL(test_number(again, "cycles"), test_number(summary, "recommended.cycles"));
}

TEST(an_axis_of_paths_is_relative_to_a_linked_folder)
{
    test_succeed("mkdir -p far/sweeps && ln -s far/sweeps link");
    test_write("far/edges.csv", EDGES);
    test_write("far/sweeps/none.csv", "src,dst,time\n1,2,0\n");
    test_write("edges.csv", "src,dst,time\n1,2,0\n");
    test_write("far/sweeps/a.yaml", "workloads: [none.csv]\naxes: {edges: [../edges.csv]}\nverify: 0\n");
    g_autoptr(json_t) summary = test_run_json("cosh sweep link/a.yaml -o out --format json");
    CHECK_CONTAINS(test_text(summary, "recommended.edges"), "/far/edges.csv");
}

TEST(a_sweeps_rows_carry_its_lists)
{
    test_write("none.csv", "src,dst,time\n1,2,0\n");
    test_write("edges.csv", "1,2,[2024-01-01]\n1,3,[2024-01-01]\n1,2,[2024-01-02]\n");
    test_write_sweep("workloads: [none.csv]\nverify: 0\n"
                     "set: {edges: [edges.csv], columns: [dst, src, time], time_format: '[%%Y-%%m-%%d]'}");
    g_autoptr(json_t) summary = test_run_json("cosh sweep sweep.yaml -o out --format json");
    g_autoptr(json_t) rows = test_run_json("cosh estimate none.csv --points out/pareto.csv --format json");
    CHECK_EQUAL(test_number(json_array_get(rows, 0), "energy_j"), test_number(summary, "recommended.energy_j"));
}
