#include "explorer/cli/command.h"
#include "explorer/output/reference.h"

static bool run(const CoshOptions *options, G_GNUC_UNUSED GError **error)
{
    if (options->markdown) {
        cosh_print_reference_page();
        return true;
    }
    g_autoptr(json_t) rows = cosh_reference_keys(options->format != COSH_FORMAT_TEXT);
    cosh_print_rows(rows, options->format);
    return true;
}

const CoshCommand cosh_command_params = {
    .name = "params",
    .operands = "",
    .summary = "List every key with its unit, default, range and meaning",
    .example = "cosh params --format csv",
    .options = COSH_TAKES(FORMAT) | COSH_TAKES(MARKDOWN),
    .run = run,
};
