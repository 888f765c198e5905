#include "explorer/report/thinning.h"

#include "model/random/hash.h"
#include "workloads/text/table.h"
#include "workloads/text/value.h"

#include <math.h>

#define FIRST_CELL 1e-9
#define CELL_GROWTH 1.15

/* Most rows that are kept are dropped later, so they become objects only at the end. */
typedef struct {
    double logs[COSH_FIGURE_COUNT]; /* of the objectives */
    bool named;
    char *fields; /* one after the other, each with its NUL */
} Kept;

/* A grid over the logarithms of the objectives keeps one row in each cell, and coarsens whenever it has too many. */
typedef struct {
    const CoshFolder *folder;
    int objective_columns[COSH_FIGURE_COUNT], point_column;
    char named[COSH_FIGURE_COUNT + 2][COSH_NUMBER_CHARS]; /* the points of the designs that the summary names */
    size_t named_count;
    double cell; /* 0 while every row is kept */
    GHashTable *taken;
    Kept *kept;
    size_t kept_count;
} Thinning;

static void thinning_clear(Thinning *thinning)
{
    for (size_t i = 0; i < thinning->kept_count; i++)
        g_free(thinning->kept[i].fields);
    g_free(thinning->kept);
    g_hash_table_unref(thinning->taken);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Thinning, thinning_clear)

static void add_named(Thinning *thinning, json_t *design)
{
    json_t *point = json_object_get(design, "point");
    if (json_is_number(point))
        cosh_format_number(thinning->named[thinning->named_count++], json_number_value(point));
}

/* The simulator gives no error bars, so verified.csv has only the model's. */
static bool find_column(const CoshTable *table, const char *name, int *column, GError **error)
{
    g_autofree char *of_model = g_strconcat("model_", name, NULL);
    *column = cosh_table_column(table, cosh_table_column(table, name) >= 0 ? name : of_model);
    return *column >= 0 || cosh_table_refuse(table, error, "there is no column %s; " COSH_FOLDER_REMEDY, name);
}

static bool prepare(Thinning *thinning, const CoshTable *table, GError **error)
{
    const CoshFolder *folder = thinning->folder;
    add_named(thinning, json_object_get(folder->summary, "recommended"));
    add_named(thinning, json_object_get(folder->summary, "knee"));
    for (size_t i = 0; i < folder->objective_count; i++) {
        const char *name = cosh_figures[folder->objectives[i]].name;
        add_named(thinning, json_object_get(json_object_get(folder->summary, "extremes"), name));
        if (!find_column(table, name, &thinning->objective_columns[i], error))
            return false;
    }
    return find_column(table, "point", &thinning->point_column, error);
}

static bool admit(Thinning *thinning, const Kept *row)
{
    if (thinning->cell == 0 || row->named)
        return true;
    uint64_t cell = 0;
    for (size_t i = 0; i < thinning->folder->objective_count; i++)
        cell = cosh_hash(cell, (uint64_t)(int64_t)floor(row->logs[i] / thinning->cell));
    return g_hash_table_add(thinning->taken, GSIZE_TO_POINTER(cell));
}

/* Names count only once, so that even a file that repeats them must shrink. */
static bool take_name(Thinning *thinning, const char *point)
{
    for (size_t i = 0; i < thinning->named_count; i++) {
        if (g_str_equal(point, thinning->named[i])) {
            g_strlcpy(thinning->named[i], "none", sizeof *thinning->named);
            return true;
        }
    }
    return false;
}

static void coarsen(Thinning *thinning)
{
    thinning->cell = fmax(thinning->cell * CELL_GROWTH, FIRST_CELL);
    g_hash_table_remove_all(thinning->taken);
    size_t count = 0;
    for (Kept *row = thinning->kept; row < thinning->kept + thinning->kept_count; row++) {
        if (admit(thinning, row))
            thinning->kept[count++] = *row;
        else
            g_free(row->fields);
    }
    thinning->kept_count = count;
}

static bool offer(Thinning *thinning, const CoshTable *table, const CoshRow *row, GError **error)
{
    Kept *next = &thinning->kept[thinning->kept_count];
    for (size_t i = 0; i < thinning->folder->objective_count; i++) {
        if (!cosh_table_number(table, (size_t)thinning->objective_columns[i], &next->logs[i], error))
            return false;
        next->logs[i] = log(fmax(next->logs[i], DBL_MIN)) - log(DBL_MIN);
    }
    next->named = take_name(thinning, row->fields[thinning->point_column]);
    if (!admit(thinning, next))
        return true;
    GString *fields = g_string_sized_new(512);
    for (size_t i = 0; i < row->count; i++)
        g_string_append_len(fields, row->fields[i], (gssize)strlen(row->fields[i]) + 1);
    next->fields = g_string_free(fields, FALSE);
    thinning->kept_count++;
    while (thinning->kept_count > COSH_MOST_FRONT_ROWS)
        coarsen(thinning);
    return true;
}

static json_t *row_object(const CoshRow *header, const char *field)
{
    json_t *object = json_object();
    for (size_t i = 0; i < header->count; i++, field += strlen(field) + 1) {
        double number = 0;
        if (!strchr(header->fields[i], '.'))
            json_object_set_new(object, header->fields[i],
                                cosh_parse_number(field, &number) ? json_real(number) : cosh_json_text(field));
    }
    return object;
}

json_t *cosh_read_thinned(const CoshFolder *folder, const char *path, uint64_t *count, GError **error)
{
    g_autoptr(CoshTable) table = cosh_table_open(path, NULL, error);
    g_auto(Thinning) thinning = {
        .folder = folder, .taken = g_hash_table_new(NULL, NULL), .kept = g_new(Kept, COSH_MOST_FRONT_ROWS + 1)};
    if (!table || !prepare(&thinning, table, error))
        return NULL;
    GError *problem = NULL;
    for (const CoshRow *row = NULL; (row = cosh_table_next(table, &problem)) && offer(&thinning, table, row, &problem);)
        ++*count;
    if (problem) {
        g_propagate_error(error, problem);
        return NULL;
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < thinning.kept_count; i++)
        json_array_append_new(rows, row_object(cosh_table_header(table), thinning.kept[i].fields));
    return rows;
}
