#include "explorer/output/reference.h"

#include "explorer/output/record.h"
#include "workloads/spec.h"
#include "workloads/text/value.h"

static const char *const role_names[] = {"hardware", "policy", "network", "graph"};

static json_t *default_of(const CoshKey *key, bool base_units)
{
    if (key->default_text || key->kind == COSH_KIND_TEXT)
        return json_string(key->default_text ? key->default_text : "");
    if (base_units)
        return cosh_key_to_json(key, key->default_value);
    g_autofree char *text = cosh_value_format(key, key->default_value);
    return json_string(text);
}

json_t *cosh_reference_keys(bool base_units)
{
    const CoshKeyTable tables[] = {cosh_design_keys, cosh_network_keys, cosh_graph_keys};
    json_t *rows = json_array();
    for (const CoshKeyTable *table = tables; table < tables + G_N_ELEMENTS(tables); table++) {
        for (const CoshKey *key = table->keys; key < table->keys + table->count; key++) {
            g_autofree char *range = cosh_value_range(key);
            json_array_append_new(rows,
                                  json_pack("{ss ss ss so ss ss}", "key", key->name, "role", role_names[key->role],
                                            "unit", key->unit, "default", default_of(key, base_units), "range", range,
                                            "meaning", key->meaning));
        }
    }
    return rows;
}

static void print_keys(json_t *rows, CoshRole role, const char *heading)
{
    printf("\n## %s\n\n| Key | Unit | Default | Range | Meaning |\n|---|---|---|---|---|\n", heading);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *key = NULL, *role_name = NULL, *unit = NULL, *initial = NULL, *range = NULL, *meaning = NULL;
        json_unpack(json_array_get(rows, i), "{ss ss ss ss ss ss}", "key", &key, "role", &role_name, "unit", &unit,
                    "default", &initial, "range", &range, "meaning", &meaning);
        if (g_strcmp0(role_name, role_names[role]) == 0)
            printf("| `%s` | %s | %s | %s | %s |\n", key, unit, initial, range, meaning);
    }
}

static void print_names_row(const char *field, const char *meaning, const char *const *names, size_t count)
{
    printf("| `%s` | | %s", field, meaning);
    for (size_t i = 0; i < count; i++)
        printf("%s`%s`", i ? ", " : " ", names[i]);
    puts(" |");
}

static void print_results(void)
{
    puts("\n## Results\n\nOne record serves `estimate`, `simulate` and every CSV row, beside the design's own keys. "
         "Numbers are in base units and\nread back exactly. CSV leaves out `units`, `stage_cycles` and `events`.\n\n"
         "| Field | Unit | Meaning |\n|---|---|---|\n"
         "| `workload`, `snapshot_rule` | | the workload's name, and how its time was cut into snapshots |\n"
         "| `feasible`, `reason` | | a design that cannot be built has a reason and no figures; one that breaks a "
         "sweep's constraint keeps its figures |");
    print_names_row("mode", "what actually ran:", cosh_mode_names, COSH_MODE_COUNT);
    print_names_row("bottleneck", "the unit that limits latency:", cosh_unit_names, COSH_UNIT_COUNT);
    for (size_t i = 0; i < COSH_FIGURE_COUNT; i++)
        printf("| `%s` | %s | %s |\n", cosh_figures[i].name, cosh_figures[i].unit, cosh_figures[i].meaning);
    puts("| `extrapolated` | | model only: whether the design lies outside what was calibrated |\n"
         "| `units` | | each unit's `area_mm2`, `energy_j` and `utilization` from 0 to 1; areas and energies sum to "
         "the totals |");
    print_names_row("stage_cycles", "cycles during which each stage had work; stages may overlap:", cosh_stage_names,
                    COSH_STAGE_COUNT);
    print_names_row("events", "the counts behind the dynamic energy:", cosh_event_names, COSH_EVENT_COUNT);
    puts("| `check` | | with `--check`: `outputs`, `max_error`, `non_finite`, `resums` |");
}

void cosh_print_reference_page(void)
{
    puts("# Keys and results\n\n`cosh params --markdown` writes this page from the program's own tables.\n\n"
         "Any key can be given with `--set key=value`, in a `--design` file, as a column of `--points`, or in a "
         "sweep's `set` and\n`axes`. Sizes take `B`, `KiB`, `MiB` and `GiB`; `KB`, `MB` and `GB` mean the same.");
    g_autoptr(json_t) rows = cosh_reference_keys(false);
    print_keys(rows, COSH_ROLE_HARDWARE, "Hardware, which has a price");
    print_keys(rows, COSH_ROLE_POLICY, "Policies, chosen at run time");
    print_keys(rows, COSH_ROLE_NETWORK, "The network");
    print_keys(rows, COSH_ROLE_GRAPH, "The graph");
    print_results();
}
