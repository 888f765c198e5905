#include "explorer/crosscheck/crosscheck.h"
#include "explorer/cli/command.h"
#include "explorer/technology/load.h"
#include "workloads/text/unknown.h"

static const CoshComponent *find_component(const char *name, GError **error)
{
    const CoshComponent *const components[] = {&cosh_component_sram, &cosh_component_dram, &cosh_component_systolic};
    const char *names[G_N_ELEMENTS(components) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(components); i++) {
        names[i] = components[i]->name;
        if (!g_ascii_strcasecmp(name, names[i]))
            return components[i];
    }
    cosh_refuse_unknown(error, "component", name, names);
    return NULL;
}

static bool run(const CoshOptions *options, GError **error)
{
    const CoshComponent *component = find_component(options->operands[0], error);
    g_autoptr(CoshTechnology) technology = component ? cosh_technology_load(options->technology, error) : NULL;
    g_autoptr(json_t) rows =
        technology ? cosh_crosscheck_rows(component, technology, options->operands[1], error) : NULL;
    if (!rows)
        return false;
    cosh_print_rows(rows, options->format);
    g_autoptr(json_t) summary = cosh_crosscheck_summary(component, rows);
    if (options->format == COSH_FORMAT_TEXT && json_array_size(summary)) {
        putchar('\n');
        cosh_print_rows(summary, options->format);
    }
    return true;
}

const CoshCommand cosh_command_crosscheck = {
    .name = "crosscheck",
    .operands = "sram|dram|systolic FILE.csv",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Run one component model on each row of a table, beside another tool's figures",
    .example = "cosh crosscheck dram hbm2_dramsim3.csv --format csv",
    .options = COSH_TAKES(FORMAT) | COSH_TAKES(TECHNOLOGY),
    .run = run,
};
