#include "explorer/accuracy/sampler.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"

#define DRAWS 2048

/* NULL with an error when no design is feasible. */
static CoshDesign *sample(const CoshSampler *sampler, CoshSampling sampling, uint64_t seed, GError **error)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = cosh_network_default();
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    g_autofree CoshDesign *designs = g_new0(CoshDesign, DRAWS);
    if (!cosh_sample_designs(sampler, sampling, seed, workload, cosh_technology_default(), designs, DRAWS, error))
        return NULL;
    size_t infeasible = 0;
    for (size_t i = 0; i < DRAWS; i++)
        infeasible += cosh_infeasible_reason(workload, cosh_technology_default(), &designs[i]) != NULL;
    CHECK_EQUAL(infeasible, 0);
    return g_steal_pointer(&designs);
}

static double share_within(const CoshDesign *designs, CoshDesignKeyId id, CoshRange range)
{
    double count = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        double value = cosh_key_get(&cosh_design_keys.keys[id], &designs[i]);
        count += value >= range.low && value <= range.high;
    }
    return count / DRAWS;
}

TEST(the_box_is_an_eighth_to_eight_times_the_default_within_the_legal_values)
{
    const struct {
        CoshDesignKeyId id;
        CoshRange range;
    } cases[] = {{COSH_KEY_pa_macs, {16, 1024}},
                 {COSH_KEY_feature_buffer_bytes, {64 << 10, 16 << 20}},
                 {COSH_KEY_prefetch_depth, {1, 16}},
                 {COSH_KEY_node_nm, {7, 45}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CHECK_EQUAL(cosh_sampler_range(&(CoshSampler){0}, cases[i].id).low, cases[i].range.low);
        CHECK_EQUAL(cosh_sampler_range(&(CoshSampler){0}, cases[i].id).high, cases[i].range.high);
    }
}

TEST(sizes_are_log_uniform_and_policies_uniform)
{
    CoshSampler sampler = {0};
    for (CoshSampling sampling = COSH_SAMPLE_RANDOM; sampling <= COSH_SAMPLE_SOBOL; sampling++) {
        g_autofree CoshDesign *designs = sample(&sampler, sampling, 1, NULL);
        for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++)
            CHECK_EQUAL(share_within(designs, id, cosh_sampler_range(&sampler, id)), 1);
        CHECK_CLOSE(share_within(designs, COSH_KEY_pa_macs, (CoshRange){16, 64}), 1 / 3.0, 0.1);
        CHECK_CLOSE(share_within(designs, COSH_KEY_dataflow, (CoshRange){2, 2}), 1 / 3.0, 0.1);
        CHECK_CLOSE(share_within(designs, COSH_KEY_fallback_threshold, (CoshRange){0.5, 1}), 0.5, 0.1);
        CHECK_CLOSE(share_within(designs, COSH_KEY_split_degree, (CoshRange){0, 0}), 0.5, 0.1);
        CHECK_EQUAL(share_within(designs, COSH_KEY_parallel_filter, (CoshRange){1, 1}), 1);
    }
}

TEST(sobol_designs_fill_every_stratum_and_differ_by_seed)
{
    /* With every other key pinned no design is infeasible, so the sequence has no gaps. */
    CoshSampler sampler = {.pinned_keys = ~COSH_KEY_BIT(dataflow) & ~COSH_KEY_BIT(parallel_filter),
                           .pinned = cosh_design_default(),
                           .ablation_share = 0.25};
    g_autofree CoshDesign *first = sample(&sampler, COSH_SAMPLE_SOBOL, 1, NULL);
    g_autofree CoshDesign *second = sample(&sampler, COSH_SAMPLE_SOBOL, 2, NULL);
    CHECK_CLOSE(share_within(first, COSH_KEY_parallel_filter, (CoshRange){0, 0}), 0.25, 4.0 / DRAWS);
    CHECK_EQUAL(share_within(first, COSH_KEY_pa_macs, (CoshRange){128, 128}), 1);
    size_t same = 0;
    for (size_t i = 0; i < DRAWS; i++)
        same += first[i].dataflow == second[i].dataflow;
    CHECK(same < DRAWS * 3 / 4);
}

TEST(pins_that_no_design_survives_are_refused_with_the_reason)
{
    CoshSampler sampler = {.pinned_keys = COSH_KEY_BIT(clock_mhz), .pinned.clock_mhz = 10000};
    g_autoptr(GError) error = NULL;
    g_autofree CoshDesign *designs = sample(&sampler, COSH_SAMPLE_RANDOM, 1, &error);
    REQUIRE(!designs);
    CHECK_CONTAINS(error->message, "is feasible; the last: ");
}
