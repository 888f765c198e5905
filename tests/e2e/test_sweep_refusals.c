#include "tests/support/sweeps.h"

TEST(a_bad_sweep_file_is_refused_with_its_line_before_anything_is_written)
{
    static const char *const cases[][2] = {
        {"axis: {}", "sweep.yaml:2: unknown key \"axis\"; did you mean axes?"},
        {"axes:\n  fa_cuont: [1]", "sweep.yaml:3: unknown key \"fa_cuont\"; did you mean fa_count?"},
        {"axes:\n  fa_count: []", "sweep.yaml:3: fa_count has no values"},
        {"axes:\n  fa_count: [2, 2.5]", "sweep.yaml:3: fa_count cannot be \"2.5\""},
        {"axes:\n  fa_count: [-1]", "fa_count cannot be \"-1\""},
        {"axes:\n  clock_mhz: [nan]", "clock_mhz cannot be \"nan\""},
        {"axes:\n  fa_count: {from: 1, to: 8, step: 0}", "the step of fa_count cannot be \"0\""},
        {"axes:\n  clock_mhz: {from: 100, to: 800, step: -5}", "the step of clock_mhz"},
        {"axes:\n  fa_count: {from: 1, to: 8, factor: 1}", "the factor of fa_count"},
        {"axes:\n  fa_count: {from: 1, to: 8, step: 1, factor: 2}", "either a step or a factor"},
        {"axes:\n  fallback_threshold: {from: 0, to: 1, factor: 2}", "no factor leads up from 0"},
        {"axes:\n  fa_count: {from: 8, to: 1}", "swap them"},
        {"axes:\n  fa_count: {from: 8}", "has no \"to\""},
        {"axes:\n  dataflow: {from: flag, to: race}", "list its values"},
        {"axes:\n  agg_buffer_bytes: {from: 1KiB, to: 1GiB, step: 1}", "agg_buffer_bytes has 1073740801 values"},
        {"axes:\n  seed: {from: 1, to: 100}\n  hidden_dim: {from: 1, to: 100}", "the limit is 4096"},
        {"axes:\n  lifetime: [1, 2]", "lifetime"},
        {"axes:\n  heads: [1, 3]", "heads"},
        {"axes: {fp_macs: {from: 1, to: 1e6}, max_tasks: {from: 1, to: 6e4}, max_outstanding: {from: 1, to: 6e4}}",
         "a grid of 3.6e+15 designs"},
        {"axes: {fp_macs: {from: 1, to: 1e4}, max_tasks: {from: 1, to: 1e4}}\nengine: simulator",
         "too many to simulate"},
        {"set: {fa_count: 2}\naxes: {fa_count: [1]}", "both fixed under set and swept"},
        {"constraints: {area: {max: 5}}", "did you mean area_mm2?"},
        {"constraints: {area_mm2: 5}", "write area_mm2: {max: N}"},
        {"constraints: {area_mm2: {max: nan}}", "area_mm2 cannot be \"nan\""},
        {"constraints: {area_mm2: {min: 5, max: 4}}", "below its min"},
        {"constraints: {fa_count: {max: 4}}", "a design key and not a result"},
        {"objectives: []", "objectives must list"},
        {"objectives: [cycles, cycles]", "twice"},
        {"objectives: [cycles_high]\nengine: simulator", "the simulator gives no cycles_high"},
        {"search: evolve", "needs a budget"},
        {"search: annealing", "grid, random, sobol, evolve"},
        {"axes: {fa_count: [1, 2]}\nbudget: 1", "a budget needs a search"},
        {"search: random\nbudget: 0", "budget cannot be \"0\""},
        {"verify: -1", "verify cannot be \"-1\""},
        {"keep_points: some", "keep_points cannot be \"some\""},
        {"technology: missing.yaml", "missing.yaml"},
        {"calibration: missing.yaml", "missing.yaml"},
        {"workloads: []", "no workloads"},
        {"workloads: [socail]", "sweep.yaml:1: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write_sweep("%s\n", cases[i][0]);
        CHECK_REFUSED(cases[i][1], "cosh sweep sweep.yaml -o out --force");
        REQUIRE(!g_file_test("out", G_FILE_TEST_EXISTS));
    }
    CHECK_REFUSED("add -o DIR", "cosh sweep sweep.yaml");
}

TEST(a_folder_that_holds_something_else_is_refused_and_left_whole)
{
    g_autoptr(json_t) summary = test_sweep("axes: {fa_count: [1, 2]}\nverify: 0");
    test_run_free(test_run("cp -r out before"));
    CHECK_REFUSED("a different sweep", "cosh sweep sweep.yaml -o out --set node_nm=7");
    CHECK_REFUSED("a different sweep", "cosh sweep sweep.yaml -o out --technology low");
    CHECK_REFUSED("a different sweep", "echo 'seed: 99' >> tiny.yaml && cosh sweep sweep.yaml -o out");
    CHECK_REFUSED("damaged", "printf x >> out/checkpoint && cosh sweep sweep.yaml -o out");
    CHECK_REFUSED("a different sweep", "rm out/checkpoint && cosh sweep sweep.yaml -o out");
    test_same_results("out", "before");
    CHECK_REFUSED("mine/points.csv is in the way",
                  "mkdir mine && echo 1 > mine/points.csv && cosh sweep sweep.yaml -o mine");
    CHECK_REFUSED("tiny.yaml", "cosh sweep sweep.yaml -o tiny.yaml");
    g_autoptr(json_t) forced = test_run_json("cosh sweep sweep.yaml -o out --force --format json");
    CHECK(strcmp(test_text(forced, "identity"), test_text(summary, "identity")) != 0);
}

TEST(a_sweep_that_would_fill_the_disk_says_so_at_once)
{
    test_write_sweep(
        "axes: {fp_macs: {from: 64, to: 5e4}, max_tasks: {from: 1, to: 5e4}, max_outstanding: {from: 1, to: 5e4}}\n"
        "keep_points: all");
    g_autoptr(TestRun) run = test_run("timeout 60 cosh sweep sweep.yaml -o out");
    CHECK_EQUAL(run->status, 1);
    CHECK_CONTAINS(run->err, "would fill the disk");
}
