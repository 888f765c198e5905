#include "explorer/technology/constant.h"
#include "explorer/technology/measurements.h"
#include "explorer/technology/measurements_file.h"
#include "model/random/pcg32.h"
#include "model/tech/price.h"
#include "tests/support/run.h"

#include <gsl/gsl_randist.h>

static const char *const varied_keys[] = {
    "fp_macs",
    "fp_cols",
    "fa_count",
    "pa_macs",
    "fgp_simd_units",
    "simd_lanes",
    "agg_buffer_bytes",
    "agg_buffer_banks",
    "feature_buffer_bytes",
    "weight_buffer_bytes",
    "gall_array_bytes",
    "common_array_bytes",
    "cvf_comparators",
    "max_tasks",
    "hbm_channels",
};

static CoshMeasurement draw_measurement(gsl_rng *rng, CoshUnit unit)
{
    CoshMeasurement measurement = {cosh_design_default(), unit, 0, gsl_rng_uniform(rng)};
    for (size_t i = 0; i < G_N_ELEMENTS(varied_keys); i++) {
        const CoshKey *key = cosh_keys_find(cosh_design_keys, varied_keys[i]);
        cosh_key_set(key, &measurement.design, ceil(key->default_value * pow(8, gsl_ran_flat(rng, -1, 1))));
    }
    return measurement;
}

/* Every unit of `designs` random designs as `truth` prices them, each figure off by a factor of deviation `noise`. */
static const char *write_measurements(const CoshTechnology *truth, size_t designs, double noise)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(5, 0);
    g_autoptr(GString) csv = g_string_new("unit,utilization,area_mm2,dynamic_w,leakage_w");
    for (size_t i = 0; i < G_N_ELEMENTS(varied_keys); i++)
        g_string_append_printf(csv, ",%s", varied_keys[i]);
    for (size_t row = 0; row < designs * COSH_UNIT_COUNT; row++) {
        CoshMeasurement measurement = draw_measurement(rng, (CoshUnit)(row % COSH_UNIT_COUNT));
        g_string_append_printf(csv, "\n%s,%.17g", cosh_unit_names[measurement.unit], measurement.utilization);
        for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++)
            g_string_append_printf(
                csv, ",%.17g", cosh_measurement_predict(truth, what, &measurement) * exp(gsl_ran_gaussian(rng, noise)));
        for (size_t i = 0; i < G_N_ELEMENTS(varied_keys); i++)
            g_string_append_printf(csv, ",%.0f",
                                   cosh_key_get(cosh_keys_find(cosh_design_keys, varied_keys[i]), &measurement.design));
    }
    return test_write("m.csv", csv->str);
}

static json_t *fitted(const char *path, CoshTechnology *technology)
{
    g_autoptr(GError) error = NULL;
    CoshDesign base = cosh_design_default();
    *technology = *cosh_technology_default();
    json_t *report = cosh_measurements_apply(technology, path, &base, &error);
    CHECK_THAT(report, "%s", error ? error->message : "");
    REQUIRE(report);
    return report;
}

/* The report's row for a constant that moved, or NULL. */
static json_t *fitted_row(json_t *report, const char *constant)
{
    json_t *rows = json_object_get(report, "fitted");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (g_str_equal(test_text(json_array_get(rows, i), "constant"), constant))
            return json_array_get(rows, i);
    return NULL;
}

/* Why the report calls a constant undetermined, or "" if it does not. */
static const char *why_undetermined(json_t *report, const char *constant)
{
    json_t *rows = json_object_get(report, "undetermined");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *names = json_object_get(json_array_get(rows, i), "constants");
        for (size_t name = 0; name < json_array_size(names); name++)
            if (g_str_equal(json_string_value(json_array_get(names, name)), constant))
                return test_text(json_array_get(rows, i), "undetermined");
    }
    return "";
}

static void check_constants(const CoshTechnology *found, const CoshTechnology *truth, double tolerance)
{
    for (const CoshConstant *constant = cosh_constants; constant < cosh_constants + cosh_constant_count; constant++) {
        for (size_t i = 0; i < constant->count; i++) {
            double ratio = cosh_constant_values(constant, found)[i] / cosh_constant_values(constant, truth)[i];
            CHECK_THAT(fabs(ratio - 1) <= tolerance, "%s is %g times the truth", constant->name, ratio);
        }
    }
}

static void check_fresh_designs(const CoshTechnology *found, const CoshTechnology *truth, double tolerance)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(6, 0);
    for (size_t row = 0; row < 100; row++) {
        CoshMeasurement fresh = draw_measurement(rng, (CoshUnit)(row % COSH_UNIT_COUNT));
        for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++)
            CHECK_CLOSE(cosh_measurement_predict(found, what, &fresh), cosh_measurement_predict(truth, what, &fresh),
                        tolerance);
    }
}

static CoshTechnology other_primitives(void)
{
    CoshTechnology truth = *cosh_technology_default();
    truth.fp32_mul_um2 *= 0.7;
    truth.fp32_add_um2 *= 1.3;
    truth.register_bit_um2 *= 0.8;
    truth.sram_cell_um2 *= 1.6;
    truth.hbm_phy_mm2 *= 1.2;
    truth.fp32_mul_pj *= 2;
    truth.clock_pj_per_mm2 *= 0.5;
    truth.sram_data_pj_per_bit_mm *= 0.6;
    truth.logic_leakage_mw_per_mm2 *= 0.4;
    truth.sram_cell_leakage_nw *= 3;
    return truth;
}

TEST(known_primitives_come_back)
{
    CoshTechnology truth = other_primitives(), found;
    g_autoptr(json_t) report = fitted(write_measurements(&truth, 8, 0), &found);
    check_constants(&found, &truth, 1e-3);
    CHECK(fitted_row(report, "fp32_mul_um2") && !*why_undetermined(report, "fp32_mul_um2"));
}

TEST(known_unit_factors_come_back)
{
    CoshTechnology truth = *cosh_technology_default(), found;
    truth.area_factor[COSH_UNIT_FP] = 1.4;
    truth.dynamic_factor[COSH_UNIT_HBM] = 0.6;
    truth.leakage_factor[COSH_UNIT_TD] = 3;
    for (size_t designs = 1; designs <= 4; designs += 3) {
        json_decref(fitted(write_measurements(&truth, designs, 0), &found));
        check_constants(&found, &truth, 1e-8);
    }
}

TEST(both_at_once_predict_fresh_designs)
{
    CoshTechnology truth = other_primitives(), found;
    truth.area_factor[COSH_UNIT_PA] = 1.5;
    truth.dynamic_factor[COSH_UNIT_CVF] = 0.5;
    json_decref(fitted(write_measurements(&truth, 8, 0), &found));
    check_fresh_designs(&found, &truth, 0.01);
    CHECK_CLOSE(found.area_factor[COSH_UNIT_PA] / found.area_factor[COSH_UNIT_FP], 1.5, 0.01);
}

TEST(noise_is_not_chased_and_standard_errors_cover_the_truth)
{
    CoshTechnology truth = other_primitives(), found;
    g_autoptr(json_t) report = fitted(write_measurements(&truth, 8, 0.02), &found);
    check_fresh_designs(&found, &truth, 0.08);
    json_t *cell = fitted_row(report, "sram_cell_um2");
    REQUIRE(cell);
    CHECK_CLOSE(found.sram_cell_um2, truth.sram_cell_um2, 3 * test_number(cell, "standard_error"));
    CHECK_CONTAINS(why_undetermined(report, "comparator_um2"), "joint effect");
}

TEST(one_figure_moves_one_factor_and_the_rest_is_named)
{
    CoshTechnology found, expected = *cosh_technology_default();
    CoshMeasurement fp = {cosh_design_default(), COSH_UNIT_FP, 0, 0};
    fp.design.fp_macs = 1024;
    expected.area_factor[COSH_UNIT_FP] = 3.5 / cosh_measurement_predict(&expected, COSH_MEASURED_AREA, &fp);

    g_autoptr(json_t) report =
        fitted(test_write("m.csv", "Unit;FP MACs;Area um2;note\nFP;1024;3500000,0;run 7\n"), &found);
    check_constants(&found, &expected, 1e-8);
    CHECK_EQUAL(json_array_size(json_object_get(report, "fitted")), 1);
    CHECK(json_is_null(json_object_get(fitted_row(report, "area_factor.fp"), "standard_error")));
    CHECK_CONTAINS(why_undetermined(report, "fp32_mul_um2"), "fitted constants explain");
    CHECK_CONTAINS(why_undetermined(report, "sram_cell_um2"), "no measurement");
    CHECK_CONTAINS(why_undetermined(report, "leakage_factor.fp"), "no measurement");
}

TEST(a_measured_interface_leaves_the_dram_alone)
{
    CoshTechnology found;
    json_decref(fitted(test_write("m.csv", "unit,dynamic_w,utilization\nhbm,0.05,100%\n"), &found));
    CoshDesign design = cosh_design_default();
    double event_pj[COSH_EVENT_COUNT];
    CHECK_CLOSE(cosh_price_unit(&found, &design, COSH_UNIT_HBM, event_pj).busy_w, 0.05, 1e-8);
    CHECK_CLOSE(event_pj[COSH_EVENT_HBM_READ], 804 + 512 * 0.3, 0.02);
}

TEST(the_output_of_price_is_a_file_of_measurements)
{
    test_write("t.yaml", "leakage_factor: {pa: 2}\n");
    g_autoptr(TestRun) run =
        test_run("for n in 4 8; do cosh price --technology t.yaml --set fa_count=$n --format csv; done");
    CoshTechnology found, expected = *cosh_technology_default();
    expected.leakage_factor[COSH_UNIT_PA] = 2;
    json_decref(fitted(test_write("m.csv", run->out), &found));
    check_constants(&found, &expected, 1e-8);
}

TEST(a_calibration_file_carries_the_measurements)
{
    test_write("m.csv", "unit,area_mm2\nfp,10\n");
    json_decref(test_run_json(
        "cosh calibrate finance --set vertices=100 --runs 16 --measurements m.csv -o c.yaml --format json"));
    g_autoptr(json_t) estimate =
        test_run_json("cosh estimate finance --set vertices=100 --calibration c.yaml --format json");
    CHECK_CLOSE(test_number(estimate, "units.fp.area_mm2"), 10, 1e-8);
    g_autoptr(json_t) prices = test_run_json("cosh price --calibration c.yaml --format json");
    CHECK_CLOSE(test_number(json_array_get(prices, COSH_UNIT_FP), "area_mm2"), 10, 1e-8);
    g_autoptr(TestRun) run = test_run("cosh technology --calibration c.yaml");
    CHECK_CONTAINS(run->out, "set by --calibration c.yaml");
}

TEST(bad_files_are_refused_with_their_line)
{
    static const char *const cases[][2] = {
        {"unit,fp_mac,area_mm2\nfp,1024,4\n", "m.csv:1: unknown column"},
        {"unit,area_mm2,area_um2\nfp,4,4e6\n", "m.csv:1: two columns give area_mm2"},
        {"fp_macs,area_mm2\n1024,4\n", "m.csv:1: no column is headed unit"},
        {"unit,fp_macs\nfp,1024\n", "m.csv:1: nothing is measured"},
        {"unit,area_mm2\n", "m.csv: no measurements"},
        {"unit,area_mm2\nfp,13\nagg_bufer,9\n", "m.csv:3: unknown unit"},
        {"unit,fp_macs,area_mm2\nfp,2.5,4\n", "m.csv:2: "},
        {"unit,area_mm2\nfp,-1\n", "m.csv:2: area_mm2 of fp is -1"},
        {"unit,area_mm2\nfp,13e6\n", "check the column's unit"},
        {"unit,area_mm2\nhbm,0.5\n", "include the PHYs"},
        {"unit,area_mm2\nfp,nan\n", "m.csv:2: "},
        {"unit,dynamic_w\nfp,9\n", "m.csv:2: dynamic power needs a utilization"},
        {"unit,dynamic_w,utilization\nfp,9,80\n", "from 0 to 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        CoshTechnology technology = *cosh_technology_default();
        CoshDesign base = cosh_design_default();
        REQUIRE(!cosh_measurements_apply(&technology, test_write("m.csv", cases[i][0]), &base, &error));
        CHECK_CONTAINS(error->message, cases[i][1]);
    }
}
