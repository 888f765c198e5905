#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "explorer/export/export.h"

static bool check_output(const CoshOptions *options, const CoshSpec *spec, GError **error)
{
    g_auto(GStrv) files = cosh_spec_files(spec, error);
    if (!files)
        return false;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (char **file = files; *file; file++)
        g_ptr_array_add(inputs, *file);
    g_ptr_array_add(inputs, options->operands[0]);
    g_ptr_array_add(inputs, options->design);
    g_ptr_array_add(inputs, NULL);
    return cosh_export_check_paths(options->output, (char **)inputs->pdata, options->force, error);
}

static char *describe_origin(const CoshOptions *options, const char *snapshot_rule)
{
    GString *origin = g_string_new(options->operands[0]);
    if (options->design)
        g_string_append_printf(origin, " --design %s", options->design);
    for (char **setting = options->set; setting && *setting; setting++)
        g_string_append_printf(origin, " --set %s", *setting);
    g_string_append_printf(origin, " (%s)", snapshot_rule);
    return g_string_free(origin, false);
}

static bool run(const CoshOptions *options, GError **error)
{
    if (!options->output)
        return cosh_refuse(error, "generate needs a file to write; add -o FILE.csv");
    CoshDesign design = cosh_design_default();
    g_autoptr(CoshSpec) spec = cosh_spec_open(options->operands[0], error);
    if (!spec || !cosh_apply_options(options, &design, spec, error) || !check_output(options, spec, error))
        return false;
    g_autofree char *snapshot_rule = NULL;
    g_autoptr(CoshGraph) graph = cosh_spec_build_graph(spec, &snapshot_rule, error);
    if (!graph)
        return false;
    g_autofree char *origin = describe_origin(options, snapshot_rule);
    if (!cosh_export(graph, cosh_spec_network(spec), origin, options->output, error))
        return false;
    g_autofree char *workload_path = cosh_export_workload_path(options->output);
    g_printerr("wrote %" G_GUINT64_FORMAT " rows to %s, and the workload %s\n", graph->edges_total, options->output,
               workload_path);
    return true;
}

const CoshCommand cosh_command_generate = {
    .name = "generate",
    .operands = "WORKLOAD -o FILE.csv",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a workload's edge list, and a workload file that reads it back",
    .example = "cosh generate social --set churn=0.4 -o social.csv",
    .options = COSH_TAKES_KEYS | COSH_TAKES(OUTPUT) | COSH_TAKES(FORCE),
    .run = run,
};
