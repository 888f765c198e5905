#include "tests/support/run.h"

#define SMALL "social --set vertices=300"

TEST(a_row_gives_what_its_keys_give_alone)
{
    test_write("p.csv", "name,fa_count,agg_buffer_bytes,hidden_dim\nfirst,2,64KiB,32\nsecond,,1MiB,\n");
    const char *settings[] = {"--set fa_count=2 --set agg_buffer_bytes=64KiB --set hidden_dim=32",
                              "--set agg_buffer_bytes=1MiB"};
    const char *commands[] = {"estimate", "simulate"};
    for (size_t c = 0; c < G_N_ELEMENTS(commands); c++) {
        g_autoptr(json_t) rows = test_run_json("cosh %s " SMALL " --points p.csv --format json", commands[c]);
        REQUIRE(json_array_size(rows) == 2);
        CU_ASSERT_STRING_EQUAL(test_text(json_array_get(rows, 1), "name"), "second");
        for (size_t i = 0; i < 2; i++) {
            g_autoptr(json_t) alone = test_run_json("cosh %s " SMALL " %s --format json", commands[c], settings[i]);
            json_object_del(alone, "advice");
            json_object_del(json_array_get(rows, i), "name");
            CHECK(json_equal(alone, json_array_get(rows, i)));
        }
    }
}

TEST(output_is_valid_input_and_the_same_on_any_number_of_threads)
{
    g_autoptr(GString) points = g_string_new("pa_macs,fp_macs,fallback_threshold\n");
    for (int i = 0; i < 20000; i++)
        g_string_append_printf(points, "%d,%d,0.%d\n", 1 + i % 997, 1 + i % 3001, i);
    test_write("p.csv", points->str);
    g_autoptr(TestRun) run = test_run("cosh estimate " SMALL " --points p.csv --threads 1 > one.csv &&"
                                      "cosh estimate " SMALL " --points - --threads 3 < one.csv > again.csv &&"
                                      "cmp one.csv again.csv && wc -l < one.csv");
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->out, "20001");
    CHECK(!strstr(run->err, "not a key"));
}

TEST(an_infeasible_row_has_a_reason_and_no_figures)
{
    test_write("p.csv", "fp_macs\n8\n64\n");
    g_autoptr(json_t) rows = test_run_json("cosh simulate " SMALL " --points p.csv --format json");
    CHECK(json_is_false(json_object_get(json_array_get(rows, 0), "feasible")));
    CHECK_CONTAINS(test_text(json_array_get(rows, 0), "reason"), "fp_cols");
    CHECK(!json_object_get(json_array_get(rows, 0), "cycles"));
    CHECK(test_number(json_array_get(rows, 1), "cycles") > 0);
}

TEST(a_spreadsheet_reads_like_a_clean_file)
{
    test_write("clean.csv", "fa_count,fallback_threshold\n4,0.5\n");
    test_write("saved.csv", "My designs\r\n\r\n;FA Count;Fallback threshold;Remarks\r\n0;4;0,5;2nd attempt\r\n;;;\r\n");
    g_autoptr(json_t) clean = test_run_json("cosh estimate " SMALL " --points clean.csv --format json");
    g_autoptr(json_t) saved = test_run_json("cosh estimate " SMALL " --points saved.csv --format json");
    CHECK(json_equal(clean, saved));
}

TEST(a_label_stays_text_in_a_spreadsheet)
{
    g_autoptr(TestRun) run =
        test_run("cosh estimate " SMALL " --points %s", test_write("p.csv", "name,fa_count\n=A1,4\n"));
    CHECK_CONTAINS(run->out, "\n'=A1,");
}

TEST(bad_files_are_refused_with_their_line)
{
    const char *cases[][2] = {
        {"fa_count,pa_mac\n4,8\n", "p.csv:1: unknown column \"pa_mac\"; did you mean pa_macs?"},
        {"fa_count,pa_macs\n4,8\n2.5,8\n", "p.csv:3: fa_count"},
        {"fa_count,hidden_dim\n4,-1\n", "p.csv:2: hidden_dim"},
        {"fa_count,FA_COUNT\n4,8\n", "p.csv:1:"},
        {"fa_count,frequency\n4,800 MHz\n", "p.csv:2: a column of numbers must be a key"},
        {"fa_count,No. of channels\n4,2\n", "p.csv:2: a column of numbers must be a key"},
        {"fa_count,technology\n4,low\n", "p.csv:1: technology cannot change from row to row"},
        {"fa_count\n", "p.csv"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_REFUSED(cases[i][1], "cosh estimate " SMALL " --points %s", test_write("p.csv", cases[i][0]));
}

TEST(what_has_no_effect_is_named)
{
    test_write("p.csv", "run,node_nm,network,sram_bytes\n1,22,htgnn,1MiB\n");
    g_autoptr(TestRun) run = test_run("cosh estimate " SMALL " --points p.csv --set node_nm=7");
    CHECK_CONTAINS(run->err, "\"network\" is not a key");
    CHECK_CONTAINS(run->err, "\"sram_bytes\" is not a key");
    CHECK_CONTAINS(run->err, "node_nm goes before --set");
    CHECK(g_str_has_prefix(run->out, "run,"));
}

TEST(a_path_in_a_row_is_relative_to_the_file)
{
    test_write("e.csv", "1,2,0\n");
    test_write("beside.csv", "1,2,0\n3,2,0\n");
    test_write("p.csv", "edges\ne.csv\n");
    g_autoptr(json_t) rows = test_run_json("mkdir d && mv p.csv d && mv beside.csv d/e.csv &&"
                                           "cosh estimate e.csv --points d/p.csv --format json");
    CHECK_EQUAL(test_number(json_array_get(rows, 0), "partials"), 2);
}
