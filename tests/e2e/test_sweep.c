#include "tests/support/sweeps.h"

#define AXES                                                                                                           \
    "axes:\n  fp_macs: [32, 512, 2048, 8192]\n  fa_count: [1, 2, 8]\n  pa_macs: [16, 64, 256]\n"                       \
    "  agg_buffer_bytes: {from: 64KiB, to: 16MiB, factor: 16}\n"

static const char *const objectives[] = {"latency_s", "area_mm2", "energy_j"};

static bool is_feasible(json_t *row)
{
    return strcmp(test_text(row, "feasible"), "true") == 0;
}

static double field(json_t *row, const char *name)
{
    return json_number_value(json_object_get(row, name));
}

static bool covers(json_t *a, json_t *b)
{
    bool all = true;
    for (size_t i = 0; i < G_N_ELEMENTS(objectives); i++)
        all &= field(a, objectives[i]) <= field(b, objectives[i]);
    return all;
}

static size_t count_rows(const char *path)
{
    g_autoptr(json_t) rows = test_read_rows(path);
    return json_array_size(rows);
}

TEST(the_front_is_that_of_the_points_by_brute_force)
{
    g_autoptr(json_t) summary = test_sweep(AXES "constraints: {mac_units: {max: 6000}}\nverify: 0");
    g_autoptr(json_t) points = test_read_rows("out/points.csv"), front = test_read_rows("out/pareto.csv");
    CHECK(json_array_size(points) == 108 && field(summary, "points_evaluated") == 108);
    size_t feasible = 0, undominated = 0, rejected = 0, i = 0, j = 0;
    json_t *point = NULL, *other = NULL;
    json_array_foreach (points, i, point) {
        CHECK_EQUAL(field(point, "point"), i);
        bool built = json_is_number(json_object_get(point, "cycles")), dominated = false, listed = false;
        CHECK(built == (field(point, "fp_macs") >= 64)); /* an array of 64 columns needs a row */
        CHECK(is_feasible(point) == (built && field(point, "mac_units") <= 6000));
        rejected += strcmp(test_text(point, "reason"), "mac_units above 6000") == 0;
        if (!is_feasible(point))
            continue;
        json_array_foreach (points, j, other)
            dominated |= is_feasible(other) && covers(other, point) && !covers(point, other);
        json_array_foreach (front, j, other)
            listed |= covers(other, point) && covers(point, other);
        CHECK(listed == !dominated);
        feasible++;
        undominated += !dominated;
    }
    double tied = 0;
    json_array_foreach (front, i, point)
        tied += field(point, "ties");
    CHECK(undominated > 1 && tied == (double)undominated);
    CHECK_EQUAL(field(summary, "front_size"), json_array_size(front));
    CHECK_EQUAL(field(summary, "points_feasible"), feasible);
    CHECK_EQUAL(field(json_array_get(json_object_get(summary, "constraints"), 0), "rejected"), rejected);
    CHECK_EQUAL(field(json_array_get(json_object_get(summary, "unbuildable"), 0), "count"), 27);
    g_autoptr(json_t) again =
        test_run_json("cosh pareto out/points.csv --minimize latency_s,area_mm2,energy_j --format json");
    CHECK_EQUAL(json_array_size(again), undominated);
}

TEST(the_front_is_input_for_estimate_and_gives_the_same_figures)
{
    g_autoptr(json_t) summary = test_sweep(AXES "  churn: [0.1, 0.5]\nset: {hidden_dim: 32, node_nm: 14}\nverify: 0");
    g_autoptr(json_t) front = test_read_rows("out/pareto.csv");
    g_autoptr(json_t) again = test_run_json("cosh estimate tiny.yaml --points out/pareto.csv --format json");
    REQUIRE(json_array_size(front) > 0 && json_array_size(again) == json_array_size(front));
    for (size_t i = 0; i < json_array_size(front); i++)
        CHECK(covers(json_array_get(front, i), json_array_get(again, i)) &&
              covers(json_array_get(again, i), json_array_get(front, i)));
    g_autoptr(json_t) alone =
        test_run_json("cosh estimate tiny.yaml %s --format json", test_text(summary, "recommended.options"));
    CHECK_EQUAL(test_number(alone, "energy_j"), test_number(summary, "recommended.energy_j"));
}

TEST(of_ties_the_front_keeps_the_most_default_then_the_first)
{
    /* Policies cost no area. */
    g_autoptr(json_t) summary =
        test_sweep("axes:\n  fallback_threshold: [0.9, 0.5, 0.8]\n  fallback_scope: [off, vertex]\n"
                   "  fa_count: [4, 2]\nobjectives: [area_mm2]\nverify: 0");
    CHECK(test_number(summary, "front_size") == 1 && test_number(summary, "knee.ties") == 6);
    CHECK_EQUAL(test_number(summary, "knee.point"), 2 * 4 + 0 * 2 + 1);
    CHECK_CONTAINS(test_text(summary, "knee.tied_ranges"), "fallback_threshold=0.5..0.9 fallback_scope=off|vertex");
    CHECK_CLOSE(test_number(summary, "hypervolume"), log(1.1), 1e-12);
}

TEST(several_workloads_give_geometric_means_beside_their_own_figures)
{
    test_write("=big.yaml", "vertices: 400\nsnapshots: 3\n");
    g_autoptr(json_t) summary = test_sweep("workloads: [tiny.yaml, =big.yaml]\naxes: {fa_count: [2, 8]}\nverify: 1");
    g_autoptr(json_t) points = test_read_rows("out/points.csv"),
                      big = test_run_json("cosh estimate ./=big.yaml --format json");
    json_t *row = json_array_get(points, 1);
    CHECK_EQUAL(field(row, "'=big.latency_s"), field(big, "latency_s"));
    CHECK_CLOSE(field(row, "latency_s"), sqrt(field(row, "tiny.latency_s") * field(big, "latency_s")), 1e-14);
    CHECK_EQUAL(field(row, "area_mm2"), field(big, "area_mm2"));
    CHECK(test_number(summary, "recommended.workloads.=big.cycles") > test_number(summary, "recommended.cycles"));
}

TEST(a_large_sweep_writes_an_even_sample)
{
    g_autoptr(json_t) summary = test_sweep("axes: {max_tasks: {from: 1, to: 3000}, fa_count: {from: 1, to: 10}}\n"
                                           "keep_points: 3000\nverify: 0");
    g_autoptr(json_t) points = test_read_rows("out/points.csv");
    REQUIRE(json_array_size(points) == 3000 && field(summary, "points_written") == 3000);
    double counts[11] = {0};
    for (size_t i = 0; i < 3000; i++) {
        CHECK_EQUAL(field(json_array_get(points, i), "max_tasks"), i + 1);
        counts[(size_t)field(json_array_get(points, i), "fa_count")]++;
    }
    for (size_t fa_count = 1; fa_count <= 10; fa_count++)
        CHECK_CLOSE(counts[fa_count], 300, 0.2);
}

TEST(with_no_feasible_design_it_names_the_constraints_and_the_nearest_miss)
{
    g_autoptr(json_t) summary = test_sweep("axes: {fa_count: [8, 2, 4], fp_macs: [1, 64]}\n"
                                           "constraints: {area_mm2: {max: 0.5}, power_w: {max: 1000}}");
    CHECK(field(summary, "front_size") == 0 && json_is_null(json_object_get(summary, "recommended")));
    CHECK_EQUAL(test_number(summary, "nearest_miss.point"), 3);
    CHECK_CLOSE(test_number(summary, "nearest_miss.excess"), test_number(summary, "nearest_miss.area_mm2") / 0.5 - 1,
                1e-12);
    CHECK(count_rows("out/pareto.csv") == 0 && count_rows("out/verified.csv") == 0);
    g_autoptr(TestRun) run = test_run("cosh sweep sweep.yaml -o out");
    CHECK_CONTAINS(run->out, "3 cannot be built");
    CHECK_CONTAINS(run->out, "area_mm2 max 0.5 rejected 3");
    CHECK_CONTAINS(run->out, "power_w max 1000 rejected 0");
    CHECK_CONTAINS(run->out, "nearest miss");
}

TEST(paths_are_relative_to_the_sweep_file_and_options_win)
{
    test_write_sweep("verify: 0\ntechnology: high");
    g_autoptr(json_t) high = test_run_json("mkdir far && cd far && cosh sweep ../sweep.yaml -o a --format json");
    g_autoptr(json_t) low = test_run_json("cosh sweep sweep.yaml -o b --technology low --format json");
    g_autoptr(json_t) alone = test_run_json("cosh estimate tiny.yaml --technology high --format json");
    CHECK_EQUAL(test_number(high, "knee.area_mm2"), field(alone, "area_mm2"));
    CHECK(test_number(low, "knee.area_mm2") < field(alone, "area_mm2"));
}

TEST(the_printed_options_reproduce_the_design_from_any_folder)
{
    test_write("none.csv", "src,dst,time\n1,2,0\n");
    test_write("edges.csv", "src,dst,time\n1,2,0\n2,3,0\n1,2,1\n3,1,1\n");
    test_write_sweep("workloads: [none.csv]\nset: {edges: edges.csv}\ntechnology: high\nverify: 0");
    g_autoptr(json_t) alone =
        test_run_json("options=$(cosh sweep sweep.yaml -o out | sed -n 's/^Recommended design://p'); "
                      "cd out && eval cosh estimate ../none.csv $options --format json");
    g_autoptr(json_t) summary = test_run_json("cat out/summary.json");
    CHECK_EQUAL(field(alone, "energy_j"), test_number(summary, "recommended.energy_j"));
}
