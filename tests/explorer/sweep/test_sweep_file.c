#include "explorer/sweep/sweep.h"
#include "tests/support/sweeps.h"

static CoshSweep *read_sweep(const char *lines, const char *assignment)
{
    test_write_sweep("%s", lines);
    g_autoptr(GError) error = NULL;
    CoshSweep *sweep =
        cosh_sweep_read("sweep.yaml", &(CoshOptions){.set = (char *[]){(char *)assignment, NULL}}, &error);
    if (!CHECK_THAT(sweep, "%s", error ? error->message : ""))
        test_abandon();
    return sweep;
}

static void check_axis(const char *axis, const char *expected)
{
    g_autofree char *lines = g_strconcat("axes:\n  ", axis, NULL);
    g_autoptr(CoshSweep) sweep = read_sweep(lines, NULL);
    g_autoptr(GString) values = g_string_new(NULL);
    for (uint32_t at = 0; at < sweep->space.axes[0].count; at++) {
        g_autofree char *text = cosh_axis_text(&sweep->space.axes[0], at);
        g_string_append_printf(values, "%s%s", at ? " " : "", text);
    }
    CHECK_THAT(strcmp(values->str, expected) == 0, "%s gave %s", axis, values->str);
}

TEST(axes_hold_the_values_that_were_meant)
{
    check_axis("fallback_threshold: {from: 0.1, to: 0.7, step: 0.1}", "0.1 0.2 0.3 0.4 0.5 0.6 0.7");
    check_axis("fallback_threshold: {from: 0, to: 1, step: 0.4}", "0 0.4 0.8");
    check_axis("agg_buffer_bytes: {from: 512KiB, to: 4MB, factor: 2}", "512KiB 1MiB 2MiB 4MiB");
    check_axis("agg_buffer_bytes: {from: 1MiB, to: 2MiB, step: 512KiB}", "1MiB 1536KiB 2MiB");
    check_axis("fa_count: {from: 1, to: 1000, factor: 10}", "1 10 100 1000");
    check_axis("fa_count: {from: 1, to: 4, factor: 1.2}", "1 2 3 4");
    check_axis("fa_count: {from: 3, to: 5}", "3 4 5");
    check_axis("fa_count: 6", "6");
    check_axis("agg_buffer_bytes: [2MiB, 1MiB, 1024KiB]", "2MiB 1MiB");
    check_axis("split_degree: [auto, 64]", "auto 64");
    check_axis("fallback_scope: [off, Vertex]", "off vertex");
    check_axis("window: [2, all]", "2 all");
    check_axis("time_to: {from: 1990, to: 2000, step: 5}", "1990 1995 2000");
}

TEST(workload_axes_come_first_and_the_rest_keep_their_order)
{
    g_autoptr(CoshSweep) sweep = read_sweep("axes: {pa_macs: [1, 2], hidden_dim: [8, 16, 32], fa_count: [3, 4]}", NULL);
    CHECK_EQUAL(sweep->point_count, 12);
    CoshPoint point;
    cosh_space_decode(&sweep->space, 0, 3, 9, &point);
    CHECK_EQUAL(cosh_space_variant(&sweep->space, &point), 2);
    CHECK_EQUAL(cosh_sweep_design(sweep, &point).pa_macs, 1);
    CHECK_EQUAL(cosh_sweep_design(sweep, &point).fa_count, 4);
}

TEST(an_option_wins_over_the_file_and_pins_an_axis)
{
    const char *lines = "set: {node_nm: 14}\naxes: {fa_count: [2, 4], pa_macs: [8, 16, 32]}";
    g_autoptr(CoshSweep) pinned = read_sweep(lines, "fa_count=3"), overridden = read_sweep(lines, "node_nm=7");
    CHECK(pinned->point_count == 3 && pinned->base.fa_count == 3 && pinned->base.node_nm == 14);
    CHECK(overridden->point_count == 6 && overridden->base.node_nm == 7 && overridden->fixed->len == 1);
}

TEST(empty_sections_mean_the_defaults)
{
    g_autoptr(CoshSweep) sweep = read_sweep("set:\naxes:\n  # fa_count: [1, 2]\nconstraints:\nobjectives:\n", NULL);
    CHECK(sweep->point_count == 1 && sweep->objective_count == 3 && sweep->verify == 16 && sweep->keep_points == 1);
}

TEST(counts_are_bounded_by_the_space)
{
    g_autoptr(CoshSweep) all = read_sweep("axes: {max_tasks: {from: 1, to: 2000}, fa_count: {from: 1, to: 1000}}\n"
                                          "search: random\nbudget: 1e9\nkeep_points: all",
                                          NULL);
    CHECK(all->point_count == 2000000 && all->keep_points == 2000000);
    g_autoptr(CoshSweep) none = read_sweep("keep_points: 0", NULL);
    CHECK_EQUAL(none->keep_points, 0);
}

TEST(limits_take_units_and_workloads_get_distinct_names)
{
    g_autoptr(CoshSweep) sweep = read_sweep(
        "workloads: [social, social, social]\nconstraints: {sram_bytes: {max: 4MiB}, power_w: {min: 2 W}}", NULL);
    CHECK(sweep->constraints[0].is_max && sweep->constraints[0].limit == 4194304);
    CHECK(!sweep->constraints[1].is_max && sweep->constraints[1].limit == 2);
    CHECK(strcmp(sweep->workloads[2].name, "social-3") == 0);
}
