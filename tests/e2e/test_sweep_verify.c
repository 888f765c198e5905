#include "tests/support/sweeps.h"

#define AXES                                                                                                           \
    "axes:\n  fp_macs: [256, 1024, 4096]\n  fa_count: [1, 2, 4, 8]\n  pa_macs: [16, 64]\n  hbm_channels: [1, 2, 4]\n"

static double product_of_objectives(json_t *row)
{
    return test_number(row, "latency_s") * test_number(row, "area_mm2") * test_number(row, "energy_j");
}

/* The feasible row with the least product of objectives. */
static json_t *best_of(json_t *rows)
{
    json_t *best = NULL, *row = NULL;
    size_t i = 0;
    json_array_foreach (rows, i, row)
        if (strcmp(test_text(row, "feasible"), "true") == 0 &&
            (!best || product_of_objectives(row) < product_of_objectives(best)))
            best = row;
    REQUIRE(best);
    return best;
}

static json_t *row_of(json_t *rows, double point)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (test_number(json_array_get(rows, i), "point") == point)
            return json_array_get(rows, i);
    return NULL;
}

TEST(the_best_simulated_design_is_recommended)
{
    g_autoptr(json_t) summary = test_sweep(AXES "verify: 6");
    g_autoptr(json_t) verified = test_read_rows("out/verified.csv"), front = test_read_rows("out/pareto.csv");
    g_autoptr(json_t) again = test_run_json("cosh simulate tiny.yaml --points out/verified.csv --format json");
    size_t on_front = 0, i = 0;
    json_t *row = NULL, *knee = json_array_get(verified, 0), *best = best_of(verified);
    json_array_foreach (verified, i, row) {
        json_t *estimated = row_of(front, test_number(row, "point"));
        CHECK(!estimated == (strcmp(test_text(row, "role"), "rival") == 0));
        CHECK(!estimated || test_number(estimated, "cycles") == test_number(row, "model_cycles"));
        CHECK_EQUAL(test_number(row, "cycles"), test_number(json_array_get(again, i), "cycles"));
        CHECK_EQUAL(test_number(row, "cycles_error"),
                    test_number(row, "model_cycles") / test_number(row, "cycles") - 1);
        CHECK((row == best) == (strcmp(test_text(row, "recommended"), "true") == 0));
        on_front += estimated != NULL;
    }
    CHECK_EQUAL(on_front, MIN(6, json_array_size(front)));
    CHECK(json_array_size(verified) > on_front);
    CHECK_EQUAL(test_number(knee, "point"), test_number(best_of(front), "point"));
    CHECK(row_of(verified, test_number(summary, "extremes.area_mm2.point")));
    CHECK_EQUAL(test_number(summary, "recommended.latency_s"), test_number(best, "latency_s"));
    CHECK_CLOSE(1 + test_number(summary, "verification.regret"),
                cbrt(product_of_objectives(knee) / product_of_objectives(best)), 1e-9);
}

TEST(a_design_that_breaks_a_constraint_as_simulated_is_not_recommended)
{
    g_autoptr(json_t) unlimited = test_sweep(AXES "verify: 1");
    double estimated = test_number(unlimited, "knee.model.latency_s"),
           simulated = test_number(unlimited, "knee.latency_s");
    REQUIRE(estimated != simulated);
    double limit = 0.99 * simulated + 0.01 * estimated; /* the knee meets it only as estimated */
    const char *bound = simulated > estimated ? "max" : "min";
    g_autoptr(json_t) summary = test_sweep(AXES "verify: 1\nconstraints: {latency_s: {%s: %.17g}}", bound, limit);
    CHECK_EQUAL(test_number(summary, "knee.point"), test_number(unlimited, "knee.point"));
    CHECK_CONTAINS(test_text(summary, "knee.reason"), "latency_s");
    CHECK(test_number(summary, "recommended.point") != test_number(summary, "knee.point"));
    CHECK_CONTAINS(test_text(summary, "recommended.options"), "--set");
    CHECK((test_number(summary, "recommended.latency_s") < limit) == (simulated > estimated));
}

TEST(the_simulator_as_engine_measures_the_regret_against_every_design)
{
    g_autoptr(json_t) by_model = test_sweep(AXES "verify: 0"), summary = test_sweep(AXES "engine: simulator");
    CHECK(json_is_null(json_object_get(by_model, "verification")));
    g_autoptr(json_t) points = test_read_rows("out/points.csv");
    g_autoptr(json_t) alone =
        test_run_json("cosh simulate tiny.yaml %s --format json", test_text(summary, "recommended.options"));
    json_t *best = best_of(points), *pick = row_of(points, test_number(by_model, "knee.point"));
    CHECK_EQUAL(test_number(summary, "recommended.point"), test_number(best, "point"));
    CHECK_EQUAL(test_number(alone, "cycles"), test_number(best, "cycles"));
    CHECK_CLOSE(1 + test_number(summary, "verification.regret"),
                cbrt(product_of_objectives(pick) / product_of_objectives(best)), 1e-9);
}
