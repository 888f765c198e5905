/* The analytical model by itself: its profile against one simulation, a plain estimate, and the simulator's own
 * scatter when the arrays move in HBM, which is the floor for any model's error. Takes workloads. */
#include "model/analytic/model.h"
#include "explorer/accuracy/sampler.h"
#include "model/sim/simulate.h"
#include "workloads/spec.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { ESTIMATED_DESIGNS = 20000, SHIFTED_DESIGNS = 20 };

static double cpu_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double simulated_cycles(const CoshWorkload *workload, const CoshDesign *design, uint64_t address_seed)
{
    CoshResult result;
    CoshSimOptions options = {.address_seed = address_seed};
    return cosh_simulate(workload, cosh_technology_default(), design, &options, &result, NULL)
               ? result.figures[COSH_FIGURE_CYCLES]
               : NAN;
}

static bool measure(const char *name, const CoshWorkload *workload, GError **error)
{
    g_autofree CoshDesign *designs = g_new(CoshDesign, ESTIMATED_DESIGNS);
    if (!cosh_sample_designs(&(CoshSampler){0}, COSH_SAMPLE_RANDOM, 1, workload, cosh_technology_default(), designs,
                             ESTIMATED_DESIGNS, error))
        return false;
    double start = cpu_s();
    g_autoptr(CoshModel) model = cosh_model_new(workload, cosh_technology_default(), NULL, error);
    if (!model)
        return false;
    double profiled = cpu_s();
    CoshDesign standard = cosh_design_default();
    simulated_cycles(workload, &standard, 0);
    double simulated = cpu_s();
    CoshResult result;
    for (size_t i = 0; i < ESTIMATED_DESIGNS; i++)
        cosh_estimate(model, &designs[i], &result);
    double estimate_us = (cpu_s() - simulated) / ESTIMATED_DESIGNS * 1e6, mean = 0, worst = 0;
    for (size_t i = 0; i < SHIFTED_DESIGNS; i++) {
        double change =
            fabs(simulated_cycles(workload, &designs[i], i + 1) / simulated_cycles(workload, &designs[i], 0) - 1);
        mean += change / SHIFTED_DESIGNS;
        worst = MAX(worst, change);
    }
    printf("%-14s %-11s profile %6.1f ms, simulation %6.1f ms, estimate %.1f us; scatter %.2f%% mean, %.2f%% worst\n",
           name, workload->network.stages == COSH_STAGES_ALL ? "all" : "aggregation", 1e3 * (profiled - start),
           1e3 * (simulated - profiled), estimate_us, 100 * mean, 100 * worst);
    return true;
}

static bool measure_both_stages(const char *path, GError **error)
{
    g_autofree char *rule = NULL;
    g_autoptr(CoshSpec) spec = cosh_spec_open(path, error);
    g_autoptr(CoshGraph) graph = spec ? cosh_spec_build_graph(spec, &rule, error) : NULL;
    if (!graph)
        return false;
    CoshNetwork network = *cosh_spec_network(spec);
    for (network.stages = COSH_STAGES_ALL; network.stages <= COSH_STAGES_AGGREGATION; network.stages++) {
        g_autoptr(CoshWorkload) workload = cosh_workload_new(graph, &network, error);
        if (!workload || !measure(cosh_spec_name(spec), workload, error))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    for (int i = argc > 1; i < argc; i++) {
        if (!measure_both_stages(i ? argv[i] : "social", &error)) {
            fprintf(stderr, "%s\n", error->message);
            return 1;
        }
    }
    return 0;
}
