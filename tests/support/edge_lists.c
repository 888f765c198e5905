#include "tests/support/edge_lists.h"

#include <inttypes.h>

CoshGraph *test_read_graph(const char *workload, const char *settings, GError **error)
{
    g_autofree char *text = g_strdup_printf("{%s}", settings);
    g_autoptr(CoshYaml) map = cosh_yaml_parse(text, "--set", error);
    g_autoptr(CoshSpec) spec = map ? cosh_spec_open(workload, error) : NULL;
    for (size_t i = 0; spec && i < map->count; i++)
        if (!cosh_spec_set(spec, map->items[i], error))
            return NULL;
    g_autofree char *rule = NULL;
    return spec ? cosh_spec_build_graph(spec, &rule, error) : NULL;
}

void test_workload_gives(const char *workload, const char *settings, const char *expected, const char *file,
                         unsigned line)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshGraph) graph = test_read_graph(workload, settings, &error);
    g_autoptr(GString) found = g_string_new(error ? error->message : NULL);
    if (graph)
        g_string_printf(found, "%u vertices, %u types, %u relations, edges", graph->vertex_count,
                        graph->vertex_type_count, graph->relation_count);
    for (uint32_t t = 0; graph && t < graph->snapshot_count; t++)
        g_string_append_printf(found, " %" PRIu64, graph->edges_per_snapshot[t]);
    bool holds = *expected == '!'
                     ? g_error_matches(error, COSH_ERROR, COSH_ERROR_INPUT) && strstr(found->str, expected + 1)
                     : graph && g_str_has_suffix(found->str, expected);
    test_check(holds, file, line, "expected \"%s\" but got \"%s\"", expected, found->str);
}
