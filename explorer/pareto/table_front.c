#include "explorer/pareto/table_front.h"

#include "explorer/output/csv.h"
#include "explorer/output/print.h"
#include "explorer/pareto/front.h"
#include "workloads/text/table.h"
#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

typedef struct {
    CoshTable *table;
    size_t columns[COSH_MAX_OBJECTIVES], count, minimized_count; /* the minimised ones come first */
    int feasible_column;
} Source;

typedef struct {
    double line;  /* a double, so that rows can be sorted by it as by an objective */
    char *fields; /* one after another, each with its NUL */
} Row;

static void discard_row(void *row)
{
    g_free(((Row *)row)->fields);
}

static void add_names(GPtrArray *names, char **lists)
{
    for (; lists && *lists; lists++) {
        g_auto(GStrv) parts = g_strsplit(*lists, ",", -1);
        for (char **part = parts; *part; part++)
            if (*g_strstrip(*part))
                g_ptr_array_add(names, g_strdup(*part));
    }
}

static bool find_columns(Source *source, const char *path, const char *const *names, GError **error)
{
    const CoshRow *header = cosh_table_header(source->table);
    for (size_t i = 0; i < source->count; i++) {
        int column = cosh_table_column(source->table, names[i]);
        if (column < 0) {
            g_autofree const char **known = g_new0(const char *, header->count + 1);
            memcpy(known, header->fields, header->count * sizeof *known);
            cosh_refuse_unknown(error, "column", names[i], known);
            g_prefix_error(error, "%s:%" G_GUINT64_FORMAT ": ", path, header->line);
            return false;
        }
        source->columns[i] = (size_t)column;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (source->columns[earlier] == source->columns[i])
                return cosh_refuse(error, "%s is an objective twice; name it once", names[i]);
    }
    source->feasible_column = cosh_table_column(source->table, "feasible");
    return true;
}

static bool read_feasible(const Source *source, const CoshRow *row, bool *feasible, GError **error)
{
    static const CoshKey key = {"feasible", COSH_KIND_BOOL, .max = 1};
    const char *text = source->feasible_column < 0 ? "" : row->fields[source->feasible_column];
    double value = 1;
    if (*text && strcmp(text, "true") != 0 && !cosh_value_parse(&key, text, &value, error))
        return cosh_table_locate(source->table, error);
    *feasible = value != 0;
    return true;
}

/* The output has commas between its fields, so decimal commas become points. */
static char *copy_fields(const Source *source, const CoshRow *row, GString *scratch, GError **error)
{
    bool has_commas = cosh_table_separator(source->table) == ',';
    g_string_truncate(scratch, 0);
    for (size_t i = 0; i < row->count; i++) {
        const char *plain = has_commas ? NULL : cosh_table_plain(source->table, i, NULL);
        const char *field = plain ? plain : row->fields[i];
        g_string_append_len(scratch, field, (gssize)strlen(field) + 1);
    }
    char *fields = cosh_try_resize(NULL, scratch->len, 1, error);
    return fields ? memcpy(fields, scratch->str, scratch->len) : NULL;
}

static bool offer_row(const Source *source, const CoshRow *row, CoshFront *front, GString *scratch, GError **error)
{
    bool feasible = true;
    if (!read_feasible(source, row, &feasible, error))
        return false;
    if (!feasible)
        return true;
    double objectives[COSH_MAX_OBJECTIVES];
    for (size_t i = 0; i < source->count; i++) {
        if (!cosh_table_number(source->table, source->columns[i], &objectives[i], error))
            return false;
        objectives[i] = i < source->minimized_count ? objectives[i] : -objectives[i];
    }
    Row *kept = cosh_front_offer(front, objectives);
    if (kept)
        *kept = (Row){(double)row->line, copy_fields(source, row, scratch, error)};
    return !kept || kept->fields;
}

static bool read_front(const Source *source, CoshFront *front, GError **error)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    GError *failure = NULL;
    for (const CoshRow *row = NULL; !failure && (row = cosh_table_next(source->table, &failure));)
        offer_row(source, row, front, scratch, &failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure && cosh_front_settle(front, error);
}

static const char *fields_of(CoshRows front, CoshRowRef ref)
{
    return ((const Row *)cosh_front_payload(front, cosh_row_number(ref)))->fields;
}

static void append_field(GString *line, const char *field, bool last)
{
    cosh_csv_append_text(line, field);
    g_string_append_c(line, last ? '\n' : ',');
}

static void print_csv(const CoshRow *header, CoshRows front, const CoshRowRef *order)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < header->count; i++)
        append_field(line, header->fields[i], i + 1 == header->count);
    fputs(line->str, stdout);
    for (size_t row = 0; row < front.count; row++) {
        const char *field = fields_of(front, order[row]);
        g_string_truncate(line, 0);
        for (size_t i = 0; i < header->count; i++, field += strlen(field) + 1)
            append_field(line, field, i + 1 == header->count);
        fputs(line->str, stdout);
    }
}

static json_t *typed_field(const char *text)
{
    double number = 0;
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return json_boolean(*text == 't');
    bool is_label = (text[0] == '0' && g_ascii_isdigit(text[1])) || strspn(text, G_CSET_DIGITS) > 15; /* as is 007 */
    return !is_label && cosh_parse_number(text, &number) ? cosh_json_number(number) : cosh_json_text(text);
}

static void print_records(const CoshRow *header, CoshRows front, const CoshRowRef *order, CoshFormat format)
{
    g_autoptr(json_t) records = json_array();
    for (size_t row = 0; row < front.count; row++) {
        json_t *record = json_object();
        const char *field = fields_of(front, order[row]);
        for (size_t i = 0; i < header->count; i++, field += strlen(field) + 1)
            json_object_set_new(record, header->fields[i], typed_field(field));
        json_array_append_new(records, record);
    }
    cosh_print_rows(records, format);
}

static bool print_front(const CoshRow *header, CoshRows front, CoshFormat format, GError **error)
{
    g_autofree CoshRowRef *order = cosh_row_refs_new(front.count, error);
    if (!order)
        return false;
    cosh_rows_sort(cosh_rows_column(front, front.dimensions), order, order + front.count, front.count);
    if (format == COSH_FORMAT_CSV)
        print_csv(header, front, order);
    else
        print_records(header, front, order, format);
    return true;
}

bool cosh_print_table_front(const char *path, char **minimize, char **maximize, CoshFormat format, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    add_names(names, minimize);
    Source source = {.minimized_count = names->len};
    add_names(names, maximize);
    source.count = names->len;
    if (source.count == 0 || source.count > COSH_MAX_OBJECTIVES)
        return cosh_refuse(error,
                           "pareto needs from 1 to %d objectives; name their columns with --minimize a,b or "
                           "--maximize c",
                           COSH_MAX_OBJECTIVES);
    g_ptr_array_add(names, NULL);
    g_autoptr(CoshTable) table = source.table = cosh_table_open(path, (const char *const *)names->pdata, error);
    g_autoptr(CoshFront) front = cosh_front_new((CoshFrontKind){source.count, sizeof(Row), .discard = discard_row});
    return table && find_columns(&source, path, (const char *const *)names->pdata, error) &&
           read_front(&source, front, error) &&
           print_front(cosh_table_header(table), cosh_front_rows(front), format, error);
}
