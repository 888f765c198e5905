#include "model/random/pcg32.h"
#include "model/tech/price.h"
#include "tests/support/test.h"

enum { DESIGNS = 200 };

/* Anywhere in the key's range, evenly by logarithm. */
static double draw_value(gsl_rng *rng, const CoshKey *key)
{
    if (key->min == 0 && key->kind == COSH_KIND_REAL)
        return gsl_rng_uniform(rng) * key->max;
    if (key->min == 0)
        return (double)gsl_rng_uniform_int(rng, (unsigned long)key->max + 1);
    double value = key->min * pow(key->max / key->min, gsl_rng_uniform(rng));
    return key->kind == COSH_KIND_REAL ? value : floor(value);
}

static CoshDesign draw_design(gsl_rng *rng)
{
    CoshDesign design = cosh_design_default();
    for (size_t i = 0; i < cosh_design_keys.count; i++)
        cosh_key_set(&cosh_design_keys.keys[i], &design, draw_value(rng, &cosh_design_keys.keys[i]));
    return design;
}

/* A run of a million cycles with a thousand of every event. */
static CoshResult priced(const CoshDesign *design)
{
    CoshResult result = {.figures[COSH_FIGURE_CYCLES] = 1e6};
    for (size_t event = 0; event < COSH_EVENT_COUNT; event++)
        result.events[event] = 1000;
    cosh_price_run(cosh_technology_default(), design, &result);
    return result;
}

static double figure(const CoshDesign *design, CoshFigure which)
{
    return priced(design).figures[which];
}

static bool same_price(const CoshDesign *a, const CoshDesign *b, CoshUnit unit)
{
    const CoshTechnology *technology = cosh_technology_default();
    double a_pj[COSH_EVENT_COUNT] = {0}, b_pj[COSH_EVENT_COUNT] = {0};
    CoshUnitPrice x = cosh_price_unit(technology, a, unit, a_pj), y = cosh_price_unit(technology, b, unit, b_pj);
    bool same = x.area_mm2 == y.area_mm2 && x.leakage_w == y.leakage_w && x.static_w == y.static_w &&
                x.peak_w == y.peak_w && x.mac_units == y.mac_units && x.sram_bytes == y.sram_bytes;
    for (size_t event = 0; event < COSH_EVENT_COUNT; event++)
        same &= a_pj[event] == b_pj[event];
    if (unit == COSH_UNIT_AGG_BUFFER || unit == COSH_UNIT_FEATURE_BUFFER || unit == COSH_UNIT_WEIGHT_BUFFER)
        same &= cosh_buffer_latency_cycles(technology, a, unit) == cosh_buffer_latency_cycles(technology, b, unit);
    return same;
}

TEST(a_unit_reads_exactly_the_keys_that_it_declares)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(1, 0);
    CoshKeyMask read[COSH_UNIT_COUNT] = {0};
    for (int i = 0; i < DESIGNS; i++) {
        CoshDesign design = draw_design(rng);
        for (size_t key = 0; key < cosh_design_keys.count; key++) {
            CoshDesign changed = design;
            cosh_key_set(&cosh_design_keys.keys[key], &changed, draw_value(rng, &cosh_design_keys.keys[key]));
            for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
                read[unit] |= (CoshKeyMask)!same_price(&design, &changed, unit) << key;
        }
    }
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        CHECK_THAT(read[unit] == cosh_price_keys(unit), "%s reads other keys", cosh_unit_names[unit]);
}

TEST(one_more_of_any_hardware_costs_area_and_policies_cost_none)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(2, 0);
    for (int i = 0; i < DESIGNS; i++) {
        CoshDesign design = i ? draw_design(rng) : cosh_design_default();
        design.clock_mhz = MIN(design.clock_mhz, 1500);
        for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++) {
            CoshDesign less = design, more = design;
            double value = MIN(cosh_key_get(key, &design), key->max - 1);
            cosh_key_set(key, &less, value);
            cosh_key_set(key, &more, value + 1);
            double cost = figure(&more, COSH_FIGURE_AREA_MM2) - figure(&less, COSH_FIGURE_AREA_MM2);
            CHECK_THAT(key->role == COSH_ROLE_HARDWARE ? cost > 0 : cost == 0, "%s past %g costs %g mm2", key->name,
                       value, cost);
        }
    }
}

TEST(units_are_positive_and_sum_to_the_totals)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(3, 0);
    for (int i = 0; i < DESIGNS; i++) {
        CoshDesign design = draw_design(rng);
        CoshResult result = priced(&design);
        double area_mm2 = 0, energy_j = 0;
        for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
            CHECK(result.units[unit].area_mm2 > 0 && result.units[unit].energy_j > 0);
            area_mm2 += result.units[unit].area_mm2;
            energy_j += result.units[unit].energy_j;
        }
        CHECK_CLOSE(result.figures[COSH_FIGURE_AREA_MM2], area_mm2, 1e-12);
        CHECK_CLOSE(result.figures[COSH_FIGURE_ENERGY_J], energy_j, 1e-12);
        CHECK_CLOSE(result.figures[COSH_FIGURE_CORE_AREA_MM2] + result.units[COSH_UNIT_HBM].area_mm2, area_mm2, 1e-12);
    }
}

TEST(each_event_is_priced_by_its_own_unit_alone)
{
    CoshDesign design = cosh_design_default();
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        double event_pj[COSH_EVENT_COUNT] = {0};
        cosh_price_unit(cosh_technology_default(), &design, unit, event_pj);
        for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
            CHECK_THAT((event_pj[event] > 0) == (cosh_event_unit(event) == unit), "%s", cosh_event_names[event]);
    }
}

TEST(the_projector_matches_its_parts_added_by_hand)
{
    CoshDesign design = cosh_design_default();
    design.node_nm = 40; /* the node and clock of the constants, so that nothing is scaled */
    design.fp_macs = 4;
    design.fp_cols = 2;
    double event_pj[COSH_EVENT_COUNT];
    CoshUnitPrice price = cosh_price_unit(cosh_technology_default(), &design, COSH_UNIT_FP, event_pj);

    /* 4 multipliers, 4 + 2 adders, 4 * 96 + 2 * 64 flip-flops and a state machine of 5,000 gates. */
    double mm2 = (4 * 8967.1 + 6 * 4361.1 + 512 * 5.9814 + 5000 * 1.574) * 1e-6;
    double cycle_pj = 4 * 6.14 + 6 * 2.08 + 512 * 0.008999 + 5000 * 0.000564;
    CHECK_CLOSE(price.area_mm2, mm2, 1e-12);
    CHECK_CLOSE(event_pj[COSH_EVENT_FP_MAC], cycle_pj / 4, 1e-12);
    CHECK_CLOSE(price.leakage_w, mm2 * 12.4e-3, 1e-12);
    CHECK_CLOSE(price.peak_w, mm2 * 12.4e-3 + (cycle_pj + mm2 * 30) * 1e-3, 1e-12);
}

TEST(figures_follow_from_cycles_and_events)
{
    CoshDesign design = cosh_design_default();
    design.clock_mhz = 500;
    CoshResult result = priced(&design);
    CHECK_CLOSE(result.figures[COSH_FIGURE_LATENCY_S], 2e-3, 1e-15);
    CHECK_CLOSE(result.figures[COSH_FIGURE_POWER_W], result.figures[COSH_FIGURE_ENERGY_J] * 500, 1e-12);
    CHECK_CLOSE(result.figures[COSH_FIGURE_EDP_JS], result.figures[COSH_FIGURE_ENERGY_J] / 500, 1e-12);
    CHECK_EQUAL(result.figures[COSH_FIGURE_DRAM_BYTES], 2000 * 64);
    CHECK_EQUAL(result.figures[COSH_FIGURE_MAC_OPS], 3000);
    CHECK_EQUAL(result.figures[COSH_FIGURE_MAC_UNITS], 3072 + 8 * 128);
    CHECK(result.figures[COSH_FIGURE_SRAM_BYTES] > 8 * COSH_MIB &&
          result.figures[COSH_FIGURE_SRAM_BYTES] < 9 * COSH_MIB);

    /* Another row opened costs 828 pJ, and idle time at least the standby of 8 channels. */
    CoshResult more = result;
    more.events[COSH_EVENT_HBM_ACTIVATE] += 1e6;
    cosh_price_run(cosh_technology_default(), &design, &more);
    CHECK_CLOSE(more.figures[COSH_FIGURE_ENERGY_J] - result.figures[COSH_FIGURE_ENERGY_J], 828e-6, 1e-9);
    CoshResult idle = {.figures[COSH_FIGURE_CYCLES] = 500e6};
    cosh_price_run(cosh_technology_default(), &design, &idle);
    CHECK(idle.units[COSH_UNIT_HBM].energy_j > 8 * 0.1016 && idle.units[COSH_UNIT_HBM].energy_j < 8 * 0.11);
}

TEST(an_older_node_or_a_faster_clock_costs_energy)
{
    CoshDesign design = cosh_design_default();
    double last_j = 0;
    for (int node_nm = 7; node_nm <= 45; node_nm++) {
        design.node_nm = node_nm;
        CHECK_THAT(figure(&design, COSH_FIGURE_ENERGY_J) > last_j, "at %d nm", node_nm);
        last_j = figure(&design, COSH_FIGURE_ENERGY_J);
    }
    double slow_pj[COSH_EVENT_COUNT], fast_pj[COSH_EVENT_COUNT];
    cosh_price_unit(cosh_technology_default(), &design, COSH_UNIT_FP, slow_pj);
    design.clock_mhz = 1500;
    cosh_price_unit(cosh_technology_default(), &design, COSH_UNIT_FP, fast_pj);
    CHECK(fast_pj[COSH_EVENT_FP_MAC] > 1.1 * slow_pj[COSH_EVENT_FP_MAC]);
    CHECK(cosh_max_clock_mhz(cosh_technology_default(), 22) >= 1500);
}

TEST(a_slow_buffer_takes_more_cycles)
{
    const CoshTechnology *technology = cosh_technology_default();
    CoshDesign design = cosh_design_default();
    /* CACTI gives 2.65 and 3.51 ns for 4 and 8 MiB, so 5 MiB take 3 cycles, and the crossbar 2. */
    CHECK_EQUAL(cosh_buffer_latency_cycles(technology, &design, COSH_UNIT_AGG_BUFFER), 3 + 2);
    design.clock_mhz = 2000;
    CHECK_EQUAL(cosh_buffer_latency_cycles(technology, &design, COSH_UNIT_AGG_BUFFER), 6 + 2);
    design.weight_buffer_bytes = COSH_KIB;
    CHECK_EQUAL(cosh_buffer_latency_cycles(technology, &design, COSH_UNIT_WEIGHT_BUFFER), 1);
}
