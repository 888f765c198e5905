/* The model against the simulator, on graphs that no calibration has seen. */
#include "explorer/accuracy/sampler.h"
#include "tests/support/generated.h"
#include "tests/support/random_case.h"
#include "tests/support/test.h"

/* Without a fallback or a split task, these follow from the workload alone. */
TEST(counts_that_need_no_timing_are_exact)
{
    static const CoshEvent exact[] = {COSH_EVENT_HDL_ID,     COSH_EVENT_HDL_MERGE, COSH_EVENT_CVF_COMPARE,
                                      COSH_EVENT_FP_MAC,     COSH_EVENT_TD_TASK,   COSH_EVENT_PA_MAC,
                                      COSH_EVENT_PA_PARTIAL, COSH_EVENT_PA_DELTA,  COSH_EVENT_FGP_SPECIAL};
    for (unsigned seed = 0; seed < 30; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        CoshDesign design = cosh_design_default();
        design.dataflow = random.design.dataflow;
        design.fallback_scope = COSH_FALLBACK_OFF;
        design.split_degree = 1 << 20;
        design.feature_buffer_bytes = 128 * COSH_MIB;
        CoshResult model = test_case_run(&random, &design, COSH_ENGINE_MODEL);
        CoshResult simulated = test_case_run(&random, &design, COSH_ENGINE_SIMULATOR);
        for (size_t i = 0; i < G_N_ELEMENTS(exact); i++)
            CHECK_THAT(fabs(model.events[exact[i]] - simulated.events[exact[i]]) < 0.01, "seed %u: %s is %g, not %g",
                       seed, cosh_event_names[exact[i]], model.events[exact[i]], simulated.events[exact[i]]);
    }
}

TEST(a_fallback_by_vertex_computes_the_simulators_partials)
{
    for (unsigned seed = 0; seed < 30; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        random.design.dataflow = COSH_DATAFLOW_FLAG;
        random.design.fallback_scope = COSH_FALLBACK_VERTEX;
        CHECK_EQUAL(test_case_run(&random, &random.design, COSH_ENGINE_MODEL).figures[COSH_FIGURE_PARTIALS],
                    test_case_run(&random, &random.design, COSH_ENGINE_SIMULATOR).figures[COSH_FIGURE_PARTIALS]);
    }
}

/* docs/accuracy.md has the figures for many more runs; the bounds here leave room for the scatter of so few. */
TEST(cycles_energy_and_intervals_agree_over_random_designs)
{
    enum { DESIGNS = 24, WORKLOADS = 6 };
    double cycles_error = 0, energy_error = 0, covered = 0;
    for (unsigned i = 0; i < WORKLOADS; i++) {
        CoshGenerator generator = test_small_generator();
        generator.vertices = 1500;
        generator.seed = 900 + i;
        CoshNetwork network = cosh_network_default();
        network.gnn = (CoshGnn)(i % 3);
        network.stages = (CoshStages)(i % 2);
        g_auto(TestCase) fresh = {.workload = test_generated_workload(&generator, &network)};
        fresh.model = cosh_model_new(fresh.workload, cosh_technology_default(), NULL, NULL);
        g_autofree CoshDesign *designs = g_new(CoshDesign, DESIGNS);
        REQUIRE(cosh_sample_designs(&(CoshSampler){0}, COSH_SAMPLE_RANDOM, i, fresh.workload, cosh_technology_default(),
                                    designs, DESIGNS, NULL));
        for (const CoshDesign *design = designs; design < designs + DESIGNS; design++) {
            CoshResult model = test_case_run(&fresh, design, COSH_ENGINE_MODEL);
            CoshResult simulated = test_case_run(&fresh, design, COSH_ENGINE_SIMULATOR);
            double cycles = simulated.figures[COSH_FIGURE_CYCLES];
            cycles_error += fabs(model.figures[COSH_FIGURE_CYCLES] / cycles - 1) / (DESIGNS * WORKLOADS);
            energy_error += fabs(model.figures[COSH_FIGURE_ENERGY_J] / simulated.figures[COSH_FIGURE_ENERGY_J] - 1) /
                            (DESIGNS * WORKLOADS);
            covered +=
                model.figures[COSH_FIGURE_CYCLES_LOW] <= cycles && cycles <= model.figures[COSH_FIGURE_CYCLES_HIGH];
            CHECK(!model.extrapolated);
        }
    }
    CHECK_THAT(cycles_error < 0.025, "cycles are %g off on average", cycles_error);
    CHECK_THAT(energy_error < 0.02, "energy is %g off on average", energy_error);
    CHECK_THAT(covered > 0.8 * DESIGNS * WORKLOADS, "%g intervals hold the simulated cycles", covered);
}

TEST(a_key_outside_the_calibrated_range_is_flagged)
{
    g_auto(TestCase) random = test_random_case(0, true);
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + COSH_DESIGN_KEY_COUNT; key++) {
        CoshDesign design = cosh_design_default();
        if (key->role != COSH_ROLE_HARDWARE || key->kind == COSH_KIND_BOOL || 16 * key->default_value > key->max)
            continue;
        cosh_key_set(key, &design, 16 * key->default_value);
        CoshResult result = test_case_run(&random, &design, COSH_ENGINE_MODEL);
        CHECK_THAT(result.reason || result.extrapolated, "%s is not flagged", key->name);
    }
}
