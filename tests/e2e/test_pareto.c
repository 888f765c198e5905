#include "tests/support/run.h"

static void check_output(const char *options, const char *expected)
{
    g_autoptr(TestRun) run = test_run("cosh pareto %s", options);
    CHECK_THAT(run->status == 0 && strcmp(run->out, expected) == 0, "%s gave\n%s%s", options, run->out, run->err);
}

TEST(keeps_ties_in_their_order_and_skips_infeasible_rows)
{
    test_write("t.csv", "name,cost,speed,feasible\nd,3,9,true\nslow,2,1,true\na,1,5,true\nbroken,,,FALSE\n"
                        "cheat,0,99,false\n\"b, too\",1.0,5,true\n");
    const char *front = "name,cost,speed,feasible\nd,3,9,true\na,1,5,true\n\"b, too\",1.0,5,true\n";
    check_output("t.csv --minimize cost --maximize speed", front);
    check_output("- --minimize Cost --maximize speed < t.csv", front);
    check_output("t.csv --maximize speed", "name,cost,speed,feasible\nd,3,9,true\n");
    g_autoptr(json_t) rows = test_run_json("cosh pareto t.csv --minimize 'cost, speed' --format json");
    CHECK_EQUAL(json_array_size(rows), 3);
    CHECK_EQUAL(test_number(json_array_get(rows, 0), "cost"), 2);
}

TEST(reads_a_spreadsheet_export_and_keeps_text_as_text)
{
    test_write("t.csv", "\xEF\xBB\xBFname;a;b\r\n=SUM(A1);-1,5;2\r\nworse;1,25;2\r\n");
    check_output("t.csv --minimize a,b", "name,a,b\n'=SUM(A1),-1.5,2\n");
}

TEST(streams_a_file_of_which_little_or_all_is_kept)
{
    g_autoptr(TestRun) run =
        test_run("awk 'BEGIN { print \"a,b\"; for (i = 0; i < 20000; i++) print i \",\" 20000 - i }' > t.csv"
                 " && cosh pareto t.csv --minimize a,b | cmp - t.csv");
    CHECK_EQUAL(run->status, 0);
    check_output("t.csv --minimize b --maximize a", "a,b\n19999,1\n");
}

TEST(refuses_what_it_cannot_compare)
{
    test_write("t.csv", "latency,area\n1,2\n2,nan\n");
    CHECK_REFUSED("t.csv:3: area is \"nan\"", "cosh pareto t.csv --minimize latency,area");
    CHECK_REFUSED("did you mean area?", "cosh pareto t.csv --minimize latency,aera");
    CHECK_REFUSED("twice", "cosh pareto t.csv --minimize latency --maximize latency");
    CHECK_REFUSED("--minimize", "cosh pareto t.csv");
    test_write("u.csv", "a,feasible\n1,maybe\n");
    CHECK_REFUSED("u.csv:2: feasible", "cosh pareto u.csv --minimize a");
}
