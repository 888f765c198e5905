#include "explorer/accuracy/calibration_format.h"

#include "explorer/output/print.h"
#include "explorer/technology/load.h"
#include "workloads/text/value.h"

#include <zlib.h>

/* Given no bytes, zlib would start afresh. */
static uLong add_bytes(uLong crc, const void *values, size_t count, size_t element_bytes)
{
    return count ? crc32_z(crc, values, count * element_bytes) : crc;
}

#define ADD(crc, values, count) add_bytes(crc, values, count, sizeof *(values))

static char *hexadecimal(uLong crc)
{
    return g_strdup_printf("crc32-%08lx", crc);
}

char *cosh_graph_checksum(const CoshGraph *graph)
{
    uLong crc = ADD(0, graph->first_vertex, (size_t)graph->vertex_type_count + 1);
    crc = ADD(crc, graph->relations, graph->relation_count);
    for (const CoshWindow *window = graph->windows; window < graph->windows + graph->window_count; window++) {
        size_t edges = window->first_edge[window->target_count];
        crc = ADD(crc, &window->snapshot_count, 1);
        crc = ADD(crc, window->targets, window->target_count);
        crc = ADD(crc, window->first_edge, window->target_count);
        crc = ADD(crc, window->src, edges);
        crc = ADD(crc, window->relation, edges);
        crc = ADD(crc, window->present, edges);
    }
    return hexadecimal(crc);
}

char *cosh_network_checksum(const CoshNetwork *network)
{
    uLong crc = 0;
    for (size_t i = 0; i < cosh_network_keys.count; i++) {
        double value = cosh_key_get(&cosh_network_keys.keys[i], network);
        crc = ADD(crc, &value, 1);
    }
    return hexadecimal(crc);
}

static uLong add_text(uLong crc, const char *text)
{
    return text ? ADD(crc, text, strlen(text) + 1) : crc;
}

static uLong add_node(uLong crc, const CoshYaml *node, const CoshYaml *left_out)
{
    crc = add_text(add_text(crc, node->key), node->text);
    for (size_t i = 0; i < node->count; i++)
        if (node->items[i] != left_out)
            crc = add_node(crc, node->items[i], left_out);
    return add_text(crc, "");
}

char *cosh_calibration_checksum(const CoshYaml *root)
{
    return hexadecimal(add_node(0, root, cosh_yaml_find(root, "checksum")));
}

static void append_range(GString *text, const char *name, CoshRange range)
{
    char low[COSH_NUMBER_CHARS], high[COSH_NUMBER_CHARS];
    g_string_append_printf(text, "  %s: [%s, %s]\n", name, cosh_format_number(low, range.low),
                           cosh_format_number(high, range.high));
}

static void append_workload(GString *text, const CoshSubject *subject)
{
    g_autofree char *quoted = cosh_quoted_text(subject->name);
    g_autofree char *graph = cosh_graph_checksum(subject->workload->graph);
    g_autofree char *network = cosh_network_checksum(&subject->workload->network);
    g_string_append_printf(text, "  - {name: %s, graph: %s, network: %s}\n", quoted, graph, network);
}

GString *cosh_calibration_text(const CoshCalibration *calibration, const CoshTrial *trial, bool measured,
                               GError **error)
{
    g_autoptr(GString) text =
        g_string_new("# Written by cosh calibrate, for --calibration. Do not change its values.\n");
    g_string_append_printf(text, "format_version: %d\nmodel_version: %d\nruns: %zu\nworkloads:\n",
                           COSH_CALIBRATION_FORMAT_VERSION, COSH_MODEL_VERSION, trial->pair_count);
    for (size_t i = 0; i < trial->subject_count; i++)
        append_workload(text, &trial->subjects[i]);

    g_string_append(text, "coefficients:\n");
    char number[COSH_NUMBER_CHARS];
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++)
        g_string_append_printf(text, "  %s: %s # %s\n", cosh_coefficients[i].name,
                               cosh_format_number(number, calibration->coefficients[i]), cosh_coefficients[i].meaning);
    g_string_append(text, "cycles_ratio: # by bottleneck, a 90% interval of simulated over estimated cycles\n");
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        append_range(text, cosh_unit_names[unit], calibration->cycles_ratio[unit]);
    g_string_append(text, "keys: # what the designs were drawn from; a choice is given by its position\n");
    for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++)
        append_range(text, cosh_design_keys.keys[id].name, calibration->keys[id]);
    g_autofree char *constants = measured ? cosh_technology_changes(trial->setup->technology, 2) : NULL;
    if (constants && *constants)
        g_string_append_printf(text, "technology: # rescaled to measurements\n%s", constants);

    g_autoptr(CoshYaml) root = cosh_yaml_parse(text->str, "the calibration", error);
    if (!root)
        return NULL;
    g_autofree char *checksum = cosh_calibration_checksum(root);
    g_string_append_printf(text, "checksum: %s\n", checksum);
    return g_steal_pointer(&text);
}
