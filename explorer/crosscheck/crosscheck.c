#include "explorer/crosscheck/crosscheck.h"

#include "explorer/accuracy/statistics.h"
#include "explorer/output/record.h"
#include "workloads/text/table.h"
#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

#include <math.h>

#define MAX_SLIPS 2 /* a name within this many edits of a known one was meant to be it */

typedef struct {
    const CoshComponent *component;
    const CoshTechnology *technology;
    const CoshTable *table;
    int inputs[COSH_COMPONENT_MAX_COLUMNS], outputs[COSH_COMPONENT_MAX_COLUMNS]; /* their columns, or -1 */
} Reader;

/* An input that is misspelt must not fall back on its default unnoticed. */
static bool refuse_near_miss(const CoshTable *table, const char *name, const char *const *known, GError **error)
{
    const CoshRow *header = cosh_table_header(table);
    for (size_t column = 0; column < header->count; column++) {
        size_t distance = 0;
        const char *nearest = cosh_nearest_name(header->fields[column], known, &distance);
        if (nearest == name && distance <= MAX_SLIPS)
            return cosh_refuse_unknown(error, "column", header->fields[column], known);
    }
    return true;
}

static bool find_columns(Reader *reader, const char *const *known, GError **error)
{
    const CoshComponent *component = reader->component;
    for (size_t i = 0; component->outputs[i]; i++)
        reader->outputs[i] = cosh_table_column(reader->table, component->outputs[i]);
    for (size_t i = 0; i < component->inputs.count; i++) {
        reader->inputs[i] = cosh_table_column(reader->table, known[i]);
        if (reader->inputs[i] >= 0)
            continue;
        if (i < component->required_count)
            return cosh_refuse(error, "a table for %s needs the column %s; add it", component->name, known[i]);
        if (!refuse_near_miss(reader->table, known[i], known, error))
            return false;
    }
    return true;
}

static bool is_filled(const CoshRow *row, int column)
{
    return column >= 0 && *row->fields[column];
}

static bool is_among(const int *columns, size_t count, size_t column)
{
    for (size_t i = 0; i < count; i++)
        if (columns[i] == (int)column)
            return true;
    return false;
}

static bool read_inputs(const Reader *reader, const CoshRow *row, double *inputs, json_t *record, GError **error)
{
    for (size_t i = 0; i < reader->component->inputs.count; i++) {
        const CoshKey *key = &reader->component->inputs.keys[i];
        inputs[i] = key->default_value;
        if (i < reader->component->required_count || is_filled(row, reader->inputs[i])) {
            const char *text = cosh_table_plain(reader->table, (size_t)reader->inputs[i], error);
            if (!text)
                return false;
            if (!cosh_value_parse(key, text, &inputs[i], error))
                return cosh_table_locate(reader->table, error);
        }
        json_object_set_new(record, key->name, cosh_key_to_json(key, inputs[i]));
    }
    return true;
}

/* Keeps what else the row has, such as a label. */
static void copy_other_fields(const Reader *reader, const CoshRow *row, json_t *record)
{
    const CoshComponent *component = reader->component;
    for (size_t column = 0; column < row->count; column++) {
        if (is_among(reader->inputs, component->inputs.count, column) ||
            is_among(reader->outputs, g_strv_length((char **)component->outputs), column))
            continue;
        g_autofree char *name = g_utf8_make_valid(cosh_table_header(reader->table)->fields[column], -1);
        json_object_set_new(record, name, cosh_json_text(row->fields[column]));
    }
}

static json_t *number_or_null(double value)
{
    return isfinite(value) ? cosh_json_number(value) : json_null();
}

/* A rate is a share already, and may be next to 0, so its error is a difference. */
static double output_error(const char *name, double model, double reference)
{
    return g_str_has_suffix(name, "_rate") ? model - reference : model / reference - 1;
}

static bool add_output(const Reader *reader, const CoshRow *row, size_t output, double model, json_t *record,
                       GError **error)
{
    const char *name = reader->component->outputs[output];
    g_autofree char *model_name = g_strconcat("model_", name, NULL), *error_name = g_strconcat(name, "_error", NULL);
    int column = reader->outputs[output];
    double reference = NAN;
    if (is_filled(row, column) && !cosh_table_number(reader->table, (size_t)column, &reference, error))
        return false;
    if (column >= 0)
        json_object_set_new(record, name, number_or_null(reference));
    json_object_set_new(record, model_name, number_or_null(model));
    if (column >= 0)
        json_object_set_new(record, error_name, number_or_null(output_error(name, model, reference)));
    return true;
}

static bool run_row(const Reader *reader, const CoshRow *row, json_t *record, GError **error)
{
    double inputs[COSH_COMPONENT_MAX_COLUMNS], outputs[COSH_COMPONENT_MAX_COLUMNS];
    if (!read_inputs(reader, row, inputs, record, error))
        return false;
    if (!reader->component->run(reader->technology, inputs, outputs, error))
        return cosh_table_locate(reader->table, error);
    copy_other_fields(reader, row, record);
    for (size_t i = 0; reader->component->outputs[i]; i++)
        if (!add_output(reader, row, i, outputs[i], record, error))
            return false;
    return true;
}

json_t *cosh_crosscheck_rows(const CoshComponent *component, const CoshTechnology *technology, const char *path,
                             GError **error)
{
    const char *known[2 * COSH_COMPONENT_MAX_COLUMNS + 1] = {NULL};
    for (size_t i = 0; i < component->inputs.count; i++)
        known[i] = component->inputs.keys[i].name;
    for (size_t i = 0; component->outputs[i]; i++)
        known[component->inputs.count + i] = component->outputs[i];
    g_autoptr(CoshTable) table = cosh_table_open(path, known, error);
    Reader reader = {.component = component, .technology = technology, .table = table};
    if (!table)
        return NULL;
    if (!find_columns(&reader, known, error)) {
        g_prefix_error(error, "%s:%" G_GUINT64_FORMAT ": ", path, cosh_table_header(table)->line);
        return NULL;
    }

    g_autoptr(json_t) rows = json_array();
    GError *failure = NULL;
    for (const CoshRow *row; (row = cosh_table_next(table, &failure));) {
        json_t *record = json_object();
        json_array_append_new(rows, record);
        if (!run_row(&reader, row, record, error))
            return NULL;
    }
    if (failure)
        g_propagate_error(error, failure);
    else if (!json_array_size(rows))
        cosh_refuse(error, "%s: there is no row below the header; add one", path);
    else
        return g_steal_pointer(&rows);
    return NULL;
}

json_t *cosh_crosscheck_summary(const CoshComponent *component, json_t *rows)
{
    json_t *summary = json_array();
    for (const char *const *name = component->outputs; *name; name++) {
        g_autofree char *error_name = g_strconcat(*name, "_error", NULL);
        g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *error = json_object_get(json_array_get(rows, i), error_name);
            if (json_is_number(error))
                g_array_append_vals(errors, &(double){json_number_value(error)}, 1);
        }
        if (!errors->len)
            continue;
        CoshErrorSummary spread = cosh_summarize_errors(&g_array_index(errors, double, 0), errors->len);
        json_array_append_new(summary,
                              json_pack("{ss sI so so so so}", "error of", *name, "rows", (json_int_t)errors->len,
                                        "mean %", cosh_percent(spread.mean), "median %", cosh_percent(spread.median),
                                        "p90 %", cosh_percent(spread.p90), "worst %", cosh_percent(spread.worst)));
    }
    return summary;
}
