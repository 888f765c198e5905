/* No key is accepted and ignored. */
#include "tests/support/generated.h"
#include "tests/support/random_case.h"
#include "tests/support/test.h"

static double another_value(const CoshKey *key, double value)
{
    if (key->kind == COSH_KIND_CHOICE || key->kind == COSH_KIND_BOOL)
        return fmod(value + 1, key->max + 1);
    if (value == 0)
        return key->kind == COSH_KIND_REAL ? key->max / 2 : key->min;
    return value / 4 >= key->min ? (key->kind == COSH_KIND_REAL ? value / 4 : floor(value / 4))
                                 : MIN(value * 2, key->max);
}

static bool differs(const CoshResult *a, const CoshResult *b, CoshFigure figure)
{
    return !a->reason && !b->reason && a->figures[figure] != b->figures[figure];
}

/* Area alone would not do: it shows that a key is priced, not that it has a mechanism. */
TEST(every_design_key_changes_the_cycles_of_some_workload)
{
    for (CoshEngine engine = COSH_ENGINE_MODEL; engine <= COSH_ENGINE_SIMULATOR; engine++) {
        bool alive[COSH_DESIGN_KEY_COUNT] = {0};
        for (unsigned seed = 0; seed < 100; seed++) {
            g_auto(TestCase) random = test_random_case(seed, false);
            CoshResult before = test_case_run(&random, &random.design, engine);
            for (size_t id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
                const CoshKey *key = &cosh_design_keys.keys[id];
                CoshDesign changed = random.design;
                cosh_key_set(key, &changed, another_value(key, cosh_key_get(key, &changed)));
                CoshResult after = alive[id] ? before : test_case_run(&random, &changed, engine);
                alive[id] |= differs(&before, &after, COSH_FIGURE_CYCLES);
            }
        }
        for (size_t id = 0; id < COSH_DESIGN_KEY_COUNT; id++)
            CHECK_THAT(alive[id], "engine %u ignores %s", engine, cosh_design_keys.keys[id].name);
    }
}

static CoshResult run_network(const CoshNetwork *network, const CoshDesign *design, CoshEngine engine)
{
    CoshGenerator generator = test_small_generator();
    g_auto(TestCase) fixed = {.workload = test_generated_workload(&generator, network)};
    fixed.model = cosh_model_new(fixed.workload, cosh_technology_default(), NULL, NULL);
    return test_case_run(&fixed, design, engine);
}

TEST(every_network_key_changes_the_energy)
{
    CoshDesign design = cosh_design_default();
    CoshNetwork network = cosh_network_default();
    network.attention_spread = 8;
    for (CoshEngine engine = COSH_ENGINE_MODEL; engine <= COSH_ENGINE_SIMULATOR; engine++) {
        CoshResult before = run_network(&network, &design, engine);
        for (const CoshKey *key = cosh_network_keys.keys; key < cosh_network_keys.keys + cosh_network_keys.count;
             key++) {
            CoshNetwork changed = network;
            cosh_key_set(key, &changed, another_value(key, cosh_key_get(key, &network)));
            CoshResult after = run_network(&changed, &design, engine);
            CHECK_THAT(differs(&before, &after, COSH_FIGURE_ENERGY_J), "engine %u ignores %s", engine, key->name);
        }
    }
}

TEST(node_clock_and_width_change_what_they_should)
{
    CoshNetwork network = cosh_network_default(), wide = network;
    CoshDesign design = cosh_design_default(), small = design, slow = design;
    wide.hidden_dim *= 2;
    small.node_nm = 7;
    slow.clock_mhz = 250;
    for (CoshEngine engine = COSH_ENGINE_MODEL; engine <= COSH_ENGINE_SIMULATOR; engine++) {
        CoshResult base = run_network(&network, &design, engine), shrunk = run_network(&network, &small, engine);
        CoshResult slowed = run_network(&network, &slow, engine), widened = run_network(&wide, &design, engine);
        CHECK(shrunk.figures[COSH_FIGURE_AREA_MM2] < base.figures[COSH_FIGURE_AREA_MM2]);
        CHECK(shrunk.figures[COSH_FIGURE_ENERGY_J] < base.figures[COSH_FIGURE_ENERGY_J]);
        CHECK(slowed.figures[COSH_FIGURE_LATENCY_S] > base.figures[COSH_FIGURE_LATENCY_S]);
        CHECK(slowed.figures[COSH_FIGURE_POWER_W] < base.figures[COSH_FIGURE_POWER_W]);
        CHECK(widened.figures[COSH_FIGURE_DRAM_BYTES] > base.figures[COSH_FIGURE_DRAM_BYTES]);
    }
}
