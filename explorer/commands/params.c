#include "explorer/cli/command.h"
#include "explorer/output/record.h"
#include "model/graph/network.h"
#include "workloads/text/value.h"

static const char *const role_names[] = {"hardware", "policy", "network", "graph"};

/* Text shows a default as people type it; JSON and CSV give it in base units. */
static json_t *default_of(const CoshKey *key, CoshFormat format)
{
    if (key->default_text || key->kind == COSH_KIND_TEXT)
        return json_string(key->default_text ? key->default_text : "");
    if (format != COSH_FORMAT_TEXT)
        return cosh_key_to_json(key, key->default_value);
    g_autofree char *text = cosh_value_format(key, key->default_value);
    return json_string(text);
}

static bool run(const CoshOptions *options, G_GNUC_UNUSED GError **error)
{
    const CoshKeyTable tables[] = {cosh_design_keys, cosh_network_keys};
    g_autoptr(json_t) rows = json_array();
    for (const CoshKeyTable *table = tables; table < tables + G_N_ELEMENTS(tables); table++) {
        for (const CoshKey *key = table->keys; key < table->keys + table->count; key++) {
            g_autofree char *range = cosh_value_range(key);
            json_array_append_new(rows,
                                  json_pack("{ss ss ss so ss ss}", "key", key->name, "role", role_names[key->role],
                                            "unit", key->unit, "default", default_of(key, options->format), "range",
                                            range, "meaning", key->meaning));
        }
    }
    cosh_print_rows(rows, options->format);
    return true;
}

const CoshCommand cosh_command_params = {
    .name = "params",
    .operands = "",
    .summary = "List every key with its unit, default, range and meaning",
    .example = "cosh params --format csv",
    .options = COSH_TAKES(FORMAT),
    .run = run,
};
