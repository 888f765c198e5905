#include "explorer/report/thinning.h"

#include "model/random/hash.h"
#include "workloads/text/table.h"
#include "workloads/text/value.h"

#include <math.h>

#define FIRST_CELL 1e-9
#define CELL_GROWTH 1.15

/* A grid over the logarithms of the objectives keeps one row in each cell, and coarsens whenever it has too many. */
typedef struct {
    CoshFolder *folder;
    double cell; /* 0 while every row is kept */
    GHashTable *taken;
    json_t *rows;
    double named[COSH_FIGURE_COUNT + 2]; /* the points of the designs that the summary names */
    size_t named_count;
} Thinning;

static void list_named(Thinning *thinning)
{
    CoshFolder *folder = thinning->folder;
    json_t *designs[G_N_ELEMENTS(thinning->named)] = {json_object_get(folder->summary, "recommended"),
                                                      json_object_get(folder->summary, "knee")};
    for (size_t i = 0; i < folder->objective_count; i++)
        designs[2 + i] =
            json_object_get(json_object_get(folder->summary, "extremes"), cosh_figures[folder->objectives[i]].name);
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        if (json_is_number(json_object_get(designs[i], "point")))
            thinning->named[thinning->named_count++] = json_number_value(json_object_get(designs[i], "point"));
}

static bool admit(Thinning *thinning, double point, const double *objectives)
{
    bool keep = thinning->cell == 0;
    for (size_t i = 0; i < thinning->named_count; i++)
        keep |= point == thinning->named[i];
    if (keep)
        return true;
    uint64_t cell = 0;
    for (size_t i = 0; i < thinning->folder->objective_count; i++)
        cell = cosh_hash(cell, (uint64_t)llround(log(fmax(objectives[i], DBL_MIN)) / thinning->cell));
    return g_hash_table_add(thinning->taken, GSIZE_TO_POINTER(cell));
}

static void coarsen(Thinning *thinning)
{
    g_autoptr(json_t) rows = g_steal_pointer(&thinning->rows);
    thinning->rows = json_array();
    thinning->cell = fmax(thinning->cell * CELL_GROWTH, FIRST_CELL);
    g_hash_table_remove_all(thinning->taken);
    for (size_t r = 0; r < json_array_size(rows); r++) {
        json_t *row = json_array_get(rows, r);
        double objectives[COSH_FIGURE_COUNT];
        for (size_t i = 0; i < thinning->folder->objective_count; i++)
            objectives[i] = json_number_value(json_object_get(row, cosh_figures[thinning->folder->objectives[i]].name));
        if (admit(thinning, json_number_value(json_object_get(row, "point")), objectives))
            json_array_append(thinning->rows, row);
    }
}

static json_t *row_object(const CoshRow *header, const CoshRow *row)
{
    json_t *object = json_object();
    for (size_t i = 0; i < header->count; i++) {
        double number = 0;
        if (!strchr(header->fields[i], '.'))
            json_object_set_new(object, header->fields[i],
                                cosh_parse_number(row->fields[i], &number) ? json_real(number)
                                                                           : cosh_json_text(row->fields[i]));
    }
    return object;
}

static bool read_all(Thinning *thinning, CoshTable *table, const int *columns, uint64_t *count, GError **error)
{
    g_autoptr(GError) problem = NULL;
    size_t objective_count = thinning->folder->objective_count;
    for (const CoshRow *row = NULL; (row = cosh_table_next(table, &problem)); ++*count) {
        double objectives[COSH_FIGURE_COUNT];
        for (size_t i = 0; i < objective_count; i++)
            if (!cosh_table_number(table, (size_t)columns[i], &objectives[i], error))
                return false;
        if (admit(thinning, g_ascii_strtod(row->fields[columns[objective_count]], NULL), objectives))
            json_array_append_new(thinning->rows, row_object(cosh_table_header(table), row));
        while (json_array_size(thinning->rows) > COSH_MOST_FRONT_ROWS)
            coarsen(thinning);
    }
    if (!problem)
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

json_t *cosh_read_thinned(CoshFolder *folder, const char *path, uint64_t *count, GError **error)
{
    g_autoptr(CoshTable) table = cosh_table_open(path, NULL, error);
    if (!table)
        return NULL;
    int columns[COSH_FIGURE_COUNT + 1]; /* the objectives, then the point */
    for (size_t i = 0; i <= folder->objective_count; i++) {
        const char *name = i < folder->objective_count ? cosh_figures[folder->objectives[i]].name : "point";
        columns[i] = cosh_table_column(table, name);
        if (columns[i] < 0) {
            cosh_refuse(error, "%s: it has no column %s; run the sweep into this folder again", path, name);
            return NULL;
        }
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Thinning thinning = {.folder = folder, .taken = taken, .rows = json_array()};
    list_named(&thinning);
    if (!read_all(&thinning, table, columns, count, error))
        g_clear_pointer(&thinning.rows, json_decref);
    return thinning.rows;
}
