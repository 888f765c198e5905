#include "workloads/text/table.h"

#include "workloads/text/names.h"
#include "workloads/text/value.h"

#include <inttypes.h>

struct CoshTable {
    CoshLines *lines;
    CoshHead head; /* its lines are given out again before the rest of the file */
    size_t next_in_head;
    CoshLayout layout;
    CoshMarkedRows marked;
    CoshRowSplitter *splitter;
    CoshRow header, row;
    size_t least, width;
    bool more, is_edge_list;
    GString *plain;
};

static inline bool next_line(CoshTable *table, CoshLine *line, GError **error)
{
    if (table->next_in_head == table->head.lines->len)
        return cosh_lines_next(table->lines, line, error);
    *line = g_array_index(table->head.lines, CoshLine, table->next_in_head++);
    return true;
}

/* Splits the row that starts on this line, taking further lines while a quote is open. */
static inline bool split_row(CoshTable *table, CoshLine *line, GError **error)
{
    table->row.line = line->number;
    CoshSplit split = cosh_split(table->splitter, line, table->layout.separator);
    for (size_t bytes = line->length; split == COSH_SPLIT_OPEN_QUOTE && bytes <= COSH_MAX_LINE_BYTES;) {
        GError *failure = NULL;
        if (!next_line(table, line, &failure)) {
            if (!failure)
                break;
            g_propagate_error(error, failure);
            return false;
        }
        split = cosh_split_more(table->splitter, line);
        bytes += line->length + 1;
    }
    if (split != COSH_SPLIT_DONE)
        return cosh_table_refuse(
            table, error, "a quote is not closed at the end of its field; close it, and double any quote inside");
    return table->splitter->count <= COSH_MAX_COLUMNS ||
           cosh_table_refuse(table, error, "the row is past the limit of %u columns; leave out those not needed",
                             COSH_MAX_COLUMNS);
}

static void keep_header(CoshTable *table, const char *const *fields, size_t count)
{
    table->header = (CoshRow){.line = table->row.line, .count = cosh_used_fields(fields, count)};
    char **names = g_new0(char *, table->header.count + 1);
    for (size_t i = 0; i < table->header.count; i++)
        names[i] = g_utf8_make_valid(fields[i], -1);
    table->header.fields = (const char *const *)names;
    table->least = table->width = table->header.count;
}

static bool read_header(CoshTable *table, GError **error)
{
    const GArray *rows = table->head.rows, *comments = table->head.comments;
    table->least = table->width = table->layout.width;
    table->row.line = g_array_index(rows, CoshLine, table->layout.first_line).number;
    while (g_array_index(table->head.lines, CoshLine, table->next_in_head).number < table->row.line)
        table->next_in_head++;
    g_auto(GStrv) names = g_steal_pointer(&table->layout.comment_header);
    if (names) {
        keep_header(table, (const char *const *)names, g_strv_length(names));
        return true;
    }
    if (!table->layout.has_header) {
        /* The comment just above may be the first row. */
        if (comments->len > 0 && table->next_in_head == 0) {
            CoshLine line = g_array_index(comments, CoshLine, comments->len - 1);
            line.text = g_strdup(line.text);
            g_array_prepend_val(table->head.lines, line);
        }
        return true;
    }
    if (table->layout.rows_above_header)
        return cosh_table_refuse(
            table, error,
            "this looks like the header, but rows stand above it; move it to the top, or start each "
            "line of a title with \"# \"");
    CoshLine line = g_array_index(table->head.lines, CoshLine, table->next_in_head++);
    if (!split_row(table, &line, error))
        return false;
    keep_header(table, table->splitter->fields, table->splitter->count);
    return true;
}

CoshTable *cosh_table_open_with(const char *path, const CoshHeaderRule *rule, CoshMarkedRows marked, GError **error)
{
    g_autoptr(CoshTable) table = g_new0(CoshTable, 1);
    table->splitter = cosh_row_splitter_new();
    table->plain = g_string_new(NULL);
    table->marked = marked;
    table->is_edge_list = rule->optional;
    table->row.fields = table->splitter->fields;
    table->lines = cosh_lines_open(path, error);
    if (!table->lines || !cosh_head_read(&table->head, table->lines, marked, error))
        return NULL;
    table->layout = cosh_layout_find(&table->head, rule);
    if (table->head.rows->len > 0 && !read_header(table, error))
        return NULL;
    return g_steal_pointer(&table);
}

static bool is_expected(const char *name, const void *context)
{
    for (const char *const *expected = context; expected && *expected; expected++)
        if (cosh_names_match(name, *expected))
            return true;
    return false;
}

static bool check_repeated_columns(const CoshTable *table, const char *const *expected, GError **error)
{
    for (; expected && *expected; expected++) {
        size_t exact = 0, alike = 0;
        for (size_t i = 0; i < table->header.count; i++) {
            exact += strcmp(table->header.fields[i], *expected) == 0;
            alike += cosh_names_match(table->header.fields[i], *expected);
        }
        if (alike > 1 && exact != 1)
            return cosh_table_refuse(table, error, "two columns are named %s; remove or rename one", *expected);
    }
    return true;
}

CoshTable *cosh_table_open(const char *path, const char *const *expected, GError **error)
{
    CoshHeaderRule rule = {.knows = is_expected, .context = expected};
    g_autoptr(CoshTable) table = cosh_table_open_with(path, &rule, COSH_MARKED_REFUSE, error);
    if (table && table->header.count == 0) {
        cosh_refuse(error, "%s: the file is empty; it needs a header and at least one row",
                    cosh_lines_name(table->lines));
        return NULL;
    }
    return table && check_repeated_columns(table, expected, error) ? g_steal_pointer(&table) : NULL;
}

void cosh_table_free(CoshTable *table)
{
    if (!table)
        return;
    cosh_lines_free(table->lines);
    cosh_head_clear(&table->head);
    cosh_row_splitter_free(table->splitter);
    g_strfreev((char **)table->header.fields);
    g_string_free(table->plain, true);
    g_free(table);
}

const CoshRow *cosh_table_header(const CoshTable *table)
{
    return table->header.fields ? &table->header : NULL;
}

size_t cosh_table_width(const CoshTable *table)
{
    return table->width;
}

char cosh_table_separator(const CoshTable *table)
{
    return table->layout.separator;
}

const char *cosh_table_first_comment(const CoshTable *table)
{
    return table->head.first_comment;
}

void cosh_table_set_width(CoshTable *table, size_t least, size_t width, bool more)
{
    table->least = least;
    table->width = width;
    table->more = more;
}

int cosh_table_column(const CoshTable *table, const char *name)
{
    int alike = -1;
    for (size_t i = table->header.count; i-- > 0;) {
        if (strcmp(table->header.fields[i], name) == 0)
            return (int)i;
        alike = cosh_names_match(table->header.fields[i], name) ? (int)i : alike;
    }
    return alike;
}

/* Whether a line that starts with # or % has the fields of a row, with a number among them. */
static bool could_be_row(CoshTable *table, const CoshLine *line)
{
    CoshRowSplitter *row = table->splitter;
    if (cosh_split(row, line, table->layout.separator) != COSH_SPLIT_DONE || row->count < MAX(table->least, 2) ||
        (cosh_used_fields(row->fields, row->count) > table->width && !table->more))
        return false;
    for (size_t i = 1; i < row->count; i++)
        if (cosh_starts_as_number(row->fields[i]))
            return true;
    return table->width == 2 && table->layout.separator != COSH_BLANKS;
}

/* As in files that were joined end to end. */
static inline bool repeats_header(const CoshTable *table)
{
    if (table->splitter->count < table->header.count)
        return false;
    for (size_t i = 0; i < table->header.count; i++)
        if (*table->row.fields[i] != *table->header.fields[i] ||
            strcmp(table->row.fields[i], table->header.fields[i]) != 0)
            return false;
    return table->header.count > 0;
}

static inline bool fit_width(CoshTable *table, GError **error)
{
    CoshRowSplitter *row = table->splitter;
    bool too_few = row->count < table->least;
    if (too_few ||
        (row->count > table->width && !table->more && cosh_used_fields(row->fields, row->count) > table->width))
        return cosh_refuse(error, "the row has %zu field%s where the table has %zu columns; %s", row->count,
                           row->count == 1 ? "" : "s", table->width,
                           too_few ? "fill in the missing ones, or start a comment with \"# \""
                                   : "put quotes around a field that holds the separator");
    while (row->count < table->width)
        row->fields[row->count++] = "";
    table->row.count = table->width;
    return true;
}

/* The fields of these tables are shown again, and a row of totals would pass for a design. */
static bool check_text(const CoshRow *row, GError **error)
{
    for (size_t i = 0; i < row->count; i++)
        if (!g_str_is_ascii(row->fields[i]) && !g_utf8_validate(row->fields[i], -1, NULL))
            return cosh_refuse(error, "field %zu is not UTF-8 text; save the file as CSV in UTF-8", i + 1);
    if (g_ascii_tolower(*row->fields[0]) == 't' &&
        (cosh_names_match(row->fields[0], "total") || cosh_names_match(row->fields[0], "totals")))
        return cosh_refuse(error, "this looks like a row of totals; remove it, or give it another name");
    return true;
}

const CoshRow *cosh_table_next(CoshTable *table, GError **error)
{
    CoshLine line;
    while (next_line(table, &line, error)) {
        CoshLineKind kind = cosh_line_kind(line.text, table->marked);
        if (kind == COSH_LINE_MARKED && could_be_row(table, &line)) {
            table->row.line = line.number;
            cosh_table_refuse(table, error, "a line that starts with %c may be a comment or a row; %s",
                              *table->row.fields[0],
                              table->is_edge_list ? "set marked_rows to skip or to read"
                                                  : "put a blank after the mark, or quotes around the field");
            return NULL;
        }
        if (kind != COSH_LINE_ROW)
            continue;
        if (!split_row(table, &line, error))
            return NULL;
        if (repeats_header(table))
            continue;
        if (fit_width(table, error) && (table->is_edge_list || check_text(&table->row, error)))
            return &table->row;
        cosh_table_locate(table, error);
        return NULL;
    }
    return NULL;
}

const char *cosh_table_plain(const CoshTable *table, size_t column, GError **error)
{
    const char *field = table->row.fields[column];
    CoshMark comma = cosh_number_mark(field, ',');
    if ((!table->layout.decimal_comma && comma == COSH_MARK_UNCLEAR) ||
        (!table->layout.decimal_point && cosh_number_mark(field, '.') == COSH_MARK_UNCLEAR)) {
        cosh_table_refuse(
            table, error,
            "the mark in %s may set off decimals or thousands; leave out a thousands mark, or add a 0 to a fraction",
            field);
        return NULL;
    }
    return comma == COSH_MARK_NONE ? field : g_strdelimit(g_string_assign(table->plain, field)->str, ",", '.');
}

bool cosh_table_number(const CoshTable *table, size_t column, double *value, GError **error)
{
    const char *text = cosh_table_plain(table, column, error);
    if (!text)
        return false;
    if (cosh_parse_number(text, value))
        return true;
    g_autofree char *excerpt = cosh_excerpt(table->row.fields[column]);
    return cosh_table_refuse(table, error, "%s is \"%s\", which is not a finite number; write one such as 1234.5",
                             table->header.fields[column], excerpt);
}

bool cosh_table_refuse(const CoshTable *table, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(COSH_ERROR, COSH_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return cosh_table_locate(table, error);
}

bool cosh_table_locate(const CoshTable *table, GError **error)
{
    return cosh_table_locate_line(table, table->row.line, error);
}

bool cosh_table_locate_line(const CoshTable *table, uint64_t line, GError **error)
{
    g_prefix_error(error, "%s:%" PRIu64 ": ", cosh_lines_name(table->lines), line);
    return false;
}
