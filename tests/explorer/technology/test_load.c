#include "explorer/technology/load.h"
#include "model/tech/price.h"
#include "tests/support/run.h"

static CoshTechnology *loaded(const char *text)
{
    g_autoptr(GError) error = NULL;
    CoshTechnology *technology = cosh_technology_load(test_write("t.yaml", text), &error);
    CHECK_THAT(technology, "%s", error ? error->message : "");
    REQUIRE(technology);
    return technology;
}

static bool equal(const CoshTechnology *a, const CoshTechnology *b)
{
    g_autofree char *a_text = cosh_technology_to_yaml(a, ""), *b_text = cosh_technology_to_yaml(b, "");
    return g_str_equal(a_text, b_text);
}

TEST(the_printed_file_reads_back_exactly)
{
    g_autoptr(TestRun) run = test_run("cosh technology --technology high");
    g_autoptr(CoshTechnology) high = cosh_technology_load("high", NULL), again = loaded(run->out);
    CHECK(equal(again, high) && !equal(again, cosh_technology_default()));
    CHECK_CONTAINS(run->out, "source: \"set by --technology high\"");

    high->fp32_add_pj = 1.0 / 3;
    g_autofree char *changes = cosh_technology_changes(high, 0);
    g_autoptr(CoshTechnology) changed = loaded(changes);
    CHECK(equal(changed, high) && changed->fp32_add_pj == 1.0 / 3);
}

TEST(every_constant_has_a_meaning_a_source_and_all_its_values)
{
    for (const CoshConstant *constant = cosh_constants; constant < cosh_constants + cosh_constant_count; constant++) {
        CHECK_THAT(*constant->meaning && *constant->source, "%s", constant->name);
        for (size_t i = 0; i < constant->count; i++)
            CHECK_THAT(cosh_constant_values(constant, cosh_technology_default())[i] > 0, "%s", constant->name);
    }
}

TEST(an_override_changes_only_what_it_names)
{
    g_autoptr(CoshTechnology) technology = loaded("FP32_add_pj: 1.5\n"
                                                  "fp32_mul_pj: 4e0 pJ\n"
                                                  "special_um2: 9000\u00b5m\u00b2\n"
                                                  "gate_um2: {value: 2, unit: um^2, source: our library}\n"
                                                  "sram_area_scale: {22: 1.25}\n"
                                                  "area_factor:\n  value:\n    FP: 0.5\n");
    CoshTechnology expected = *cosh_technology_default();
    expected.fp32_add_pj = 1.5;
    expected.fp32_mul_pj = 4;
    expected.special_um2 = 9000;
    expected.gate_um2 = 2;
    expected.sram_area_scale[4] = 1.25;
    expected.area_factor[COSH_UNIT_FP] = 0.5;
    CHECK(equal(technology, &expected));
}

TEST(a_wrong_name_unit_or_value_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"fp32_mull_pj: 3", "fp32_mul_pj"},
        {"fp32_mul_pj: 3 nJ", "is in pJ, not 'nJ'"},
        {"fp32_mul_pj: {value: 3, unit: mW}", "is in pJ, not 'mW'"},
        {"clock_area_growth: 50%", "has no unit"},
        {"fp32_mul_pj: {unit: pJ}", "has no value"},
        {"fp32_mul_pj: {valeu: 3}", "value"},
        {"fp32_mul_pj: -3", "cannot be -3"},
        {"fp32_mul_pj: 0", "cannot be 0"},
        {"fp32_mul_pj: 3e-12", "give a value from 0.00614 to 6140 pJ"},
        {"fp32_mul_pj: nan", "write a number"},
        {"fp32_mul_pj: 3,5", "write a number"},
        {"fp32_mul_pj:", "write a number"},
        {"fp32_mul_pj: [3]", "fp32_mul_pj"},
        {"logic_node_nm: 65", "from 7 to 45"},
        {"sram_area_scale: 2", "has a value for each of 7, 10"},
        {"sram_area_scale: {28: 2}", "no value for '28'"},
        {"area_factor: {fp: inf}", "write a number"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("gate_um2: 2\n", cases[i][0], "\n", NULL);
        g_autoptr(GError) error = NULL;
        CoshTechnology technology = *cosh_technology_default();
        REQUIRE(!cosh_technology_apply(&technology, test_write("t.yaml", text), &error));
        CHECK_CONTAINS(error->message, "t.yaml:2: ");
        CHECK_CONTAINS(error->message, cases[i][1]);
        CHECK(equal(&technology, cosh_technology_default()));
    }
    CHECK_REFUSED("missing.yaml", "cosh technology --technology missing.yaml");
}

static CoshResult priced(const CoshTechnology *technology, double node_nm)
{
    CoshDesign design = cosh_design_default();
    design.node_nm = node_nm;
    CoshResult result = {.figures[COSH_FIGURE_CYCLES] = 1000};
    for (size_t event = 0; event < COSH_EVENT_COUNT; event++)
        result.events[event] = 1000;
    cosh_price_run(technology, &design, &result);
    return result;
}

TEST(low_and_high_bracket_every_unit_at_every_node_and_leave_timing_alone)
{
    const CoshTechnology *shipped = cosh_technology_default();
    g_autoptr(CoshTechnology) low = cosh_technology_load("low", NULL), high = cosh_technology_load("high", NULL);
    for (int node_nm = 7; node_nm <= 45; node_nm++) {
        CoshResult a = priced(low, node_nm), b = priced(shipped, node_nm), c = priced(high, node_nm);
        for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
            CHECK_THAT(a.units[unit].area_mm2 <= b.units[unit].area_mm2 &&
                           b.units[unit].area_mm2 <= c.units[unit].area_mm2,
                       "area of %s at %d nm", cosh_unit_names[unit], node_nm);
            CHECK_THAT(a.units[unit].energy_j < b.units[unit].energy_j &&
                           b.units[unit].energy_j < c.units[unit].energy_j,
                       "energy of %s at %d nm", cosh_unit_names[unit], node_nm);
        }
        CoshDesign design = cosh_design_default();
        design.node_nm = node_nm;
        CHECK_EQUAL(cosh_buffer_latency_cycles(low, &design, COSH_UNIT_AGG_BUFFER),
                    cosh_buffer_latency_cycles(high, &design, COSH_UNIT_AGG_BUFFER));
        CHECK_EQUAL(cosh_max_clock_mhz(low, node_nm), cosh_max_clock_mhz(high, node_nm));
    }
}

TEST(no_constant_is_accepted_and_ignored)
{
    CoshResult before = priced(cosh_technology_default(), 22);
    for (const CoshConstant *constant = cosh_constants; constant < cosh_constants + cosh_constant_count; constant++) {
        if (g_str_equal(constant->name, "crossbar_cycles")) /* it acts on cycles */
            continue;
        CoshTechnology technology = *cosh_technology_default();
        cosh_constant_values(constant, &technology)[MIN(4, constant->count - 1)] *= 0.9;
        CoshResult after = priced(&technology, 22);
        CHECK_THAT(after.figures[COSH_FIGURE_AREA_MM2] != before.figures[COSH_FIGURE_AREA_MM2] ||
                       after.figures[COSH_FIGURE_ENERGY_J] != before.figures[COSH_FIGURE_ENERGY_J],
                   "%s changes nothing", constant->name);
    }
}

TEST(price_gives_each_unit_without_a_workload)
{
    g_autoptr(json_t) rows = test_run_json("cosh price --format json --set hbm_channels=2 --set node_nm=14");
    REQUIRE(json_array_size(rows) == COSH_UNIT_COUNT);
    /* Two PHYs of 1.32 mm2, and far less for their controllers and queues. */
    CHECK_CLOSE(test_number(json_array_get(rows, COSH_UNIT_HBM), "area_mm2"), 2.75, 0.04);
    CHECK_REFUSED("cannot reach this clock", "cosh price --set clock_mhz=5000");
    CHECK_REFUSED("workload key", "cosh price --set hidden_dim=32");
}
