#include "explorer/report/folder.h"

#include "explorer/report/thinning.h"

#include <math.h>

bool cosh_field_expect(CoshFolder *folder, bool holds, const char *name)
{
    if (!holds && !folder->damage)
        cosh_refuse(&folder->damage,
                    "%s: the sweep's files are damaged, as '%s' is missing or not valid; " COSH_FOLDER_REMEDY,
                    folder->path, name);
    return holds;
}

bool cosh_folder_is_sound(CoshFolder *folder, GError **error)
{
    if (!folder->damage)
        return true;
    g_propagate_error(error, g_steal_pointer(&folder->damage));
    return false;
}

json_t *cosh_field_object(CoshFolder *folder, json_t *parent, const char *name)
{
    json_t *field = json_object_get(parent, name);
    return !json_is_null(field) && cosh_field_expect(folder, json_is_object(field), name) ? field : NULL;
}

json_t *cosh_field_array(CoshFolder *folder, json_t *parent, const char *name)
{
    json_t *field = json_object_get(parent, name);
    return cosh_field_expect(folder, json_is_array(field), name) ? field : NULL;
}

double cosh_field_number(CoshFolder *folder, json_t *parent, const char *name)
{
    json_t *field = json_object_get(parent, name);
    return !json_is_null(field) && cosh_field_expect(folder, json_is_number(field), name) ? json_number_value(field)
                                                                                          : NAN;
}

const char *cosh_field_text(CoshFolder *folder, json_t *parent, const char *name)
{
    json_t *field = json_object_get(parent, name);
    return cosh_field_expect(folder, json_is_string(field), name) ? json_string_value(field) : "";
}

bool cosh_field_flag(CoshFolder *folder, json_t *parent, const char *name)
{
    json_t *field = json_object_get(parent, name);
    return cosh_field_expect(folder, json_is_boolean(field), name) && json_is_true(field);
}

CoshFigure cosh_field_figure(CoshFolder *folder, const char *text)
{
    for (CoshFigure figure = 0; text && figure < COSH_FIGURE_COUNT; figure++)
        if (g_str_equal(text, cosh_figures[figure].name))
            return figure;
    cosh_field_expect(folder, false, text ? text : "figure");
    return COSH_FIGURE_CYCLES;
}

json_t *cosh_folder_load_json(const char *path, const char *name, GError **error)
{
    g_autofree char *file = g_build_filename(path, name, NULL);
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        cosh_refuse(error,
                    "%s: no such file; give the output folder of a sweep, and if that sweep was cut short run it again",
                    file);
        return NULL;
    }
    json_error_t problem;
    g_autoptr(json_t) root = json_load_file(file, 0, &problem);
    json_t *version = json_object_get(root, "format_version");
    if (!root)
        cosh_refuse(error, "%s:%d: %s; " COSH_FOLDER_REMEDY, file, MAX(problem.line, 1), problem.text);
    else if (json_integer_value(version) < 1)
        cosh_refuse(error, "%s: it has no format_version; " COSH_FOLDER_REMEDY, file);
    else if (json_integer_value(version) > COSH_FOLDER_VERSION)
        cosh_refuse(error, "%s: format version %lld is from a newer cosh than " COSH_VERSION "; upgrade cosh", file,
                    (long long)json_integer_value(version));
    else
        return g_steal_pointer(&root);
    return NULL;
}

static bool read_objectives(CoshFolder *folder, GError **error)
{
    json_t *names = cosh_field_array(folder, cosh_field_object(folder, folder->summary, "sweep"), "objectives");
    size_t count = json_array_size(names);
    if (cosh_field_expect(folder, count >= 1 && count <= COSH_FIGURE_COUNT, "objectives"))
        for (size_t i = 0; i < count; i++)
            folder->objectives[folder->objective_count++] =
                cosh_field_figure(folder, json_string_value(json_array_get(names, i)));
    return cosh_folder_is_sound(folder, error);
}

static bool is_one_sweep(CoshFolder *folder, GError **error)
{
    static const char *const fields[] = {"identity", "points_evaluated"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!json_equal(json_object_get(folder->summary, fields[i]), json_object_get(folder->study, fields[i])))
            return cosh_refuse(error,
                               "%s: " COSH_SUMMARY_FILE " and " COSH_STUDY_FILE " differ in %s; " COSH_FOLDER_REMEDY,
                               folder->path, fields[i]);
    return true;
}

static json_t *read_rows(CoshFolder *folder, const char *name, const char *count_field, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    double expected = cosh_field_number(folder, folder->summary, count_field);
    uint64_t count = 0;
    g_autoptr(json_t) rows = cosh_read_thinned(folder, path, &count, error);
    if (rows && (double)count != expected) {
        cosh_refuse(error,
                    "%s: it has %" G_GUINT64_FORMAT " rows, but " COSH_SUMMARY_FILE " has %s %.0f; " COSH_FOLDER_REMEDY,
                    path, count, count_field, expected);
        return NULL;
    }
    return g_steal_pointer(&rows);
}

CoshFolder *cosh_folder_read(const char *path, GError **error)
{
    g_autoptr(CoshFolder) folder = g_new0(CoshFolder, 1);
    folder->path = g_strdup(path);
    folder->summary = cosh_folder_load_json(path, COSH_SUMMARY_FILE, error);
    folder->study = folder->summary ? cosh_folder_load_json(path, COSH_STUDY_FILE, error) : NULL;
    if (!folder->study || !is_one_sweep(folder, error) || !read_objectives(folder, error))
        return NULL;
    folder->front = read_rows(folder, COSH_PARETO_FILE, "front_size", error);
    folder->verified = folder->front ? read_rows(folder, COSH_VERIFIED_FILE, "points_verified", error) : NULL;
    return folder->verified ? g_steal_pointer(&folder) : NULL;
}

void cosh_folder_free(CoshFolder *folder)
{
    json_decref(folder->summary);
    json_decref(folder->study);
    json_decref(folder->front);
    json_decref(folder->verified);
    g_clear_error(&folder->damage);
    g_free(folder->path);
    g_free(folder);
}
