#include "explorer/technology/measurements_file.h"

#include "workloads/text/table.h"
#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

#define WIDEST_RATIO 100.0
#define LEAST_HBM_AREA_RATIO 0.2 /* a controller without its PHY is about 0.05 */

const char *const cosh_measured_names[COSH_MEASURED_COUNT] = {"area_mm2", "dynamic_w", "leakage_w"};

static const struct {
    const char *name;
    CoshMeasured what;
    double scale;
} figure_names[] = {
    {"area_mm2", COSH_MEASURED_AREA, 1},           {"area_um2", COSH_MEASURED_AREA, 1e-6},
    {"dynamic_w", COSH_MEASURED_DYNAMIC, 1},       {"dynamic_mw", COSH_MEASURED_DYNAMIC, 1e-3},
    {"dynamic_power_w", COSH_MEASURED_DYNAMIC, 1}, {"dynamic_power_mw", COSH_MEASURED_DYNAMIC, 1e-3},
    {"leakage_w", COSH_MEASURED_LEAKAGE, 1},       {"leakage_mw", COSH_MEASURED_LEAKAGE, 1e-3},
    {"leakage_power_w", COSH_MEASURED_LEAKAGE, 1}, {"leakage_power_mw", COSH_MEASURED_LEAKAGE, 1e-3},
};

static const char *const other_names[] = {"unit",   "utilization", "utilisation", "name",    "label", "design",
                                          "source", "note",        "notes",       "comment", NULL};

/* Columns are -1 where the file has none. */
typedef struct {
    CoshTable *table;
    const char *const *names;
    GArray *remarks; /* of size_t: the columns with other titles */
    const CoshTechnology *technology;
    int unit, utilization, keys[COSH_DESIGN_KEY_COUNT], figures[COSH_MEASURED_COUNT];
    double scales[COSH_MEASURED_COUNT];
} Reader;

static const char **column_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(figure_names); i++)
        g_ptr_array_add(names, (char *)figure_names[i].name);
    for (size_t i = 0; i < cosh_design_keys.count; i++)
        g_ptr_array_add(names, (char *)cosh_design_keys.keys[i].name);
    for (size_t i = 0; i < G_N_ELEMENTS(other_names); i++)
        g_ptr_array_add(names, (char *)other_names[i]);
    return (const char **)g_ptr_array_free(names, FALSE);
}

static bool find_remarks(const Reader *reader, GError **error)
{
    const CoshTable *table = reader->table;
    const CoshRow *header = cosh_table_header(table);
    for (size_t column = 0; column < header->count; column++) {
        const char *title = header->fields[column], *const *name = reader->names;
        while (*name && cosh_table_column(table, *name) != (int)column)
            name++;
        if (*name || !*title || g_str_has_prefix(title, "Unnamed:"))
            continue;
        if (cosh_table_column(table, title) != (int)column)
            return cosh_refuse(error, "%s heads two columns; keep one", title);
        g_array_append_val(reader->remarks, column);
    }
    return cosh_check_remarks(table, header, reader->remarks, reader->names, error);
}

static bool find_columns(Reader *reader, GError **error)
{
    const CoshTable *table = reader->table;
    reader->unit = cosh_table_column(table, "unit");
    reader->utilization = MAX(cosh_table_column(table, "utilization"), cosh_table_column(table, "utilisation"));
    for (size_t key = 0; key < cosh_design_keys.count; key++)
        reader->keys[key] = cosh_table_column(table, cosh_design_keys.keys[key].name);

    bool any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(figure_names); i++) {
        int column = cosh_table_column(table, figure_names[i].name);
        CoshMeasured what = figure_names[i].what;
        if (column < 0)
            continue;
        if (reader->figures[what] >= 0)
            return cosh_refuse(error, "two columns give %s; keep one", cosh_measured_names[what]);
        reader->figures[what] = column;
        reader->scales[what] = figure_names[i].scale;
        any = true;
    }
    if (reader->unit < 0)
        return cosh_refuse(error, "no column is headed unit; add one with names such as fp, pa or agg_buffer");
    return any || cosh_refuse(error, "nothing is measured; add a column area_mm2, dynamic_w or leakage_w");
}

static bool is_given(const CoshRow *row, int column)
{
    return column >= 0 && *row->fields[column];
}

static bool read_unit(const Reader *reader, const CoshRow *row, CoshUnit *unit, GError **error)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(row->fields[reader->unit], -1), " -", '_');
    const char *names[COSH_UNIT_COUNT + 1] = {NULL};
    for (*unit = 0; *unit < COSH_UNIT_COUNT; (*unit)++) {
        names[*unit] = cosh_unit_names[*unit];
        if (g_str_equal(name, names[*unit]))
            return true;
    }
    cosh_refuse_unknown(error, "unit", name, names);
    return cosh_table_locate(reader->table, error);
}

static bool read_design(const Reader *reader, const CoshRow *row, CoshDesign *design, GError **error)
{
    for (size_t i = 0; i < cosh_design_keys.count; i++) {
        if (!is_given(row, reader->keys[i]))
            continue;
        const CoshKey *key = &cosh_design_keys.keys[i];
        const char *text = cosh_table_plain(reader->table, (size_t)reader->keys[i], error);
        double value = 0;
        if (!text || !(cosh_value_parse(key, text, &value, error) || cosh_table_locate(reader->table, error)))
            return false;
        cosh_key_set(key, design, value);
    }
    return true;
}

static bool read_utilization(const Reader *reader, double *utilization, GError **error)
{
    static const CoshKey share = {.name = "utilization", .kind = COSH_KIND_REAL, .max = 1, .unit = ""};
    const char *text =
        reader->utilization < 0 ? "" : cosh_table_plain(reader->table, (size_t)reader->utilization, error);
    if (!text || cosh_value_parse(&share, text, utilization, NULL))
        return text;
    cosh_refuse(error,
                "dynamic power needs a utilization; give the share of cycles that the unit was busy, from 0 to 1");
    return cosh_table_locate(reader->table, error);
}

static bool read_figure(const Reader *reader, CoshMeasured what, CoshMeasurement *measurement, GError **error)
{
    size_t column = (size_t)reader->figures[what];
    double given = 0;
    if (!cosh_table_number(reader->table, column, &given, error) ||
        (what == COSH_MEASURED_DYNAMIC && !read_utilization(reader, &measurement->utilization, error)))
        return false;
    measurement->value = given * reader->scales[what];

    double expected = cosh_measurement_predict(reader->technology, what, measurement) / reader->scales[what];
    bool lacks_phy =
        measurement->unit == COSH_UNIT_HBM && what == COSH_MEASURED_AREA && given < expected * LEAST_HBM_AREA_RATIO;
    if (!lacks_phy && given >= expected / WIDEST_RATIO && given <= expected * WIDEST_RATIO)
        return true;
    cosh_refuse(error, "%s of %s is %g, where about %.3g is expected; %s, or leave the field empty",
                cosh_table_header(reader->table)->fields[column], cosh_unit_names[measurement->unit], given, expected,
                lacks_phy ? "include the PHYs" : "check the column's unit");
    return cosh_table_locate(reader->table, error);
}

static bool read_row(const Reader *reader, const CoshRow *row, const CoshDesign *base, CoshMeasurements *measurements,
                     GError **error)
{
    if (!cosh_check_remarks(reader->table, row, reader->remarks, reader->names, error))
        return cosh_table_locate(reader->table, error);
    CoshMeasurement measurement = {.design = *base};
    if (!read_unit(reader, row, &measurement.unit, error) || !read_design(reader, row, &measurement.design, error))
        return false;
    for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++) {
        if (!is_given(row, reader->figures[what]))
            continue;
        if (!read_figure(reader, what, &measurement, error))
            return false;
        g_array_append_val(measurements->of[what], measurement);
    }
    return true;
}

static bool read_rows(const Reader *reader, const CoshDesign *base, CoshMeasurements *measurements, GError **error)
{
    const char *unit_title = cosh_table_header(reader->table)->fields[reader->unit];
    size_t rows = 0;
    GError *failure = NULL;
    for (const CoshRow *row = NULL; (row = cosh_table_next(reader->table, &failure));) {
        if (g_str_equal(row->fields[reader->unit], unit_title)) /* files joined end to end repeat their header */
            continue;
        if (++rows > COSH_MAX_MEASUREMENT_ROWS) {
            cosh_refuse(error, "more than %d rows of measurements; keep the most typical", COSH_MAX_MEASUREMENT_ROWS);
            return cosh_table_locate(reader->table, error);
        }
        if (!read_row(reader, row, base, measurements, error))
            return false;
    }
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

CoshMeasurements *cosh_measurements_read(const char *path, const CoshDesign *base, const CoshTechnology *technology,
                                         GError **error)
{
    g_autofree const char **names = column_names();
    g_autoptr(CoshTable) table = cosh_table_open(path, names, error);
    if (!table)
        return NULL;
    g_autoptr(GArray) remarks = g_array_new(FALSE, FALSE, sizeof(size_t));
    Reader reader = {
        .table = table, .names = names, .remarks = remarks, .technology = technology, .figures = {-1, -1, -1}};
    if (!find_remarks(&reader, error) || !find_columns(&reader, error)) {
        cosh_table_locate(table, error);
        return NULL;
    }

    g_autoptr(CoshMeasurements) measurements = g_new(CoshMeasurements, 1);
    for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++)
        measurements->of[what] = g_array_new(FALSE, FALSE, sizeof(CoshMeasurement));
    if (!read_rows(&reader, base, measurements, error))
        return NULL;
    for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++)
        if (measurements->of[what]->len)
            return g_steal_pointer(&measurements);
    cosh_refuse(error, "%s: no measurements; add a row for each unit below the header", path);
    return NULL;
}

void cosh_measurements_free(CoshMeasurements *measurements)
{
    for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++)
        g_array_unref(measurements->of[what]);
    g_free(measurements);
}
