#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "explorer/output/print.h"
#include "explorer/technology/constant.h"
#include "explorer/technology/load.h"

#include <stdio.h>

/* A row for each value; `at` is its node or unit. */
static json_t *constant_rows(const CoshTechnology *technology, const char *origin)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < cosh_constant_count; i++) {
        const CoshConstant *constant = &cosh_constants[i];
        for (size_t index = 0; index < constant->count; index++) {
            g_autofree char *label = cosh_constant_label(constant, index);
            json_t *value = cosh_json_number(cosh_constant_values(constant, technology)[index]);
            json_t *source = cosh_json_text(cosh_constant_source(constant, technology, origin));
            json_array_append_new(rows,
                                  json_pack("{ss ss so ss ss so}", "name", constant->name, "at", label, "value", value,
                                            "unit", constant->unit, "meaning", constant->meaning, "source", source));
        }
    }
    return rows;
}

static char *origin_of_changes(const CoshOptions *options)
{
    if (options->calibration && options->technology)
        return g_strdup_printf("set by --calibration %s or --technology %s", options->calibration, options->technology);
    return options->calibration ? g_strconcat("set by --calibration ", options->calibration, NULL)
                                : g_strconcat("set by --technology ", options->technology, NULL);
}

static bool run(const CoshOptions *options, GError **error)
{
    g_autoptr(CoshTechnology) technology = cosh_options_technology(options, error);
    if (!technology)
        return false;
    g_autofree char *origin = origin_of_changes(options);
    if (options->format == COSH_FORMAT_TEXT) {
        g_autofree char *yaml = cosh_technology_to_yaml(technology, origin);
        fputs(yaml, stdout);
    } else {
        g_autoptr(json_t) rows = constant_rows(technology, origin);
        cosh_print_rows(rows, options->format);
    }
    return true;
}

const CoshCommand cosh_command_technology = {
    .name = "technology",
    .operands = "",
    .summary = "Print the area and energy constants with their sources, as a file for --technology",
    .example = "cosh technology > mine.yaml",
    .options = COSH_TAKES(TECHNOLOGY) | COSH_TAKES(CALIBRATION) | COSH_TAKES(FORMAT),
    .run = run,
};
