/* With the policies fixed, more hardware never slows the model, except for the causes that docs/model.md names. That
 * holds for any calibration, so each case has coefficients of its own from anywhere in their ranges. */
#include "model/analytic/calibration.h"
#include "model/design/capacity.h"
#include "model/random/hash.h"
#include "tests/support/random_case.h"
#include "tests/support/test.h"

enum { CASES = 120 };

static TestCase random_case(unsigned seed)
{
    TestCase random = test_random_case(seed, false);
    CoshCalibration calibration = *cosh_calibration_shipped();
    for (size_t i = 0; seed % 2 && i < COSH_COEFFICIENT_COUNT; i++) {
        const CoshCoefficientInfo *info = &cosh_coefficients[i];
        calibration.coefficients[i] = info->min + (info->max - info->min) * cosh_hash_unit(cosh_hash(seed, i));
    }
    g_autoptr(CoshModel) shipped = random.model;
    random.model = cosh_model_recalibrated(shipped, &calibration);
    random.design.split_degree = cosh_design_split_degree(&random.design);
    return random;
}

static CoshResult estimate_with(const TestCase *random, CoshDesignKeyId id, double value)
{
    CoshDesign design = random->design;
    cosh_key_set(&cosh_design_keys.keys[id], &design, value);
    return test_case_run(random, &design, COSH_ENGINE_MODEL);
}

typedef double Measure(const CoshResult *result);

static double cycles(const CoshResult *result)
{
    return result->figures[COSH_FIGURE_CYCLES];
}

static double aggregate_cycles(const CoshResult *result)
{
    return result->stage_cycles[COSH_STAGE_AGGREGATE];
}

static double hbm_reads(const CoshResult *result)
{
    return result->events[COSH_EVENT_HBM_READ];
}

/* The key grows by steps of a fifth, to 64 times the design's. */
static void check_never_rises(const TestCase *random, CoshDesignKeyId id, Measure *measure, unsigned seed)
{
    const CoshKey *key = &cosh_design_keys.keys[id];
    double value = cosh_key_get(key, &random->design), end = MIN(64 * value, key->max), before = INFINITY;
    while (value <= end) {
        CoshResult result = estimate_with(random, id, value);
        CHECK_THAT(measure(&result) <= before, "seed %u: %s = %g gives %g after %g", seed, key->name, value,
                   measure(&result), before);
        before = measure(&result);
        value = ceil(1.2 * value);
    }
}

TEST(more_aggregators_macs_lanes_array_entries_or_channels_never_add_a_cycle)
{
    static const CoshDesignKeyId ids[] = {
        COSH_KEY_fa_count,         COSH_KEY_pa_macs,           COSH_KEY_fgp_simd_units,      COSH_KEY_simd_lanes,
        COSH_KEY_gall_array_bytes, COSH_KEY_delta_array_bytes, COSH_KEY_update_buffer_bytes, COSH_KEY_cvf_comparators,
        COSH_KEY_hbm_channels,     COSH_KEY_max_outstanding};
    for (unsigned seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) random = random_case(seed);
        for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
            check_never_rises(&random, ids[i], cycles, seed);
    }
}

/* At 10 MHz any SRAM answers within a cycle. */
TEST(larger_buffers_add_a_cycle_only_for_the_named_causes)
{
    for (unsigned seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) random = random_case(seed);
        random.design.clock_mhz = 10;
        check_never_rises(&random, COSH_KEY_weight_buffer_bytes, cycles, seed);
        /* Tiles grow with this one, but only the dense phases have any. */
        check_never_rises(&random, COSH_KEY_agg_buffer_bytes, aggregate_cycles, seed);

        /* Tasks and batches grow with this one until other keys limit them, and write-backs move between phases. */
        int64_t line_bytes = (int64_t)cosh_buffer_words(random.workload->network.hidden_dim) * COSH_WORD_BYTES;
        random.design.split_degree = 16;
        random.design.common_array_bytes = INT64_C(16) * COSH_ID_BYTES;
        random.design.feature_buffer_bytes = MAX(random.design.feature_buffer_bytes, 16 * line_bytes * COSH_SHARES);
        check_never_rises(&random, COSH_KEY_feature_buffer_bytes, hbm_reads, seed);
        CoshResult small = test_case_run(&random, &random.design, COSH_ENGINE_MODEL);
        CoshResult ample = estimate_with(&random, COSH_KEY_feature_buffer_bytes, 256 * COSH_MIB);
        CHECK_THAT(cycles(&ample) <= cycles(&small), "seed %u: a feature buffer that holds everything is slower", seed);
    }
}

/* One row more can only add to the fill of each fold, or take a fold away. */
TEST(more_projector_macs_cost_at_most_their_fill)
{
    for (unsigned seed = 0; seed < CASES; seed++) {
        g_auto(TestCase) random = random_case(seed);
        double rows = (double)cosh_design_fp_rows(&random.design), cols = (double)random.design.fp_cols;
        CoshResult before = estimate_with(&random, COSH_KEY_fp_macs, rows * cols);
        CoshResult after = estimate_with(&random, COSH_KEY_fp_macs, (rows + 1) * cols);
        CHECK_THAT(cycles(&after) <= cycles(&before) * (rows + 1) / rows + 1, "seed %u", seed);
        CHECK_EQUAL(aggregate_cycles(&after), aggregate_cycles(&before));
    }
}
