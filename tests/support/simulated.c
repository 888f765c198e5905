#include "tests/support/simulated.h"

#include "tests/support/test.h"

CoshWorkload *test_workload_of(const CoshSpan *spans, size_t count, uint32_t snapshots, const CoshNetwork *network)
{
    uint32_t first_vertex[] = {0, 0};
    for (size_t i = 0; i < count; i++)
        first_vertex[1] = MAX(first_vertex[1], MAX(spans[i].src, spans[i].dst) + 1);
    const CoshRelation relations[] = {{0, 0, 0}, {0, 1, 0}, {0, 2, 0}, {0, 3, 0}};
    CoshGraphShape shape = {1, first_vertex, G_N_ELEMENTS(relations), relations, snapshots, snapshots};
    g_autofree CoshSpan *copy = g_memdup2(spans, count * sizeof *spans);
    g_autoptr(CoshGraph) graph = cosh_graph_new(&shape, copy, count, NULL);
    REQUIRE(graph);
    CoshWorkload *workload = cosh_workload_new(graph, network, NULL);
    REQUIRE(workload);
    return workload;
}

CoshWorkload *test_star_workload(uint32_t degree, const CoshNetwork *network)
{
    g_autofree CoshSpan *spans = g_new(CoshSpan, degree);
    for (uint32_t i = 0; i < degree; i++)
        spans[i] = (CoshSpan){.src = i + 1};
    return test_workload_of(spans, degree, 1, network);
}

CoshNetwork test_aggregation_network(int64_t dim)
{
    CoshNetwork network = cosh_network_default();
    network.stages = COSH_STAGES_AGGREGATION;
    network.feature_dim = network.hidden_dim = dim;
    return network;
}

CoshResult test_simulate(const CoshWorkload *workload, const CoshDesign *design)
{
    g_autoptr(GError) error = NULL;
    CoshResult result;
    bool ran = cosh_simulate(workload, cosh_technology_default(), design, NULL, &result, &error);
    if (!CHECK_THAT(ran && !result.reason, "%s", ran ? result.reason : error->message))
        test_abandon();
    return result;
}
