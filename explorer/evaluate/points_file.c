#include "explorer/evaluate/points_file.h"

#include "explorer/evaluate/outcome.h"
#include "workloads/graph_cache.h"
#include "workloads/text/names.h"
#include "workloads/text/table.h"
#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

enum { BATCH_ROWS = 8192, BATCH_WORKLOADS = 64 };

typedef struct {
    size_t index;
    const CoshKey *key;
    char last_text[24]; /* neighbouring rows mostly repeat a value, which is then not parsed again */
    double last_value;
} Column;

struct CoshPointsFile {
    const char *path; /* interned */
    const CoshSetup *setup;
    CoshEngine engine;
    CoshTable *table;
    bool written_by_cosh;
    GArray *design_columns, *workload_columns; /* of Column */
    GArray *remark_columns;                    /* of size_t */
    const char **key_names;
    const char *label_name;
    size_t label_index;
    CoshGraphCache *graphs;
    uint64_t workloads_built;
    GString *identity; /* of the current row's workload */
};

static const char *const label_names[] = {"name",  "label",   "id",     "design", "point", "index", "note",
                                          "notes", "comment", "config", "case",   "run",   NULL};

/* Whether cosh itself writes such a column beside the keys, in a sweep's files or for --points. */
static bool is_output_column(const char *name)
{
    static const char *const names[] = {
        "workload",     "snapshot_rule", "engine",      "feasible", "reason",      "mode", "bottleneck",
        "extrapolated", "ties",          "tied_ranges", "role",     "recommended", NULL,
    };
    const char *dot = strrchr(name, '.'), *field = dot ? dot + 1 : name; /* of WORKLOAD.FIELD */
    for (size_t i = 0; i < COSH_FIGURE_COUNT; i++)
        if (strcmp(field, cosh_figures[i].name) == 0)
            return true;
    return g_strv_contains(names, field) || g_str_has_prefix(name, "check.") || g_str_has_prefix(name, "model_") ||
           g_str_has_prefix(name, "sim_") || g_str_has_suffix(name, "_error");
}

static char *column_name(const char *title)
{
    return g_strdelimit(g_ascii_strdown(title, -1), " -", '_');
}

/* pandas heads its index "Unnamed: 0". */
static bool is_label(const char *name)
{
    return g_strv_contains(label_names, name) || g_str_has_prefix(name, "unnamed:");
}

static bool add_column(CoshPointsFile *file, size_t index, const char *title, GError **error)
{
    g_autofree char *name = column_name(title);
    if (g_strv_contains(label_names, name) && !file->label_name) {
        file->label_name = g_intern_string(name);
        file->label_index = index;
    }
    if (!*name || is_label(name) || is_output_column(name))
        return true;
    if (g_str_equal(name, "technology") || g_str_equal(name, "calibration"))
        return cosh_refuse(error, "%s cannot change from row to row; remove the column, and give --%s", name, name);
    Column column = {.index = index, .key = cosh_find_key(name, NULL)};
    if (!column.key) {
        g_array_append_val(file->remark_columns, index);
        return true;
    }
    GArray *columns = cosh_is_design_key(column.key) ? file->design_columns : file->workload_columns;
    for (guint i = 0; i < columns->len; i++)
        if (g_array_index(columns, Column, i).key == column.key)
            return cosh_refuse(error, "%s heads two columns; keep one", name);
    g_array_append_val(columns, column);
    return true;
}

static bool read_header(CoshPointsFile *file, GError **error)
{
    const CoshRow *header = cosh_table_header(file->table);
    file->written_by_cosh =
        cosh_table_column(file->table, "feasible") >= 0 || cosh_table_column(file->table, "sim_cycles") >= 0;
    for (size_t i = 0; i < header->count; i++)
        if (!add_column(file, i, header->fields[i], error))
            return false;
    if (!cosh_check_remarks(file->table, header, file->remark_columns, file->key_names, error))
        return false;
    return file->design_columns->len || file->workload_columns->len ||
           cosh_refuse(error, "no column is a key; head the columns with names from cosh params");
}

CoshPointsFile *cosh_points_open(const char *path, const CoshSetup *setup, CoshEngine engine, GError **error)
{
    g_autoptr(CoshPointsFile) file = g_new(CoshPointsFile, 1);
    const char **names = cosh_key_names();
    *file = (CoshPointsFile){
        .path = g_intern_string(path),
        .setup = setup,
        .engine = engine,
        .table = cosh_table_open(path, names, error),
        .design_columns = g_array_new(FALSE, FALSE, sizeof(Column)),
        .workload_columns = g_array_new(FALSE, FALSE, sizeof(Column)),
        .remark_columns = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .key_names = names,
        .graphs = cosh_graph_cache_new(),
        .identity = g_string_new(NULL),
    };
    if (!file->table || !(read_header(file, error) || cosh_table_locate(file->table, error)))
        return NULL;
    return g_steal_pointer(&file);
}

void cosh_points_free(CoshPointsFile *file)
{
    g_clear_pointer(&file->table, cosh_table_free);
    g_array_unref(file->design_columns);
    g_array_unref(file->workload_columns);
    g_array_unref(file->remark_columns);
    g_free(file->key_names);
    cosh_graph_cache_free(file->graphs);
    g_string_free(file->identity, TRUE);
    g_free(file);
}

const char *cosh_points_label_name(const CoshPointsFile *file)
{
    return file->label_name;
}

void cosh_points_tell_unused(const CoshPointsFile *file, char *const *assignments)
{
    const CoshRow *header = cosh_table_header(file->table);
    for (size_t i = 0; i < header->count && !file->written_by_cosh; i++) {
        g_autofree char *name = column_name(header->fields[i]), *shown = cosh_excerpt(header->fields[i]);
        if (*name && !is_label(name) && !cosh_find_key(name, NULL))
            fprintf(stderr, "%s: the column \"%s\" is not a key, and changes no design\n", file->path, shown);
    }
    for (; assignments && *assignments; assignments++) {
        g_autoptr(CoshYaml) setting = cosh_setting_parse(*assignments, NULL);
        if (cosh_table_column(file->table, setting->key) >= 0)
            fprintf(stderr, "%s: the column %s goes before --set, which fills only its empty fields\n", file->path,
                    setting->key);
    }
}

static bool parse_field(const CoshPointsFile *file, const Column *column, double *value, GError **error)
{
    const char *text = cosh_table_plain(file->table, column->index, error);
    return text && (cosh_value_parse(column->key, text, value, error) || cosh_table_locate(file->table, error));
}

static bool read_design(CoshPointsFile *file, const CoshRow *row, CoshDesign *design, GError **error)
{
    if (!cosh_check_remarks(file->table, row, file->remark_columns, file->key_names, error))
        return cosh_table_locate(file->table, error);
    for (guint i = 0; i < file->design_columns->len; i++) {
        Column *column = &g_array_index(file->design_columns, Column, i);
        const char *text = row->fields[column->index];
        if (!*text)
            continue;
        if (strcmp(text, column->last_text) != 0) {
            if (!parse_field(file, column, &column->last_value, error))
                return false;
            if (g_strlcpy(column->last_text, text, sizeof column->last_text) >= sizeof column->last_text)
                column->last_text[0] = '\0';
        }
        cosh_key_set(column->key, design, column->last_value);
    }
    return true;
}

static void workload_clear(void *data)
{
    CoshPointsWorkload *workload = data;
    g_clear_pointer(&workload->model, cosh_model_free);
    g_clear_pointer(&workload->workload, cosh_workload_free);
    json_decref(workload->fields);
    g_string_free(workload->csv, TRUE);
}

static void workload_release(void *workload)
{
    g_rc_box_release_full(workload, workload_clear);
}

/* Applies the row's workload columns to the spec, and adds those that shape the graph to `graph_fields`. */
static bool apply_workload_columns(const CoshPointsFile *file, const CoshRow *row, CoshSpec *spec, json_t *graph_fields,
                                   GError **error)
{
    for (guint i = 0; i < file->workload_columns->len; i++) {
        const Column *column = &g_array_index(file->workload_columns, Column, i);
        const char *text = row->fields[column->index];
        double value = 0;
        bool typed = *text && column->key->kind != COSH_KIND_TEXT;
        if (typed && !parse_field(file, column, &value, error))
            return false;
        g_autofree char *plain = typed ? cosh_value_format(column->key, value) : g_strdup(text);
        g_autoptr(CoshYaml) setting = cosh_setting_new(column->key->name, plain, file->path, error);
        if (!setting)
            return false;
        /* A line makes a path relative to the file; but --points repeats paths as they were typed, elsewhere. */
        setting->line = file->written_by_cosh ? 0 : row->line;
        if (*text && !cosh_spec_set(spec, setting, error))
            return false;
        if (column->key->role == COSH_ROLE_GRAPH)
            json_object_set_new(graph_fields, column->key->name,
                                typed && column->key->kind != COSH_KIND_BOOL ? cosh_key_to_json(column->key, value)
                                                                             : cosh_json_text(plain));
    }
    return true;
}

static bool build_workload(CoshPointsFile *file, const CoshRow *row, CoshPointsWorkload *built, GError **error)
{
    const CoshSetup *setup = file->setup;
    g_autoptr(CoshSpec) spec = cosh_spec_copy(setup->spec);
    g_autoptr(json_t) graph_fields = json_object();
    if (!apply_workload_columns(file, row, spec, graph_fields, error))
        return false;
    g_autofree char *snapshot_rule = NULL;
    built->workload = cosh_graph_cache_workload(file->graphs, spec, &snapshot_rule, error);
    if (!built->workload)
        return file->workload_columns->len && !(error && g_str_has_prefix((*error)->message, file->path)) &&
               cosh_table_locate(file->table, error);
    built->fields = cosh_outcome_workload(spec, snapshot_rule);
    json_object_update(built->fields, graph_fields);
    cosh_outcome_append_fields(built->csv, built->fields, false);
    if (file->engine == COSH_ENGINE_SIMULATOR)
        return true;
    const CoshCalibration *calibration =
        cosh_calibration_file_for(setup->calibration_file, built->workload, cosh_spec_name(spec));
    built->model = cosh_model_new(built->workload, setup->technology, calibration, error);
    return built->model;
}

static const CoshPointsWorkload *find_workload(CoshPointsFile *file, const CoshRow *row, CoshPointsBatch *batch,
                                               const CoshPointsBatch *previous, GError **error)
{
    GString *identity = g_string_truncate(file->identity, 0);
    for (guint i = 0; i < file->workload_columns->len; i++) {
        g_string_append(identity, row->fields[g_array_index(file->workload_columns, Column, i).index]);
        g_string_append_c(identity, '\n');
    }
    CoshPointsWorkload *workload = g_hash_table_lookup(batch->workloads, identity->str);
    if (workload)
        return workload;
    workload = previous ? g_hash_table_lookup(previous->workloads, identity->str) : NULL;
    if (workload) {
        g_hash_table_insert(batch->workloads, g_strdup(identity->str), g_rc_box_acquire(workload));
        return workload;
    }
    workload = g_rc_box_new0(CoshPointsWorkload);
    workload->csv = g_string_new(NULL);
    workload->serial = file->workloads_built++;
    g_hash_table_insert(batch->workloads, g_strdup(identity->str), workload);
    return build_workload(file, row, workload, error) ? workload : NULL;
}

CoshPointsBatch *cosh_points_read(CoshPointsFile *file, const CoshPointsBatch *previous, GError **error)
{
    if (previous && g_hash_table_size(previous->workloads) == BATCH_WORKLOADS) {
        /* A file of ever new graphs must not keep them all. */
        cosh_graph_cache_free(file->graphs);
        file->graphs = cosh_graph_cache_new();
    }
    g_autoptr(CoshPointsBatch) batch = g_new(CoshPointsBatch, 1);
    batch->rows = g_array_sized_new(FALSE, FALSE, sizeof(CoshPointsRow), BATCH_ROWS);
    batch->workloads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, workload_release);
    batch->labels = g_string_chunk_new(BATCH_ROWS);
    while (batch->rows->len < BATCH_ROWS && g_hash_table_size(batch->workloads) < BATCH_WORKLOADS) {
        GError *failure = NULL;
        const CoshRow *row = cosh_table_next(file->table, &failure);
        if (failure) {
            g_propagate_error(error, failure);
            return NULL;
        }
        if (!row)
            break;
        CoshPointsRow point = {.design = file->setup->design};
        if (!read_design(file, row, &point.design, error))
            return NULL;
        point.workload = find_workload(file, row, batch, previous, error);
        if (!point.workload)
            return NULL;
        if (file->label_name)
            point.label = g_string_chunk_insert(batch->labels, row->fields[file->label_index]);
        g_array_append_val(batch->rows, point);
    }
    return g_steal_pointer(&batch);
}

void cosh_points_batch_free(CoshPointsBatch *batch)
{
    g_array_unref(batch->rows);
    g_hash_table_unref(batch->workloads);
    g_string_chunk_free(batch->labels);
    g_free(batch);
}
