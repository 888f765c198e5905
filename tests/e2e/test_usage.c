#include "explorer/cli/command.h"
#include "tests/support/run.h"

static const char *const command_names[] = {
#define COMMAND(name) #name,
#include "explorer/commands/commands.def"
#undef COMMAND
};

TEST(every_command_has_help_with_an_example)
{
    g_autoptr(TestRun) overview = test_run("cosh --help");
    for (size_t i = 0; i < G_N_ELEMENTS(command_names); i++) {
        g_autoptr(TestRun) help = test_run("cosh %s --help", command_names[i]);
        g_autofree char *call = g_strconcat("cosh ", command_names[i], NULL);
        CHECK_EQUAL(help->status, 0);
        CHECK_CONTAINS(strstr(help->out, "Example:"), call);
        CHECK_CONTAINS(overview->out, command_names[i]);
    }
}

TEST(bad_usage_says_what_to_do)
{
    CHECK_REFUSED("Commands:", "cosh");
    CHECK_REFUSED("did you mean estimate?", "cosh estimat social");
    CHECK_REFUSED("usage: cosh estimate WORKLOAD", "cosh estimate");
    CHECK_REFUSED("\"finance\"", "cosh estimate social finance");
    CHECK_REFUSED("--check", "cosh estimate social --check");
    CHECK_REFUSED("text, json, csv", "cosh estimate social --format xml");
    CHECK_REFUSED("did you mean fa_count?", "cosh estimate social --set fa_cout=4");
    CHECK_REFUSED("--set key=value", "cosh estimate social --set fa_count");
    CHECK_REFUSED("infeasible", "cosh simulate social --set fp_macs=8");
    CHECK_REFUSED("d.yaml:2: fa_count", "cosh estimate social --design %s", test_write("d.yaml", "\nfa_count: 2.5\n"));
}

TEST(set_overrides_the_design_file)
{
    test_write("d.yaml", "fa_count: 2\nagg_buffer_bytes: 1 MB\nhidden_dim: 32\n");
    g_autoptr(json_t) record = test_run_json("cosh estimate citation --set fa_count=3 --design d.yaml --format json");
    CHECK_EQUAL(test_number(record, "fa_count"), 3);
    CHECK_EQUAL(test_number(record, "agg_buffer_bytes"), 1048576);
    CHECK_EQUAL(test_number(record, "hidden_dim"), 32);
}

TEST(output_that_cannot_be_written_is_a_failure)
{
    g_autoptr(TestRun) run = test_run("ulimit -f 1; cosh params > keys.txt");
    CHECK_EQUAL(run->status, 1);
    CHECK_CONTAINS(run->err, "standard output");
}

TEST(a_key_without_set_gets_the_option_to_write)
{
    CHECK_REFUSED("--set pa_macs=VALUE", "cosh estimate social --set fa_count=4 pa_macs=64");
    CHECK_REFUSED("--set fa_count=VALUE", "cosh estimate social --fa-count 4");
}

TEST(nothing_is_silently_dropped_or_read_as_something_else)
{
    CHECK_REFUSED("--technology is given twice", "cosh price --technology low --technology=high");
    CHECK_REFUSED("--design is given twice", "cosh price --design d.yaml --design %s", test_write("d.yaml", "{}"));
    CHECK_REFUSED("lifetime cannot be \"0\"", "cosh inspect %s --set lifetime=0", test_write("e.csv", "1,2,3\n"));
    CHECK_REFUSED("may mean bits", "cosh price --set agg_buffer_bytes=8Mb");
    CHECK_REFUSED("node_nm belongs to a design", "cosh price --technology %s", test_write("t.yaml", "node_nm: 7\n"));
}

TEST(a_path_in_a_file_may_start_at_home)
{
    test_write("e.csv", "1,2,0\n");
    test_write("w.yaml", "edges: ~/e.csv\n");
    g_autoptr(json_t) record = test_run_json("HOME=$PWD cosh inspect w.yaml --format json");
    CHECK_EQUAL(test_number(record, "vertices"), 2);
}

TEST(an_interrupted_command_leaves_no_partial_file)
{
    g_autoptr(TestRun) run = test_run("cosh validate social --runs 100000 --threads 1 -o pairs.csv &"
                                      "until ls pairs.csv.part-* || ! kill -0 $!; do sleep 0.05; done >&2;"
                                      "kill $!; wait $!; echo $? pairs*");
    CU_ASSERT_STRING_EQUAL(run->out, "143 pairs*\n");
}

TEST(an_infeasible_design_is_told_the_limit)
{
    CHECK_REFUSED("At 22 nm clock_mhz can be 2000", "cosh estimate social --set clock_mhz=3GHz");
    /* 8,000 vertices of 256 KiB are 1.95 GiB, and the rest is far less than 1 GiB. */
    CHECK_REFUSED("fills 3 channels", "cosh estimate social --set feature_dim=65536 --set hbm_channels=1");
}
