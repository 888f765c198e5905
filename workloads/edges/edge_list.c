#include "workloads/edges/edge_list.h"

#include "workloads/edges/reader.h"
#include "workloads/text/names.h"

void cosh_reading_clear(CoshReading *reading)
{
    g_free(reading->snapshot_rule);
    g_free(reading->columns);
    g_free(reading->time_first);
    g_free(reading->time_last);
    g_strfreev(reading->relation_names);
}

static bool check_rows(const CoshReader *reader, GError **error)
{
    bool dates = reader->timeline.source == COSH_TIMES_DATES;
    if (reader->rows_read == 0)
        return cosh_refuse(error, "there is a header but no edges; add rows such as \"alice,bob,2024-01-31\"");
    if (reader->timeline.source == COSH_TIMES_FILES && reader->options->time_format)
        return cosh_refuse(error,
                           "time_format is set, but no column is a time; name one in columns, or remove the key");
    if (!cosh_timeline_check_units(&reader->timeline, reader->seen, error))
        return false;
    CoshInterval range = cosh_timeline_range(&reader->timeline);
    if (cosh_instant_before(range.end, range.start))
        return cosh_refuse(error, "time_from is after time_to; swap them");
    if (reader->rows.count > 0)
        return true;
    g_autofree char *first = cosh_instant_format(reader->seen.start, dates);
    g_autofree char *last = cosh_instant_format(reader->seen.end, dates);
    return cosh_refuse(error, "time_from and time_to keep no row; the times run from %s to %s", first, last);
}

/* Files stand for times, so an empty one is an empty snapshot. */
static bool note_every_file(CoshReader *reader, size_t file_count, GError **error)
{
    CoshInterval range = cosh_timeline_range(&reader->timeline);
    for (CoshInstant time = {1, 0}; time.whole <= (int64_t)file_count; time.whole++)
        if (!cosh_instant_before(time, range.start) && !cosh_instant_before(range.end, time) &&
            !cosh_timeline_note(&reader->timeline, time, time, error))
            return false;
    return true;
}

static void place_in_time(CoshReader *reader)
{
    const CoshTimeline *timeline = &reader->timeline;
    int64_t lifetime = reader->options->lifetime == COSH_ALL ? timeline->snapshot_count : reader->options->lifetime;
    for (size_t i = 0; i < reader->rows.count; i++) {
        CoshInterval interval = cosh_rows_interval(&reader->rows, i);
        uint32_t first = cosh_timeline_snapshot(timeline, interval.start);
        uint32_t last =
            cosh_instant_equal(interval.start, interval.end) ? first : cosh_timeline_snapshot(timeline, interval.end);
        reader->rows.spans[i].first = (uint16_t)first;
        reader->rows.spans[i].last = (uint16_t)(MIN(last + lifetime, timeline->snapshot_count) - 1);
    }
    cosh_rows_drop_intervals(&reader->rows);
}

/* Of the relations that have an edge, in the graph's order. */
static char **name_relations(const CoshReader *reader, const uint16_t *ranks, const bool *used)
{
    uint32_t count = cosh_relations_count(reader->relations);
    g_autofree uint16_t *order = g_new0(uint16_t, count);
    for (uint32_t number = 0; number < count; number++)
        order[ranks[number]] = (uint16_t)number;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (uint32_t rank = 0; rank < count; rank++) {
        CoshRelation relation = cosh_relations_get(reader->relations, order[rank]);
        if (used[order[rank]])
            g_strv_builder_add_many(names, cosh_labels_name(reader->vertex_types, relation.src_type),
                                    cosh_labels_name(reader->edge_types, relation.edge_type),
                                    cosh_labels_name(reader->vertex_types, relation.dst_type), NULL);
    }
    return g_strv_builder_end(names);
}

/* Renumbers vertices and relations by their names, so that the order of rows leaves no trace, and builds. */
static CoshGraph *build_graph(CoshReader *reader, CoshReading *reading, GError **error)
{
    uint32_t type_count = cosh_labels_count(reader->vertex_types);
    g_autofree uint16_t *type_ranks = cosh_labels_ranks(reader->vertex_types);
    g_autofree uint16_t *edge_type_ranks = cosh_labels_ranks(reader->edge_types);
    g_autofree uint16_t *relation_ranks = cosh_relations_ranks(reader->relations, type_ranks, edge_type_ranks);
    g_autofree uint32_t *first_vertex = g_new(uint32_t, type_count + 1);
    if (!cosh_vertices_renumber(reader->vertices, type_ranks, type_count, first_vertex, &reader->rows, error))
        return NULL;
    g_clear_pointer(&reader->vertices, cosh_vertices_free);

    uint32_t relation_count = cosh_relations_count(reader->relations);
    g_autofree bool *used = g_new0(bool, relation_count);
    for (CoshSpan *span = reader->rows.spans; span < reader->rows.spans + reader->rows.count; span++) {
        used[span->relation] = true;
        span->relation = relation_ranks[span->relation];
    }
    reading->relation_names = name_relations(reader, relation_ranks, used);

    g_autofree CoshRelation *relations = g_new(CoshRelation, relation_count);
    for (uint32_t number = 0; number < relation_count; number++) {
        CoshRelation met = cosh_relations_get(reader->relations, (uint16_t)number);
        relations[relation_ranks[number]] =
            (CoshRelation){type_ranks[met.src_type], edge_type_ranks[met.edge_type], type_ranks[met.dst_type]};
    }
    CoshGraphShape shape = {
        .vertex_type_count = type_count,
        .first_vertex = first_vertex,
        .relation_count = relation_count,
        .relations = relations,
        .snapshot_count = reader->timeline.snapshot_count,
        .window = reader->options->window == COSH_ALL ? COSH_MAX_WINDOW : (uint32_t)reader->options->window,
    };
    return cosh_graph_new(&shape, reader->rows.spans, reader->rows.count, error);
}

static void describe(CoshReader *reader, const char *cut, CoshReading *reading)
{
    GString *rule = g_string_new(cut);
    if (reader->options->lifetime == COSH_ALL)
        g_string_append(rule, ", lifetime all");
    else
        g_string_append_printf(rule, ", lifetime %u", (unsigned)reader->options->lifetime);
    if (reader->undirected)
        g_string_append(rule, ", undirected");
    reading->snapshot_rule = g_string_free(rule, false);
    reading->rows = reader->rows_read;
    reading->columns = g_steal_pointer(&reader->columns);
    if (reader->timeline.source != COSH_TIMES_FILES) {
        reading->time_first = cosh_instant_format(reader->timeline.first, reader->timeline.source == COSH_TIMES_DATES);
        reading->time_last = cosh_instant_format(reader->timeline.last, reader->timeline.source == COSH_TIMES_DATES);
    }
}

static CoshGraph *finish(CoshReader *reader, CoshReading *reading, GError **error)
{
    if (!check_rows(reader, error) ||
        (reader->timeline.source == COSH_TIMES_FILES && !note_every_file(reader, reading->files, error)))
        return NULL;
    g_autofree char *cut = cosh_timeline_cut(&reader->timeline, error);
    if (!cut)
        return NULL;
    describe(reader, cut, reading);
    place_in_time(reader);
    return build_graph(reader, reading, error);
}

CoshGraph *cosh_edge_lists_read(const GPtrArray *files, const CoshEdgeOptions *options, const char *origin,
                                CoshReading *reading, GError **error)
{
    g_autoptr(CoshReader) reader = cosh_reader_new(options, error);
    for (unsigned i = 0; reader && i < files->len; i++)
        if (!cosh_reader_add(reader, files->pdata[i], i + 1, error))
            return NULL;
    if (reader && reader->empty_path && reader->timeline.source != COSH_TIMES_FILES) {
        cosh_refuse(error, "%s: the file is empty; it needs rows such as \"alice,bob,2024-01-31\"", reader->empty_path);
        return NULL;
    }
    reading->files = files->len;
    CoshGraph *graph = reader ? finish(reader, reading, error) : NULL;
    if (!graph)
        g_prefix_error(error, "%s: ", origin);
    return graph;
}
