#include "explorer/output/print.h"

#include "explorer/output/csv.h"

#include <math.h>
#include <stdio.h>

json_t *cosh_json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

char *cosh_quoted_text(const char *text)
{
    g_autoptr(json_t) string = cosh_json_text(text);
    return json_dumps(string, JSON_ENCODE_ANY);
}

json_t *cosh_json_number(double value)
{
    return value == floor(value) && fabs(value) < 9e18 ? json_integer((json_int_t)value) : json_real(value);
}

static bool is_table(json_t *value)
{
    return json_is_object(value) || json_is_object(json_array_get(value, 0));
}

/* Text for people rounds numbers to five digits; CSV keeps them exact. */
static void append_value(GString *text, json_t *value, bool exact)
{
    if (json_is_string(value))
        g_string_append(text, json_string_value(value));
    else if (json_is_boolean(value))
        g_string_append(text, json_is_true(value) ? "true" : "false");
    else if (json_is_real(value) && !exact && fabs(json_real_value(value)) < 1e5)
        g_string_append_printf(text, "%.5g", json_real_value(value));
    else if (json_is_number(value))
        cosh_csv_append_number(text, exact ? json_number_value(value) : round(json_number_value(value)));
    for (size_t i = 0; i < json_array_size(value); i++) {
        g_string_append(text, i ? " " : "");
        append_value(text, json_array_get(value, i), exact);
    }
}

static char *value_text(json_t *value, bool exact)
{
    GString *text = g_string_new(NULL);
    append_value(text, value, exact);
    return g_string_free(text, FALSE);
}

/* The header row: an object that maps each column's name to itself. */
static json_t *header_of(json_t *rows)
{
    json_t *header = json_object(), *value = NULL;
    const char *name = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_foreach (json_array_get(rows, i), name, value)
            if (!is_table(value) && !json_object_get(header, name))
                json_object_set_new(header, name, json_string(name));
    return header;
}

GString *cosh_rows_to_csv(json_t *rows)
{
    GString *csv = g_string_new(NULL);
    g_autoptr(json_t) header = header_of(rows);
    for (size_t i = 0; i <= json_array_size(rows); i++) {
        json_t *row = i ? json_array_get(rows, i - 1) : header, *title = NULL;
        const char *name = NULL, *separator = "";
        json_object_foreach (header, name, title) {
            g_autofree char *text = value_text(json_object_get(row, name), true);
            g_string_append(csv, separator);
            cosh_csv_append_text(csv, text);
            separator = ",";
        }
        g_string_append_c(csv, '\n');
    }
    return csv;
}

/* Adds one column to every line: numbers to the right, text to the left. */
static void append_column(GPtrArray *lines, json_t *rows, const char *name)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, g_strdup(name));
    long width = g_utf8_strlen(name, -1);
    bool numeric = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *value = json_object_get(json_array_get(rows, i), name);
        g_ptr_array_add(cells, value_text(value, false));
        width = MAX(width, g_utf8_strlen(cells->pdata[i + 1], -1));
        numeric |= json_is_number(value);
    }
    for (guint i = 0; i < cells->len; i++) {
        int gap = (int)(width - g_utf8_strlen(cells->pdata[i], -1));
        g_string_append_printf(lines->pdata[i], "%*s%s%*s  ", numeric ? gap : 0, "", (char *)cells->pdata[i],
                               numeric ? 0 : gap, "");
    }
}

static void print_table(json_t *rows)
{
    g_autoptr(json_t) header = header_of(rows);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t i = 0; i <= json_array_size(rows); i++)
        g_ptr_array_add(lines, g_string_new(NULL));
    const char *name = NULL;
    json_t *title = NULL;
    json_object_foreach (header, name, title)
        append_column(lines, rows, name);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line = g_string_free(lines->pdata[i], FALSE);
        puts(g_strchomp(line));
    }
}

/* An object of objects as rows, whose first column is headed `title` and holds their keys. */
static json_t *rows_of(json_t *object, const char *title)
{
    json_t *rows = json_array(), *value = NULL;
    const char *name = NULL;
    json_object_foreach (object, name, value) {
        json_t *row = json_pack("{ss}", title, name);
        json_object_update(row, value);
        json_array_append_new(rows, row);
    }
    return rows;
}

static void print_fields(json_t *record, int indent)
{
    const char *name = NULL;
    json_t *value = NULL;
    int width = 0;
    json_object_foreach (record, name, value)
        width = is_table(value) ? width : MAX(width, (int)strlen(name));
    json_object_foreach (record, name, value) {
        g_autofree char *text = value_text(value, false);
        if (!is_table(value) && *text)
            printf("%*s%-*s  %s\n", indent, "", width, name, text);
    }
    json_object_foreach (record, name, value) {
        if (!is_table(value))
            continue;
        putchar('\n');
        if (json_is_array(value)) {
            print_table(value);
        } else if (json_is_object(json_object_iter_value(json_object_iter(value)))) {
            g_autoptr(json_t) rows = rows_of(value, name);
            print_table(rows);
        } else {
            printf("%*s%s\n", indent, "", name);
            print_fields(value, indent + 2);
        }
    }
}

static void print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_INDENT(2));
    putchar('\n');
}

void cosh_print_rows(json_t *rows, CoshFormat format)
{
    if (format == COSH_FORMAT_JSON) {
        print_json(rows);
    } else if (format == COSH_FORMAT_TEXT) {
        print_table(rows);
    } else {
        g_autoptr(GString) csv = cosh_rows_to_csv(rows);
        fputs(csv->str, stdout);
    }
}

void cosh_print_record(json_t *record, CoshFormat format)
{
    if (format == COSH_FORMAT_JSON) {
        print_json(record);
    } else if (format == COSH_FORMAT_TEXT) {
        print_fields(record, 0);
    } else {
        g_autoptr(json_t) rows = json_pack("[O]", record);
        cosh_print_rows(rows, format);
    }
}
