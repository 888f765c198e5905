#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "explorer/output/print.h"

static void set_count(json_t *record, const char *name, uint64_t count)
{
    json_object_set_new(record, name, json_integer((json_int_t)count));
}

static void set_text(json_t *record, const char *name, const char *text)
{
    if (text)
        json_object_set_new(record, name, cosh_json_text(text));
}

static json_t *relations_to_json(const CoshGraph *graph, char *const *names)
{
    g_autofree uint64_t *edges = g_new0(uint64_t, graph->relation_count);
    for (const CoshWindow *window = graph->windows; window < graph->windows + graph->window_count; window++)
        for (uint64_t edge = 0; edge < window->first_edge[window->target_count]; edge++)
            edges[window->relation[edge]]++;
    json_t *rows = json_array();
    for (uint32_t relation = 0; relation < graph->relation_count; relation++) {
        json_t *row = json_object();
        set_text(row, "src_type", *names++);
        set_text(row, "edge_type", *names++);
        set_text(row, "dst_type", *names++);
        set_count(row, "edges_union", edges[relation]);
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *graph_to_json(const char *name, const CoshGraph *graph, const CoshReading *reading)
{
    json_t *record = json_object();
    set_text(record, "workload", name);
    if (reading->files > 0) {
        set_count(record, "files", reading->files);
        set_count(record, "rows", reading->rows);
    }
    set_text(record, "columns", reading->columns);
    set_text(record, "time_first", reading->time_first);
    set_text(record, "time_last", reading->time_last);
    set_text(record, "snapshot_rule", reading->snapshot_rule);
    set_count(record, "vertices", graph->vertex_count);
    set_count(record, "vertex_types", graph->vertex_type_count);
    set_count(record, "relations", graph->relation_count);
    set_count(record, "snapshots", graph->snapshot_count);
    set_count(record, "windows", graph->window_count);
    json_t *sizes = json_array();
    for (uint32_t t = 0; t < graph->snapshot_count; t++)
        json_array_append_new(sizes, json_integer((json_int_t)graph->edges_per_snapshot[t]));
    json_object_set_new(record, "edges_per_snapshot", sizes);
    set_count(record, "edges_total", graph->edges_total);
    set_count(record, "edges_union", graph->edges_union);
    json_object_set_new(record, "redundancy", json_real(1 - (double)graph->edges_union / (double)graph->edges_total));
    json_object_set_new(record, "change_rate", json_real(graph->change_rate));
    if (reading->relation_names && (graph->relation_count > 1 || graph->vertex_type_count > 1))
        json_object_set_new(record, "by_relation", relations_to_json(graph, reading->relation_names));
    return record;
}

static bool inspect(const CoshOptions *options, GError **error)
{
    CoshDesign design = cosh_design_default();
    g_autoptr(CoshSpec) spec = cosh_spec_open(options->operands[0], error);
    if (!spec || !cosh_apply_options(options, &design, spec, error))
        return false;
    g_auto(CoshReading) reading = {0};
    g_autoptr(CoshGraph) graph = cosh_spec_read(spec, &reading, error);
    if (!graph)
        return false;
    g_autoptr(json_t) record = graph_to_json(cosh_spec_name(spec), graph, &reading);
    cosh_print_record(record, options->format);
    if (options->format == COSH_FORMAT_TEXT && reading.files > 0 && graph->change_rate > design.fallback_threshold)
        printf(
            "\nLittle repeats: change_rate is above fallback_threshold, so COSH would run snapshot by snapshot.\n"
            "If the rows are events that stay relevant for a while, give them a lifetime, such as --set lifetime=4.\n");
    return true;
}

const CoshCommand cosh_command_inspect = {
    .name = "inspect",
    .operands = "WORKLOAD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Show what was read, and how much of it FLAG can reuse",
    .example = "cosh inspect orders.csv --set snapshots=8 --set lifetime=4",
    .options = COSH_TAKES_KEYS | COSH_TAKES(FORMAT),
    .run = inspect,
};
