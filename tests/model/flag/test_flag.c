#include "model/flag/flag.h"
#include "model/flag/inference.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"

static CoshNetwork small_network(void)
{
    CoshNetwork network = cosh_network_default();
    network.feature_dim = 22;
    network.hidden_dim = 18;
    return network;
}

static CoshFlagRun run_flag(const CoshWorkload *workload, bool guarded)
{
    CoshFlagRun run;
    REQUIRE(cosh_flag_run(workload, guarded, &run, NULL));
    return run;
}

static void check_agrees(const CoshGenerator *generator, const CoshNetwork *network)
{
    g_autoptr(CoshWorkload) workload = test_generated_workload(generator, network);
    CoshCheckResult check = run_flag(workload, true).check;
    CHECK_THAT(check.outputs > 0 && check.non_finite == 0 && check.max_error > 0 && check.max_error <= 1e-4,
               "gnn %d, stages %d, spread %g: error %g, %g not finite", network->gnn, network->stages,
               network->attention_spread, check.max_error, check.non_finite);
}

TEST(flag_agrees_with_the_reference_for_every_network_and_spread)
{
    static const double spreads[] = {0, 1, 3, 4, 8};
    CoshGenerator generator = test_small_generator();
    generator.snapshots = 16;
    CoshNetwork network = small_network();
    for (network.gnn = COSH_GNN_DYHAN; network.gnn <= COSH_GNN_MTHG_PA; network.gnn++) {
        for (size_t i = 0; i < G_N_ELEMENTS(spreads); i++) {
            network.attention_spread = spreads[i];
            check_agrees(&generator, &network);
        }
    }
}

/* The reference knows nothing of later layers' versions, so this is the test of what they allow to be reused. */
TEST(flag_agrees_across_layers_heads_windows_and_changing_features)
{
    CoshGenerator generator = test_small_generator();
    generator.mean_degree = 1;
    generator.snapshots = 11;
    generator.window = 5;
    CoshNetwork network = small_network();
    network.layers = network.heads = 3;
    network.attention_spread = 4;
    for (int i = 0; i < 12; i++) {
        network.gnn = (CoshGnn)(i % 3);
        network.stages = (CoshStages)(i / 3 % 2);
        network.feature_change_rate = i < 6 ? 0 : 0.2;
        check_agrees(&generator, &network);
    }
}

TEST(a_single_value_and_the_longest_window_are_checked_too)
{
    CoshGenerator generator = test_small_generator();
    generator.snapshots = COSH_MAX_WINDOW;
    CoshNetwork network = small_network();
    network.hidden_dim = 1;
    check_agrees(&generator, &network);
}

TEST(each_partial_is_computed_once_and_each_result_is_compared)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = small_network();
    network.gnn = COSH_GNN_MTHG_PA;
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    CoshFlagRun run = run_flag(workload, true);
    CHECK_EQUAL(run.partials, workload->graph->edges_union);
    CHECK_EQUAL(run.check.outputs, workload->traversals->sublists + workload->traversals->lists);
    CHECK(run.gathers < workload->traversals->sublists);
}

TEST(without_the_guard_sharp_attention_gives_wrong_results)
{
    CoshGenerator generator = test_small_generator();
    generator.snapshots = 16;
    CoshNetwork network = small_network();
    network.attention_spread = 8;
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    CoshFlagRun plain = run_flag(workload, false), guarded = run_flag(workload, true);
    CHECK(plain.check.max_error > 0.1);
    CHECK(guarded.check.resums > 0 && guarded.check.resums < 0.12 * (double)guarded.gathers);
}

TEST(real_scores_have_the_spread_asked_for)
{
    CoshGenerator generator = cosh_generator_default();
    generator.skew = generator.churn = 0;
    generator.mean_degree = 2;
    CoshNetwork network = cosh_network_default();
    network.attention_spread = 3;
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, NULL);
    g_autoptr(CoshInference) inference = cosh_inference_new(versions, NULL);
    REQUIRE(cosh_versions_advance(versions) && cosh_inference_begin_layer(inference, NULL));
    double squares = 0;
    for (uint32_t i = 0; i < 5000; i++) {
        float values[65];
        cosh_inference_partial(inference, &(CoshPartial){.src_vector = i, .dst_vector = i + 1}, values);
        double bent = log((double)values[64]);
        squares += pow(bent > 0 ? bent : 5 * bent, 2);
    }
    CHECK_CLOSE(sqrt(squares / 5000), 3, 0.1);
}

TEST(a_workload_too_large_to_check_is_refused)
{
    CoshGenerator generator = test_small_generator();
    CoshNetwork network = cosh_network_default();
    network.feature_dim = 65536;
    network.hidden_dim = 8192;
    g_autoptr(CoshWorkload) workload = test_generated_workload(&generator, &network);
    g_autoptr(GError) error = NULL;
    CoshFlagRun run;
    REQUIRE(!cosh_flag_run(workload, true, &run, &error));
    CHECK_CONTAINS(error->message, "over the limit of 4 GiB");
}
