#include "workloads/edges/reader.h"

#include "workloads/edges/columns.h"
#include "workloads/text/names.h"

enum { BATCH_ROWS = COSH_VERTEX_BATCH / 2 };

/* A row whose vertices wait for their numbers. */
typedef struct {
    uint64_t line;
    CoshInterval interval;
    uint16_t relation, reverse_relation;
} Pending;

/* A type that is a column of the file, or the same for all its rows. */
typedef struct {
    CoshLabels *labels;
    int column;
    const char *key, *fixed; /* fixed is NULL when no key or header gives one */
} TypeSource;

typedef struct {
    CoshReader *reader;
    CoshTable *table;
    CoshColumns columns;
    int64_t number;
    bool undirected;
    TypeSource src_type, edge_type, dst_type;
    bool has_type_columns, has_relation;
    CoshRelation relation; /* of the latest row */
    uint16_t relation_number, reverse_number;
    Pending pending[BATCH_ROWS];
    size_t pending_count;
    /* While every time so far may be YYYYMMDD, `times` is unknown, and the file's rows are unsettled. */
    CoshTimeSource times;
    CoshInterval range, seen;
    GString *joined;
} FileReader;

static const CoshInterval nothing_seen = {{INT64_MAX, 0}, {INT64_MIN, 0}};

CoshReader *cosh_reader_new(const CoshEdgeOptions *options, GError **error)
{
    g_autoptr(CoshReader) reader = g_new0(CoshReader, 1);
    reader->options = options;
    reader->vertex_types = cosh_labels_new("vertex types", options->near_names);
    reader->edge_types = cosh_labels_new("edge types", options->near_names);
    reader->relations = cosh_relations_new();
    reader->vertices = cosh_vertices_new(options->near_names);
    reader->seen = nothing_seen;
    return cosh_timeline_init(&reader->timeline, options, error) ? g_steal_pointer(&reader) : NULL;
}

void cosh_reader_free(CoshReader *reader)
{
    cosh_labels_free(reader->vertex_types);
    cosh_labels_free(reader->edge_types);
    cosh_relations_free(reader->relations);
    cosh_vertices_free(reader->vertices);
    cosh_rows_clear(&reader->rows);
    cosh_timeline_clear(&reader->timeline);
    g_free(reader->columns);
    g_free(reader);
}

static inline void widen(CoshInterval *seen, CoshInstant time)
{
    if (cosh_instant_before(time, seen->start))
        seen->start = time;
    if (cosh_instant_before(seen->end, time))
        seen->end = time;
}

/* Cuts an interval down to the range, and says whether anything is left. */
static inline bool clip(CoshInterval *interval, CoshInterval range)
{
    if (cosh_instant_before(interval->end, range.start) || cosh_instant_before(range.end, interval->start))
        return false;
    if (cosh_instant_before(interval->start, range.start))
        interval->start = range.start;
    if (cosh_instant_before(range.end, interval->end) && !cosh_instant_equal(interval->end, COSH_FOREVER))
        interval->end = range.end;
    return true;
}

static bool store_pending(FileReader *file, GError **error)
{
    CoshRows *rows = &file->reader->rows;
    uint32_t vertex[COSH_VERTEX_BATCH];
    size_t count = file->pending_count;
    file->pending_count = 0;
    size_t resolved = cosh_vertices_resolve(file->reader->vertices, vertex, error) / 2;
    if (resolved < count)
        return cosh_table_locate_line(file->table, file->pending[resolved].line, error);
    for (size_t i = 0; i < count; i++) {
        const Pending *row = &file->pending[i];
        CoshSpan span = {.src = vertex[2 * i], .dst = vertex[2 * i + 1], .relation = row->relation};
        CoshSpan reverse = {.src = span.dst, .dst = span.src, .relation = row->reverse_relation};
        if (!cosh_rows_append(rows, span, row->interval, error) ||
            (file->undirected && !cosh_rows_append(rows, reverse, row->interval, error)))
            return cosh_table_locate_line(file->table, row->line, error);
    }
    return true;
}

static CoshInterval expand_dates(CoshInterval interval)
{
    CoshInstant start = cosh_instant_expand(interval.start);
    if (cosh_instant_equal(interval.end, interval.start))
        return (CoshInterval){start, start};
    bool is_open = cosh_instant_equal(interval.end, COSH_FOREVER);
    return (CoshInterval){start, is_open ? interval.end : cosh_instant_expand(interval.end)};
}

/* Now that it is known what the file's times are, converts and filters the rows that waited for it. */
static bool settle(FileReader *file, CoshTimeSource times, GError **error)
{
    static const char *const described[] = {"", "no times", "times that are numbers", "dates"};
    CoshReader *reader = file->reader;
    if (reader->timeline.source != COSH_TIMES_UNKNOWN && reader->timeline.source != times)
        return cosh_table_refuse(file->table, error,
                                 "this file has %s and an earlier one has %s; write times in one way in all files",
                                 described[times], described[reader->timeline.source]);
    if (!store_pending(file, error))
        return false;
    bool dates = times == COSH_TIMES_DATES;
    reader->timeline.source = file->times = times;
    file->range = cosh_timeline_range(&reader->timeline);
    if (dates && !cosh_instant_before(file->seen.end, file->seen.start))
        file->seen = expand_dates(file->seen);
    CoshRows *rows = &reader->rows;
    size_t end = rows->count;
    rows->count = rows->first_of_file;
    for (size_t i = rows->first_of_file; i < end; i++) {
        CoshInterval interval = dates ? expand_dates(cosh_rows_interval(rows, i)) : cosh_rows_interval(rows, i);
        if (clip(&interval, file->range) &&
            !(cosh_timeline_note(&reader->timeline, interval.start, interval.end, error) &&
              cosh_rows_append(rows, rows->spans[i], interval, error)))
            return cosh_table_locate(file->table, error);
    }
    return true;
}

static bool refuse_mixed_times(const FileReader *file, const char *text, GError **error)
{
    g_autofree char *shown = cosh_excerpt(text);
    return cosh_table_refuse(file->table, error,
                             "the time \"%s\" is a %s, unlike those above it; write all times in one way", shown,
                             file->times == COSH_TIMES_DATES ? "number" : "date");
}

static bool refuse_time(const FileReader *file, const char *text, GError **error)
{
    cosh_time_refuse(text, file->reader->options->time_format, error);
    if (file->columns.of[COSH_COLUMN_CLOCK] != COSH_UNSET)
        g_prefix_error(error, "with a date column and a time column read as one (columns can say otherwise), ");
    return cosh_table_locate(file->table, error);
}

static inline bool read_time(FileReader *file, const char *text, int column, CoshInstant *instant, GError **error)
{
    const char *format = file->reader->options->time_format;
    CoshTime time;
    bool parsed = cosh_time_parse(text, format, &time);
    if (!parsed && file->columns.of[COSH_COLUMN_CLOCK] != COSH_UNSET)
        return refuse_time(file, text, error);
    /* A decimal comma, or a point that may be a thousands mark. */
    if (!parsed || (time.instant.ticks && time.instant.whole < 1000)) {
        const char *plain = cosh_table_plain(file->table, (size_t)column, error);
        if (!plain)
            return false;
        if (!parsed && !cosh_time_parse(plain, format, &time))
            return refuse_time(file, text, error);
    }
    CoshTimeSource times = cosh_time_is_date(time) ? COSH_TIMES_DATES : COSH_TIMES_NUMBERS;
    if (file->times == COSH_TIMES_UNKNOWN && time.form != COSH_TIME_COMPACT) {
        if (times == COSH_TIMES_DATES && !cosh_instant_before(file->seen.end, file->seen.start))
            return refuse_mixed_times(file, text, error);
        if (!settle(file, times, error))
            return false;
    }
    if (file->times != COSH_TIMES_UNKNOWN && file->times != times)
        return refuse_mixed_times(file, text, error);
    widen(&file->seen, time.instant);
    *instant = time.instant;
    return true;
}

/* As databases, pandas, R and the YAGO and Wikidata sets write an end that has not come. */
static bool is_open_end(const char *text)
{
    static const char *const words[] = {"",    "null", "none",     "na",  "n/a",     "nan",
                                        "nat", "inf",  "infinity", "\\N", "########"};
    if (*text == '9' &&
        (g_str_has_prefix(text, "9999-12-31") || g_str_has_prefix(text, "9999/12/31") || strcmp(text, "99991231") == 0))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(words) && !g_ascii_isdigit(*text); i++)
        if (cosh_names_match(text, words[i]))
            return true;
    return false;
}

static inline bool read_interval(FileReader *file, const char *const *fields, CoshInterval *interval, GError **error)
{
    const int *column = file->columns.of;
    if (column[COSH_COLUMN_TIME] != COSH_UNSET) {
        const char *text = fields[column[COSH_COLUMN_TIME]];
        if (column[COSH_COLUMN_CLOCK] != COSH_UNSET) {
            g_string_append_c(g_string_assign(file->joined, text), ' ');
            text = g_string_append(file->joined, fields[column[COSH_COLUMN_CLOCK]])->str;
        }
        if (!read_time(file, text, column[COSH_COLUMN_TIME], &interval->start, error))
            return false;
        interval->end = interval->start;
        return true;
    }
    if (column[COSH_COLUMN_START] == COSH_UNSET) {
        interval->start = interval->end = (CoshInstant){file->number, 0};
        widen(&file->seen, interval->start);
        return file->times != COSH_TIMES_UNKNOWN || settle(file, COSH_TIMES_FILES, error);
    }
    const char *end = column[COSH_COLUMN_END] == COSH_UNSET ? "" : fields[column[COSH_COLUMN_END]];
    interval->end = COSH_FOREVER;
    if (!read_time(file, fields[column[COSH_COLUMN_START]], column[COSH_COLUMN_START], &interval->start, error) ||
        (!is_open_end(end) && !read_time(file, end, column[COSH_COLUMN_END], &interval->end, error)))
        return false;
    return !cosh_instant_before(interval->end, interval->start) ||
           cosh_table_refuse(file->table, error,
                             "the edge ends before it starts; correct the row, or the order in columns");
}

static inline bool read_type(const TypeSource *source, const char *const *fields, uint16_t *type, GError **error)
{
    const char *name = source->column == COSH_UNSET ? "" : fields[source->column];
    if (!*name && !source->fixed && source->column != COSH_UNSET)
        return cosh_refuse(error, "%s is empty; fill it in, or set the key %s to the type of such rows", source->key,
                           source->key);
    return cosh_labels_number(source->labels, *name || !source->fixed ? name : source->fixed, type, error);
}

static inline bool read_relation(FileReader *file, const char *const *fields, GError **error)
{
    const TypeSource *sources[] = {&file->src_type, &file->edge_type, &file->dst_type};
    CoshRelation *relation = &file->relation;
    uint16_t *types[] = {&relation->src_type, &relation->edge_type, &relation->dst_type};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if ((!file->has_relation || sources[i]->column != COSH_UNSET) &&
            !read_type(sources[i], fields, types[i], error))
            return false;
    file->has_relation = true;
    CoshRelation reverse = {relation->dst_type, relation->edge_type, relation->src_type};
    CoshRelations *relations = file->reader->relations;
    return cosh_relations_number(relations, *relation, &file->relation_number, error) &&
           (!file->undirected || cosh_relations_number(relations, reverse, &file->reverse_number, error));
}

static inline bool read_row(FileReader *file, const CoshRow *row, GError **error)
{
    const char *src = row->fields[file->columns.of[COSH_COLUMN_SRC]];
    const char *dst = row->fields[file->columns.of[COSH_COLUMN_DST]];
    if (!*src || !*dst)
        return cosh_table_refuse(file->table, error, "the %s vertex is empty; fill it in or remove the row",
                                 *src ? "dst" : "src");
    CoshInterval interval = {0};
    if (!read_interval(file, row->fields, &interval, error))
        return false;
    file->reader->rows_read++;
    bool settled = file->times != COSH_TIMES_UNKNOWN;
    if (settled && !clip(&interval, file->range))
        return true;
    if ((settled && !cosh_timeline_note(&file->reader->timeline, interval.start, interval.end, error)) ||
        ((!file->has_relation || file->has_type_columns) && !read_relation(file, row->fields, error)) ||
        !cosh_vertices_push(file->reader->vertices, file->relation.src_type, src, error) ||
        !cosh_vertices_push(file->reader->vertices, file->relation.dst_type, dst, error))
        return cosh_table_locate(file->table, error);
    file->pending[file->pending_count++] = (Pending){row->line, interval, file->relation_number, file->reverse_number};
    return file->pending_count < BATCH_ROWS || store_pending(file, error);
}

static bool read_rows(FileReader *file, GError **error)
{
    GError *failure = NULL;
    for (const CoshRow *row = NULL; (row = cosh_table_next(file->table, &failure));)
        if (!read_row(file, row, error))
            return false;
    if (failure) {
        g_propagate_error(error, failure);
        return false;
    }
    if (cosh_instant_before(file->seen.end, file->seen.start))
        return true;
    if (file->times == COSH_TIMES_UNKNOWN && !settle(file, COSH_TIMES_DATES, error))
        return false;
    widen(&file->reader->seen, file->seen.start);
    widen(&file->reader->seen, file->seen.end);
    return store_pending(file, error);
}

static const char *first_of(const char *entry, const char *workload, const char *implied)
{
    return entry ? entry : workload ? workload : implied;
}

bool cosh_reader_add(CoshReader *reader, const CoshEdgeFile *entry, int64_t file_number, GError **error)
{
    const CoshEdgeOptions *options = reader->options;
    const CoshEdgeFile *common = &options->common;
    g_autoptr(CoshTable) table = cosh_table_open_with(entry->path, &cosh_edge_header_rule, options->marked_rows, error);
    if (!table)
        return false;
    if (cosh_table_width(table) == 0) {
        reader->empty_path = entry->path;
        return true;
    }
    CoshColumns columns;
    if (!cosh_columns_find(table, first_of(entry->columns, common->columns, NULL), &columns, error))
        return false;
    if (!reader->columns)
        reader->columns = cosh_columns_format(&columns, cosh_table_width(table));
    const int *of = columns.of;
    g_autoptr(GString) joined = g_string_new(NULL);
    FileReader file = {
        .reader = reader,
        .table = table,
        .columns = columns,
        .number = file_number,
        .undirected = options->undirected_is_set ? options->undirected : columns.undirected,
        .src_type = {reader->vertex_types, of[COSH_COLUMN_SRC_TYPE], "src_type",
                     first_of(entry->src_type, common->src_type, columns.src_type)},
        .edge_type = {reader->edge_types, of[COSH_COLUMN_EDGE_TYPE], "edge_type",
                      first_of(entry->edge_type, common->edge_type, NULL)},
        .dst_type = {reader->vertex_types, of[COSH_COLUMN_DST_TYPE], "dst_type",
                     first_of(entry->dst_type, common->dst_type, columns.dst_type)},
        .has_type_columns =
            MAX(of[COSH_COLUMN_EDGE_TYPE], MAX(of[COSH_COLUMN_SRC_TYPE], of[COSH_COLUMN_DST_TYPE])) >= 0,
        .seen = nothing_seen,
        .joined = joined,
    };
    reader->rows.first_of_file = reader->rows.count;
    reader->undirected |= file.undirected;
    return read_rows(&file, error);
}
