/* What a sweep relies on: see batch.h. */
#include "explorer/accuracy/sampler.h"
#include "model/analytic/batch.h"
#include "tests/support/random_case.h"
#include "tests/support/test.h"

enum { MOST_SLOTS = 512 };

static void draw_designs(const TestCase *random, uint64_t seed, CoshDesign *designs, size_t count)
{
    REQUIRE(cosh_sample_designs(&(CoshSampler){.ablation_share = 0.3}, COSH_SAMPLE_RANDOM, seed, random->workload,
                                cosh_technology_default(), designs, count, NULL));
}

/* A term at a time, over slots that are not numbers until they are written. */
static void evaluate(const CoshModel *model, const CoshDesign *design, double slots[MOST_SLOTS])
{
    REQUIRE(cosh_model_slot_count(model) <= MOST_SLOTS);
    for (size_t slot = 0; slot < MOST_SLOTS; slot++)
        slots[slot] = NAN;
    for (size_t term = 0; term < cosh_model_term_count(model); term++)
        cosh_model_evaluate_terms(model, UINT64_C(1) << term, design, NULL, slots);
}

TEST(terms_tile_the_slots_and_write_them_all)
{
    g_auto(TestCase) random = test_random_case(1, false);
    size_t next_slot = 0;
    for (size_t i = 0; i < cosh_model_term_count(random.model); i++) {
        CHECK_EQUAL(cosh_model_term(random.model, i)->first_slot, next_slot);
        next_slot += cosh_model_term(random.model, i)->slot_count;
    }
    CHECK_EQUAL(next_slot, cosh_model_slot_count(random.model));
    double slots[MOST_SLOTS];
    evaluate(random.model, &random.design, slots);
    for (size_t slot = 0; slot < next_slot; slot++)
        CHECK_THAT(isfinite(slots[slot]), "slot %zu is %g", slot, slots[slot]);
}

TEST(a_term_depends_on_its_keys_alone)
{
    for (unsigned seed = 0; seed < 40; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        double before[MOST_SLOTS], after[MOST_SLOTS];
        evaluate(random.model, &random.design, before);
        for (size_t i = 0; i < cosh_model_term_count(random.model); i++) {
            const CoshTerm *term = cosh_model_term(random.model, i);
            CoshDesign other;
            draw_designs(&random, 1000 + seed + i, &other, 1);
            for (CoshKeyMask keys = term->keys; keys; keys &= keys - 1) {
                const CoshKey *key = &cosh_design_keys.keys[__builtin_ctzll(keys)];
                cosh_key_set(key, &other, cosh_key_get(key, &random.design));
            }
            evaluate(random.model, &other, after);
            for (size_t slot = term->first_slot; slot < term->first_slot + term->slot_count; slot++)
                CHECK_THAT(before[slot] == after[slot], "seed %u: term %s reads another key", seed, term->name);
        }
    }
}

TEST(what_a_sweep_carries_over_changes_no_bit)
{
    for (unsigned seed = 0; seed < 40; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        g_autofree CoshSplitMemo *memo = cosh_split_memo_new();
        CoshDesign design = random.design, other;
        draw_designs(&random, 2000 + seed, &other, 1);
        double slots[MOST_SLOTS];
        const double *columns[MOST_SLOTS];
        for (size_t slot = 0; slot < MOST_SLOTS; slot++)
            columns[slot] = &slots[slot];
        CoshBatchResults batch;
        for (size_t id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
            cosh_key_set(&cosh_design_keys.keys[id], &design, cosh_key_get(&cosh_design_keys.keys[id], &other));
            cosh_model_evaluate_terms(random.model, (UINT64_C(1) << cosh_model_term_count(random.model)) - 1, &design,
                                      memo, slots);
            cosh_model_combine(random.model, columns, 1, id ? (CoshKeyMask)1 << id : COSH_ALL_KEYS, &batch);
            CoshResult alone = test_case_run(&random, &design, COSH_ENGINE_MODEL);
            for (size_t figure = 0; !alone.reason && figure < COSH_FIGURE_COUNT; figure++)
                CHECK_EQUAL(batch.figures[figure][0], alone.figures[figure]);
        }
    }
}

TEST(a_batch_gives_the_bits_of_single_estimates)
{
    static double cells[MOST_SLOTS][COSH_BATCH];
    for (unsigned seed = 0; seed < 10; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        g_autofree CoshDesign *designs = g_new(CoshDesign, COSH_BATCH);
        const double *columns[MOST_SLOTS];
        draw_designs(&random, seed, designs, COSH_BATCH);
        for (size_t lane = 0; lane < COSH_BATCH; lane++) {
            double slots[MOST_SLOTS];
            evaluate(random.model, &designs[lane], slots);
            for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
                cells[slot][lane] = slots[slot];
                columns[slot] = cells[slot];
            }
        }
        CoshBatchResults batch;
        cosh_model_combine(random.model, columns, COSH_BATCH, COSH_ALL_KEYS, &batch);
        for (size_t lane = 0; lane < COSH_BATCH; lane++) {
            CoshResult single = test_case_run(&random, &designs[lane], COSH_ENGINE_MODEL);
            for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
                CHECK_EQUAL(batch.figures[figure][lane], single.figures[figure]);
            CHECK_EQUAL(batch.mode[lane], single.mode);
            CHECK_EQUAL(batch.bottleneck[lane], single.bottleneck);
        }
    }
}
