#include "explorer/report/report.h"
#include "explorer/cli/command.h"

#include <stdio.h>

static bool run(const CoshOptions *options, GError **error)
{
    if (!cosh_report_write(options->operands[0], options->plots, error))
        return false;
    g_autofree char *path = g_build_filename(options->operands[0], COSH_REPORT_FILE, NULL);
    puts(path);
    return true;
}

const CoshCommand cosh_command_report = {
    .name = "report",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Rebuild the report of a sweep from its folder",
    .example = "cosh report out --plots figures",
    .options = COSH_TAKES(PLOTS),
    .run = run,
};
