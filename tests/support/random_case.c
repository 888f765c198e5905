#include "tests/support/random_case.h"

#include "explorer/accuracy/sampler.h"
#include "model/random/pcg32.h"
#include "model/sim/simulate.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"

static int64_t between(gsl_rng *rng, int64_t low, int64_t high)
{
    return low + (int64_t)gsl_rng_uniform_int(rng, (unsigned long)(high - low + 1));
}

static CoshGenerator random_generator(gsl_rng *rng)
{
    CoshGenerator generator = cosh_generator_default();
    generator.seed = between(rng, 0, 1000000);
    generator.vertices = between(rng, 100, 600);
    generator.mean_degree = 1 + 7 * gsl_rng_uniform(rng);
    generator.skew = 1.2 * gsl_rng_uniform(rng);
    generator.locality = gsl_rng_uniform(rng);
    generator.churn = gsl_rng_uniform(rng);
    generator.growth = 1;
    generator.vertex_types = between(rng, 1, 3);
    generator.edge_types = between(rng, 1, 4);
    generator.snapshots = between(rng, 1, 12);
    generator.window = between(rng, 1, 12);
    return generator;
}

static CoshNetwork random_network(gsl_rng *rng, bool plain)
{
    CoshNetwork network = cosh_network_default();
    network.gnn = (CoshGnn)between(rng, COSH_GNN_DYHAN, COSH_GNN_MTHG_PA);
    network.stages = (CoshStages)between(rng, COSH_STAGES_ALL, COSH_STAGES_AGGREGATION);
    network.heads = between(rng, 1, 4);
    network.hidden_dim = network.heads * between(rng, 1, 48);
    network.feature_dim = between(rng, 1, 300);
    network.attention_spread = 8 * gsl_rng_uniform(rng);
    if (!plain) {
        network.layers = between(rng, 1, 3);
        network.feature_change_rate = MAX(0, gsl_rng_uniform(rng) - 0.5);
    }
    return network;
}

TestCase test_random_case(uint64_t seed, bool plain)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(seed, 0);
    CoshGenerator generator = random_generator(rng);
    CoshNetwork network = random_network(rng, plain);
    TestCase random = {.workload = test_generated_workload(&generator, &network)};
    random.model = cosh_model_new(random.workload, cosh_technology_default(), NULL, NULL);
    REQUIRE(random.model);
    CoshSampler sampler = {.ablation_share = 0.15};
    REQUIRE(cosh_sample_designs(&sampler, COSH_SAMPLE_RANDOM, seed, random.workload, cosh_technology_default(),
                                &random.design, 1, NULL));
    return random;
}

void test_case_clear(TestCase *random)
{
    cosh_model_free(random->model);
    cosh_workload_free(random->workload);
}

CoshResult test_case_run(const TestCase *random, const CoshDesign *design, CoshEngine engine)
{
    CoshResult result;
    g_autoptr(GError) error = NULL;
    if (engine == COSH_ENGINE_MODEL)
        cosh_estimate(random->model, design, &result);
    else
        cosh_simulate(random->workload, cosh_technology_default(), design, NULL, &result, &error);
    if (!CHECK_THAT(!error, "%s", error ? error->message : ""))
        test_abandon();
    return result;
}
