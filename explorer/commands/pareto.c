#include "explorer/cli/command.h"
#include "explorer/pareto/table_front.h"

static bool run(const CoshOptions *options, GError **error)
{
    CoshFormat format = options->format_name ? options->format : COSH_FORMAT_CSV;
    return cosh_print_table_front(options->operands[0], options->minimize, options->maximize, format, error);
}

const CoshCommand cosh_command_pareto = {
    .name = "pareto",
    .operands = "FILE.csv",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print the non-dominated rows of any CSV file\n"
               "Ties are kept, and rows whose `feasible` is false are skipped. - is standard input.",
    .example = "cosh pareto out/points.csv --minimize latency_s,power_w --maximize hbm_channels",
    .options = COSH_TAKES(MINIMIZE) | COSH_TAKES(MAXIMIZE) | COSH_TAKES(FORMAT),
    .run = run,
};
