/* What every result of either engine satisfies. */
#include "model/design/feasibility.h"
#include "model/random/hash.h"
#include "tests/support/random_case.h"
#include "tests/support/test.h"

#define LAW(holds) CHECK_THAT(holds, "seed %u, engine %u: %s", seed, result->engine, #holds)

static bool is_amount(double value)
{
    return isfinite(value) && value >= 0;
}

static void check_amounts(unsigned seed, const CoshResult *result)
{
    const double *figures = result->figures;
    for (size_t i = 0; i < COSH_FIGURE_COUNT; i++)
        LAW(is_amount(figures[i]) && (!cosh_figures[i].whole || figures[i] == floor(figures[i])));
    for (size_t i = 0; i < COSH_EVENT_COUNT; i++)
        LAW(is_amount(result->events[i]));
    for (size_t i = 0; i < COSH_STAGE_COUNT; i++)
        LAW(is_amount(result->stage_cycles[i]) && result->stage_cycles[i] <= figures[COSH_FIGURE_CYCLES]);
    double area_mm2 = 0, energy_j = 0;
    for (const CoshUnitResult *unit = result->units; unit < result->units + COSH_UNIT_COUNT; unit++) {
        LAW(unit->area_mm2 > 0 && unit->energy_j > 0);
        LAW(unit->utilization >= 0 && unit->utilization <= 1);
        area_mm2 += unit->area_mm2;
        energy_j += unit->energy_j;
    }
    CHECK_CLOSE(area_mm2, figures[COSH_FIGURE_AREA_MM2], 1e-12);
    CHECK_CLOSE(energy_j, figures[COSH_FIGURE_ENERGY_J], 1e-9);
    LAW(figures[COSH_FIGURE_POWER_W] <= figures[COSH_FIGURE_PEAK_POWER_W]);
    LAW(result->engine == COSH_ENGINE_SIMULATOR || (figures[COSH_FIGURE_CYCLES_LOW] <= figures[COSH_FIGURE_CYCLES] &&
                                                    figures[COSH_FIGURE_CYCLES] <= figures[COSH_FIGURE_CYCLES_HIGH]));
}

static void check_floors(unsigned seed, const CoshDesign *design, const CoshResult *result)
{
    const double *events = result->events;
    double cycles = result->figures[COSH_FIGURE_CYCLES];
    double lanes = (double)(design->fa_count * design->fgp_simd_units * design->simd_lanes);
    LAW(cycles >= events[COSH_EVENT_FP_MAC] / (double)design->fp_macs);
    LAW(cycles >= events[COSH_EVENT_PA_MAC] / (double)(design->fa_count * design->pa_macs));
    LAW(cycles >= events[COSH_EVENT_FGP_ADD] / lanes);
    LAW(cycles >= events[COSH_EVENT_CVF_COMPARE] / (double)design->cvf_comparators);
    LAW(cycles >= (events[COSH_EVENT_AGG_READ] + events[COSH_EVENT_AGG_WRITE]) / (double)design->agg_buffer_banks);
    LAW(cycles >= events[COSH_EVENT_FEATURE_READ] / (double)design->feature_buffer_banks);
    LAW(result->figures[COSH_FIGURE_LATENCY_S] >=
        result->figures[COSH_FIGURE_DRAM_BYTES] / (32e9 * (double)design->hbm_channels));
}

static void check_both_engines(unsigned seed, const TestCase *random, const CoshDesign *design)
{
    const char *reason = cosh_infeasible_reason(random->workload, cosh_technology_default(), design);
    for (CoshEngine engine = COSH_ENGINE_MODEL; engine <= COSH_ENGINE_SIMULATOR; engine++) {
        CoshResult result = test_case_run(random, design, engine);
        CHECK(result.reason == reason);
        if (!reason) {
            check_amounts(seed, &result);
            check_floors(seed, design, &result);
        }
    }
}

TEST(figures_are_sound_and_no_unit_beats_its_width)
{
    for (unsigned seed = 0; seed < 150; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        check_both_engines(seed, &random, &random.design);
    }
}

TEST(a_design_at_the_ends_of_its_ranges_finishes_or_has_a_reason)
{
    for (unsigned seed = 1000; seed < 1150; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        for (size_t id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
            const CoshKey *key = &cosh_design_keys.keys[id];
            uint64_t draw = cosh_hash(seed, id) % 8;
            if (draw < 2)
                cosh_key_set(key, &random.design, draw ? key->max : key->min);
        }
        check_both_engines(seed, &random, &random.design);
    }
}
