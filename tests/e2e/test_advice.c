/* Advice is checked by following it. */
#include "tests/support/run.h"

#define SMALL "social --set vertices=3000 --set stages=aggregation --format json"

static char *as_option(const char *key, json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    return g_strdup_printf(" --set %s=%s", key, text);
}

static json_t *topic_of(json_t *result, const char *topic)
{
    json_t *advice = json_object_get(result, "advice");
    json_t *found = json_object_get(advice, topic);
    return found ? found : json_object_get(json_object_get(advice, "troubles"), topic);
}

static json_t *follow(const char *command, json_t *result, const char *topic)
{
    json_t *change = json_object_get(topic_of(result, topic), "change");
    g_autofree char *option = as_option(test_text(change, "key"), json_object_get(change, "to"));
    return test_run_json("%s%s", command, option);
}

static bool has_trouble(json_t *result, const char *trouble)
{
    return json_is_true(json_object_get(topic_of(result, trouble), "present"));
}

TEST(a_starved_unit_is_the_bottleneck_and_its_relief_works_in_the_simulator)
{
    static const char *const starved[][2] = {{"fp", "fp_macs=64"}, {"pa", "pa_macs=2"}, {"hbm", "hbm_channels=1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(starved); i++) {
        g_autofree char *command = g_strdup_printf("cosh simulate " SMALL " --set %s", starved[i][1]);
        g_autoptr(json_t) before = test_run_json("%s", command);
        CHECK(g_str_equal(test_text(before, "advice.bottleneck.unit"), starved[i][0]));
        CHECK(g_str_equal(test_text(before, "advice.bottleneck.engine"), "simulator"));
        g_autoptr(json_t) after = follow(command, before, "bottleneck");
        CHECK(test_number(after, "cycles") < 0.8 * test_number(before, "cycles"));
    }
}

TEST(no_doubling_gains_more_per_area_than_the_advised_change)
{
    static const char *const doublings[] = {"fp_macs=6144", "fa_count=16", "pa_macs=16", "hbm_channels=16",
                                            "feature_buffer_bytes=4MiB"};
    const char *command = "cosh estimate " SMALL " --set pa_macs=8";
    g_autoptr(json_t) before = test_run_json("%s", command);
    g_autoptr(json_t) advised = follow(command, before, "best_per_area");
    double gain = 1 - test_number(advised, "latency_s") / test_number(before, "latency_s");
    double area_mm2 = test_number(advised, "area_mm2") - test_number(before, "area_mm2");
    CHECK_CLOSE(test_number(before, "advice.best_per_area.change.latency_ratio"), 1 - gain, 1e-9);
    CHECK_CLOSE(test_number(before, "advice.best_per_area.change.added_area_mm2"), area_mm2, 1e-9);
    for (size_t i = 0; i < G_N_ELEMENTS(doublings); i++) {
        g_autoptr(json_t) other = test_run_json("%s --set %s", command, doublings[i]);
        double other_gain = 1 - test_number(other, "latency_s") / test_number(before, "latency_s");
        CHECK(other_gain < 0.02 ||
              other_gain / (test_number(other, "area_mm2") - test_number(before, "area_mm2")) <= gain / area_mm2);
    }
}

TEST(everything_said_to_shrink_for_free_does_so_together)
{
    g_autoptr(json_t) before = test_run_json("cosh estimate " SMALL " --set agg_buffer_bytes=64MiB");
    g_autoptr(GString) options = g_string_new(NULL);
    const char *key = NULL;
    json_t *size = NULL;
    json_object_foreach (json_object_get(topic_of(before, "shrink"), "set"), key, size) {
        g_autofree char *option = as_option(key, size);
        g_string_append(options, option);
    }
    CHECK_CONTAINS(options->str, "agg_buffer_bytes");
    g_autoptr(json_t) after = test_run_json("cosh estimate " SMALL "%s", options->str);
    CHECK(test_number(after, "latency_s") <= 1.005 * test_number(before, "latency_s"));
    CHECK_CLOSE(test_number(before, "area_mm2") - test_number(after, "area_mm2"),
                test_number(before, "advice.shrink.saved_area_mm2"), 1e-9);
    CHECK(has_trouble(before, "oversized"));
    CHECK(!has_trouble(after, "oversized"));
}

TEST(each_trouble_is_found_where_it_is_and_only_there)
{
    static const char *const cases[][3] = {
        {"idle_compute", "hbm_channels=1", "pa_macs=2"},
        {"buffer_overflow", "feature_buffer_bytes=32KiB", "feature_buffer_bytes=4MiB"},
        {"little_speedup", "churn=0.95", "churn=0.05"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) ill = test_run_json("cosh estimate " SMALL " --set %s", cases[i][1]);
        g_autoptr(json_t) well = test_run_json("cosh estimate " SMALL " --set %s", cases[i][2]);
        CHECK_THAT(has_trouble(ill, cases[i][0]) && !has_trouble(well, cases[i][0]), "%s", cases[i][0]);
    }
}

TEST(one_snapshot_has_no_break_even)
{
    g_autoptr(json_t) result = test_run_json("cosh estimate " SMALL " --set window=1");
    CHECK(json_is_null(json_object_get(topic_of(result, "fallback"), "break_even_change_rate")));
}

TEST(text_ends_with_the_advice_and_csv_has_none)
{
    test_write("edges.csv", "src,dst,time\na,b,1\na,b,2\n");
    g_autoptr(TestRun) text = test_run("cosh simulate edges.csv | sed -n '/^advice$/,$p'");
    for (const char *const *part = (const char *[]){"bottleneck", "best per area", "shrink",
                                                    "fallback_threshold=", "(model)", "(simulator)", NULL};
         *part; part++)
        CHECK_CONTAINS(text->out, *part);
    g_autoptr(TestRun) csv = test_run("cosh estimate edges.csv --format csv | wc -l");
    CHECK(g_str_equal(csv->out, "2\n"));
}

/* The stand-ins are checked against graphs from the generator, in the simulator. */
TEST(flag_wins_below_the_break_even_and_loses_above_it)
{
    const char *design = SMALL " --set fa_count=1 --set fgp_simd_units=2 --set fallback_scope=off";
    g_autoptr(json_t) result = test_run_json("cosh estimate %s", design);
    double break_even = test_number(result, "advice.fallback.break_even_change_rate");
    REQUIRE(break_even > 0.1 && break_even < 0.9);
    for (int side = -1; side <= 1; side += 2) {
        g_autoptr(json_t) flag = test_run_json("cosh simulate %s --set churn=%g", design, break_even + 0.1 * side);
        g_autoptr(json_t) snapshot =
            test_run_json("cosh simulate %s --set churn=%g --set dataflow=snapshot", design, break_even + 0.1 * side);
        CHECK(side * (test_number(flag, "cycles") - test_number(snapshot, "cycles")) > 0);
    }
}

TEST(the_fallback_advice_covers_energy_and_the_keys_that_the_threshold_needs)
{
    g_autoptr(json_t) result = test_run_json("cosh estimate " SMALL " --set dataflow=snapshot");
    CHECK_CONTAINS(test_text(result, "advice.fallback.text"), "set dataflow=flag, fallback_threshold=");
    CHECK(test_number(result, "advice.fallback.latency_ratio") < 0.9);
    CHECK(test_number(result, "advice.fallback.energy_break_even_change_rate") <
          test_number(result, "advice.fallback.break_even_change_rate"));
}
