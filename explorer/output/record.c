#include "explorer/output/record.h"

#include "workloads/text/value.h"

json_t *cosh_key_to_json(const CoshKey *key, double value)
{
    if (key->kind == COSH_KIND_BOOL)
        return json_boolean(value != 0);
    const char *word = cosh_key_word(key, value);
    return word ? json_string(word) : cosh_json_number(value);
}

void cosh_record_add_keys(json_t *record, CoshKeyTable table, const void *values)
{
    for (const CoshKey *key = table.keys; key < table.keys + table.count; key++)
        if (key->kind != COSH_KIND_TEXT)
            json_object_set_new(record, key->name, cosh_key_to_json(key, cosh_key_get(key, values)));
}

static json_t *named_numbers(const char *const *names, const double *values, size_t count)
{
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, names[i], cosh_json_number(values[i]));
    return object;
}

static void add_details(json_t *record, const CoshResult *result)
{
    json_t *units = json_object();
    for (size_t i = 0; i < COSH_UNIT_COUNT; i++) {
        const CoshUnitResult *unit = &result->units[i];
        json_object_set_new(units, cosh_unit_names[i],
                            json_pack("{sf sf sf}", "area_mm2", unit->area_mm2, "energy_j", unit->energy_j,
                                      "utilization", unit->utilization));
    }
    json_object_set_new(record, "units", units);
    json_object_set_new(record, "stage_cycles",
                        named_numbers(cosh_stage_names, result->stage_cycles, COSH_STAGE_COUNT));
    json_object_set_new(record, "events", named_numbers(cosh_event_names, result->events, COSH_EVENT_COUNT));
    if (result->check.done) {
        const CoshCheckResult *check = &result->check;
        json_object_set_new(
            record, "check",
            named_numbers((const char *[]){"outputs", "max_error", "non_finite", "resums"},
                          (double[]){check->outputs, check->max_error, check->non_finite, check->resums}, 4));
    }
}

void cosh_record_add_result(json_t *record, const CoshResult *result, bool detailed)
{
    json_object_set_new(record, "feasible", json_boolean(!result->reason));
    json_object_set_new(record, "reason", json_string(result->reason ? result->reason : ""));
    if (result->reason)
        return;
    json_object_set_new(record, "mode", json_string(cosh_mode_names[result->mode]));
    json_object_set_new(record, "bottleneck", json_string(cosh_unit_names[result->bottleneck]));
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        if (cosh_engine_gives(result->engine, figure))
            json_object_set_new(record, cosh_figures[figure].name, cosh_json_number(result->figures[figure]));
    if (result->engine == COSH_ENGINE_MODEL)
        json_object_set_new(record, "extrapolated", json_boolean(result->extrapolated));
    if (detailed)
        add_details(record, result);
}

char *cosh_design_as_options(const CoshDesign *design)
{
    GString *options = g_string_new(NULL);
    for (size_t i = 0; i < cosh_design_keys.count; i++) {
        const CoshKey *key = &cosh_design_keys.keys[i];
        g_autofree char *text = cosh_value_format(key, cosh_key_get(key, design));
        if (cosh_key_get(key, design) != key->default_value)
            g_string_append_printf(options, " --set %s=%s", key->name, text);
    }
    return g_string_free(options, FALSE);
}

void cosh_shell_append_word(GString *command, const char *text)
{
    bool plain = *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:")];
    g_autofree char *quoted = plain ? NULL : g_shell_quote(text);
    g_string_append_printf(command, " %s", plain ? text : quoted);
}

void cosh_shell_append_option(GString *command, const char *option, const char *value)
{
    if (!value)
        return;
    cosh_shell_append_word(command, option);
    cosh_shell_append_word(command, value);
}
