#include "tests/support/generated.h"

#include "tests/support/test.h"

#include <string.h>

CoshGenerator test_small_generator(void)
{
    CoshGenerator generator = cosh_generator_default();
    generator.vertices = 300;
    generator.mean_degree = 4;
    generator.skew = 1;
    generator.churn = 0.3;
    generator.vertex_types = generator.edge_types = 3;
    return generator;
}

CoshGraph *test_generate(const CoshGenerator *generator)
{
    g_autoptr(GError) error = NULL;
    CoshGraph *graph = cosh_generate(generator, &error);
    if (!CHECK_THAT(graph != NULL, "%s", error ? error->message : ""))
        test_abandon();
    return graph;
}

CoshWorkload *test_generated_workload(const CoshGenerator *generator, const CoshNetwork *network)
{
    g_autoptr(CoshGraph) graph = test_generate(generator);
    CoshWorkload *workload = cosh_workload_new(graph, network, NULL);
    REQUIRE(workload);
    return workload;
}

#define SAME(array, count) (!(count) || memcmp(a->array, b->array, (count) * sizeof *a->array) == 0)

static bool windows_equal(const CoshWindow *a, const CoshWindow *b)
{
    if (a->snapshot_count != b->snapshot_count || a->target_count != b->target_count ||
        !SAME(targets, a->target_count) || !SAME(first_edge, a->target_count + 1))
        return false;
    uint64_t edges = a->first_edge[a->target_count];
    return SAME(src, edges) && SAME(relation, edges) && SAME(present, edges);
}

bool test_graphs_equal(const CoshGraph *a, const CoshGraph *b)
{
    bool equal = a->vertex_type_count == b->vertex_type_count && a->relation_count == b->relation_count &&
                 a->window_count == b->window_count && SAME(first_vertex, a->vertex_type_count + 1) &&
                 SAME(relations, a->relation_count);
    for (uint32_t w = 0; equal && w < a->window_count; w++)
        equal = windows_equal(&a->windows[w], &b->windows[w]);
    return equal;
}
