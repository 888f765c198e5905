#include "explorer/export/export.h"

#include "explorer/export/edge_list.h"
#include "explorer/output/print.h"
#include "workloads/text/value.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The first two lines of a workload file tell an export that nobody has edited from a file of the user's. */
#define EXPORT_STAMP "# Written by cosh generate. CRC-32 of the lines below: %08lx\n"
#define EDGES_STAMP "# CRC-32 of the edge list: %08x\n"
#define MAX_WORKLOAD_BYTES 65536

char *cosh_export_workload_path(const char *edges_path)
{
    g_autoptr(GRegex) suffixes = g_regex_new("(\\.csv|\\.txt)?(\\.gz)?$", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(suffixes, edges_path, -1, 0, "", 0, NULL);
    return g_strconcat(stem, ".yaml", NULL);
}

static char *stamp_text(const char *text)
{
    return g_strdup_printf(EXPORT_STAMP "%s", crc32_z(0, (const Bytef *)text, strlen(text)), text);
}

/* What follows the first line of an unedited export's workload file, or NULL for any other file. */
static char *read_stamped(const char *path)
{
    GStatBuf status;
    g_autofree char *text = NULL;
    if (g_stat(path, &status) != 0 || status.st_size > MAX_WORKLOAD_BYTES ||
        !g_file_get_contents(path, &text, NULL, NULL) || !strchr(text, '\n'))
        return NULL;
    const char *rest = strchr(text, '\n') + 1;
    g_autofree char *expected = stamp_text(rest);
    return g_str_equal(text, expected) ? g_strdup(rest) : NULL;
}

static bool is_exported_edge_list(const char *path, const char *stamped)
{
    uint32_t crc;
    if (!stamped || !cosh_edge_list_checksum(path, &crc))
        return false;
    g_autofree char *stamp = g_strdup_printf(EDGES_STAMP, crc);
    return g_str_has_prefix(stamped, stamp);
}

static bool check_not_input(const char *path, char *const *inputs, GError **error)
{
    GStatBuf output;
    if (g_stat(path, &output) != 0)
        return true;
    if (!S_ISREG(output.st_mode))
        return cosh_refuse(error, "%s: not a regular file; give -o a name such as graph.csv", path);
    for (; *inputs; inputs++)
        if (!cosh_output_spares(path, *inputs, error))
            return false;
    return true;
}

static bool refuse_to_replace(const char *path, GError **error)
{
    return cosh_refuse(
        error, "%s: this file exists, and is not as cosh generate left it; give -o another name, or --force", path);
}

bool cosh_export_check_paths(const char *edges_path, char *const *inputs, bool force, GError **error)
{
    if (g_regex_match_simple("(^-?|/|\\.ya?ml)$", edges_path, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
        !g_utf8_validate(edges_path, -1, NULL))
        return cosh_refuse(error, "-o %s: not a name for an edge list; give one such as graph.csv", edges_path);
    g_autofree char *workload_path = cosh_export_workload_path(edges_path);
    if (!check_not_input(edges_path, inputs, error) || !check_not_input(workload_path, inputs, error))
        return false;
    if (force)
        return true;
    g_autofree char *stamped = read_stamped(workload_path);
    if (!stamped && g_file_test(workload_path, G_FILE_TEST_EXISTS))
        return refuse_to_replace(workload_path, error);
    if (g_file_test(edges_path, G_FILE_TEST_EXISTS) && !is_exported_edge_list(edges_path, stamped))
        return refuse_to_replace(edges_path, error);
    return true;
}

static void append_graph_keys(GString *yaml, const CoshGraph *graph, const char *edges_path)
{
    g_autofree char *name = g_path_get_basename(edges_path);
    g_autofree char *quoted = cosh_quoted_text(name);
    g_string_append_printf(yaml, "edges: %s\n", quoted);
    /* The range of times keeps empty snapshots, the first and the last too. */
    g_string_append_printf(yaml, "time_from: 0\ntime_to: %u\ntime_step: 1\n", graph->snapshot_count - 1);
    if (graph->window_count > 1)
        g_string_append_printf(yaml, "window: %u\n", graph->windows->snapshot_count);
}

static void append_network_keys(GString *yaml, const CoshNetwork *network)
{
    for (const CoshKey *key = cosh_network_keys.keys; key < cosh_network_keys.keys + cosh_network_keys.count; key++) {
        if (cosh_key_get(key, network) == key->default_value)
            continue;
        g_autofree char *value = cosh_value_format(key, cosh_key_get(key, network));
        g_string_append_printf(yaml, "%s: %s\n", key->name, value);
    }
}

bool cosh_export(const CoshGraph *graph, const CoshNetwork *network, const char *origin, const char *edges_path,
                 GError **error)
{
    g_autofree char *workload_path = cosh_export_workload_path(edges_path);
    g_autoptr(CoshOutputFile) edges = cosh_output_open(edges_path, error);
    uint32_t crc;
    if (!edges || !cosh_edge_list_write(graph, edges, edges_path, g_str_has_suffix(edges_path, ".gz"), &crc, error))
        return false;

    g_autoptr(GString) yaml = g_string_new(NULL);
    g_autofree char *comment = g_strescape(origin, "\"");
    g_string_printf(yaml, EDGES_STAMP "# From %s\n", crc, comment);
    append_graph_keys(yaml, graph, edges_path);
    append_network_keys(yaml, network);
    g_autofree char *text = stamp_text(yaml->str);

    /* Both files are on the disk before either takes its name, so that a full disk leaves an earlier pair whole. */
    g_autoptr(CoshOutputFile) workload = cosh_output_open(workload_path, error);
    if (!workload)
        return false;
    fputs(text, cosh_output_stream(workload));
    return cosh_output_flush(workload, error) && cosh_output_commit(edges, error) &&
           cosh_output_commit(workload, error);
}
