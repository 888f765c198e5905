/* The simulator's figures are replaced by the model's own under known coefficients, so the right fit is known. */
#include "explorer/accuracy/agreement.h"
#include "explorer/accuracy/cross_validation.h"
#include "explorer/accuracy/fit.h"
#include "model/random/hash.h"
#include "tests/support/run.h"

static CoshTrial *trial_of(size_t runs)
{
    CoshOptions options = {.operands = (char *[]){"social", NULL},
                           .operand_count = 1,
                           .set = (char *[]){"vertices=150", "snapshots=4", NULL}};
    CoshTrial *trial = cosh_trial_new(&options, NULL);
    REQUIRE(trial && cosh_trial_run(trial, COSH_SAMPLE_SOBOL, 1, runs, NULL));
    return trial;
}

static void estimate_all(CoshTrial *trial, const CoshCalibration *calibration)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    for (size_t i = 0; i < trial->pair_count; i++)
        g_ptr_array_add(pairs, &trial->pairs[i]);
    cosh_estimate_again(trial, pairs, calibration);
}

/* The cycles are scattered evenly by up to `noise` either way. */
static void make_true(CoshTrial *trial, const CoshCalibration *truth, double noise)
{
    estimate_all(trial, truth);
    for (size_t i = 0; i < trial->pair_count; i++) {
        trial->pairs[i].simulated = trial->pairs[i].estimated;
        trial->pairs[i].simulated.figures[COSH_FIGURE_CYCLES] *= 1 + noise * (2 * cosh_hash_unit(cosh_mix(i)) - 1);
    }
}

/* Each coefficient is a twentieth of the way to its further bound. */
static CoshCalibration shifted(void)
{
    CoshCalibration calibration = *cosh_calibration_shipped();
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        double *value = &calibration.coefficients[i], min = cosh_coefficients[i].min, max = cosh_coefficients[i].max;
        *value += ((*value - min > max - *value ? min : max) - *value) / 20;
    }
    return calibration;
}

TEST(a_fit_takes_away_most_of_an_error_that_lies_in_the_coefficients)
{
    g_autoptr(CoshTrial) trial = trial_of(48);
    CoshCalibration truth = shifted();
    make_true(trial, &truth, 0);
    g_auto(CoshCalibrated) calibrated = cosh_cross_validate(trial, cosh_calibration_shipped(), COSH_FIT_REFINE);
    CHECK(calibrated.improved);
    double before = test_number(calibrated.before, "cycles_mean_error");
    double held_out = test_number(calibrated.after, "cycles_mean_error");
    CHECK_THAT(held_out < before / 2, "from %g to %g", before, held_out);

    /* The final fit has seen these runs, so it is closer than the held-out figure that is reported. */
    estimate_all(trial, &calibrated.calibration);
    g_autoptr(json_t) agreement = cosh_agreement(trial);
    CHECK(test_number(agreement, "cycles_mean_error") < held_out);
}

TEST(a_fit_to_noise_is_not_kept_and_the_error_bars_enclose_nine_tenths_of_it)
{
    g_autoptr(CoshTrial) trial = trial_of(80);
    const CoshCalibration *shipped = cosh_calibration_shipped();
    make_true(trial, shipped, 0.1);
    g_auto(CoshCalibrated) calibrated = cosh_cross_validate(trial, shipped, COSH_FIT_REFINE);
    CHECK(!calibrated.improved);
    CHECK(json_equal(calibrated.before, calibrated.after));
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        CHECK_EQUAL(calibrated.calibration.coefficients[i], shipped->coefficients[i]);
    CHECK_CLOSE(calibrated.calibration.cycles_ratio[COSH_UNIT_HBM].low, 0.91, 0.02);
    CHECK_CLOSE(calibrated.calibration.cycles_ratio[COSH_UNIT_HBM].high, 1.09, 0.02);
}

TEST(a_few_runs_neither_change_the_coefficients_nor_narrow_the_error_bars)
{
    g_autoptr(CoshTrial) trial = trial_of(3);
    const CoshCalibration *shipped = cosh_calibration_shipped(), truth = shifted();
    make_true(trial, &truth, 0);
    g_auto(CoshCalibrated) calibrated = cosh_cross_validate(trial, shipped, COSH_FIT_REFINE);
    CHECK(!calibrated.improved);
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        CHECK(calibrated.calibration.cycles_ratio[unit].low <= shipped->cycles_ratio[unit].low);
        CHECK(calibrated.calibration.cycles_ratio[unit].high >= shipped->cycles_ratio[unit].high);
    }
}
