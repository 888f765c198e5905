#include "explorer/accuracy/calibration_file.h"

#include "explorer/accuracy/calibration_format.h"
#include "explorer/accuracy/statistics.h"
#include "explorer/technology/load.h"
#include "workloads/text/value.h"

#include <math.h>

#define REMEDY "; run cosh calibrate again"
#define MAX_RATIO 1e6

struct CoshCalibrationFile {
    CoshYaml *root;
    CoshCalibration fitted;  /* for the workloads in the file */
    CoshCalibration foreign; /* for any other */
    GHashTable *noted;       /* the names of the others so far */
};

static const CoshYaml *require(const CoshYaml *map, const char *key, CoshYamlKind kind, GError **error)
{
    const CoshYaml *node = map->kind == COSH_YAML_MAP ? cosh_yaml_find(map, key) : NULL;
    if (node && node->kind == kind)
        return node;
    cosh_yaml_refuse(node ? node : map, error, "not a calibration file, or a damaged one: it lacks %s" REMEDY, key);
    return NULL;
}

static bool read_number(const CoshYaml *node, double min, double max, double *value, GError **error)
{
    if (node->text && cosh_parse_number(node->text, value) && *value >= min && *value <= max)
        return true;
    return cosh_yaml_refuse(node, error, "the calibration is damaged: this must be a number from %g to %g" REMEDY, min,
                            max);
}

_Static_assert(COSH_CALIBRATION_FORMAT_VERSION == 1 && COSH_MODEL_VERSION == 1,
               "files of earlier versions must still open: migrate them here");

static bool check_version(const CoshYaml *root, const char *key, int current, GError **error)
{
    const CoshYaml *node = require(root, key, COSH_YAML_SCALAR, error);
    double version = 0;
    if (!node || !read_number(node, 1, INT_MAX, &version, error))
        return false;
    return version <= current ||
           cosh_yaml_refuse(node, error, "%s is %g, so the file is from a newer cosh; upgrade cosh, or calibrate again",
                            key, version);
}

static bool check_sum(const CoshYaml *root, GError **error)
{
    const CoshYaml *node = require(root, "checksum", COSH_YAML_SCALAR, error);
    g_autofree char *checksum = cosh_calibration_checksum(root);
    return node &&
           (g_str_equal(node->text, checksum) ||
            cosh_yaml_refuse(node, error, "the calibration is damaged or was edited: its checksum is off" REMEDY));
}

static bool check_workloads(const CoshYaml *root, GError **error)
{
    const CoshYaml *list = require(root, "workloads", COSH_YAML_LIST, error);
    const char *const fields[] = {"name", "graph", "network"};
    for (size_t i = 0; list && i < list->count; i++)
        for (size_t field = 0; field < G_N_ELEMENTS(fields); field++)
            if (!require(list->items[i], fields[field], COSH_YAML_SCALAR, error))
                return false;
    return list;
}

/* Its ends must lie within `low` and `high`. */
static bool read_range(const CoshYaml *map, const char *key, CoshRange low, CoshRange high, CoshRange *range,
                       GError **error)
{
    const CoshYaml *list = require(map, key, COSH_YAML_LIST, error);
    if (list && list->count != 2)
        return cosh_yaml_refuse(list, error, "the calibration is damaged: %s must be two numbers" REMEDY, key);
    return list && read_number(list->items[0], low.low, low.high, &range->low, error) &&
           read_number(list->items[1], high.low, high.high, &range->high, error);
}

static bool read_calibration(const CoshYaml *root, CoshCalibration *calibration, GError **error)
{
    const CoshYaml *coefficients = require(root, "coefficients", COSH_YAML_MAP, error);
    const CoshYaml *ratios = coefficients ? require(root, "cycles_ratio", COSH_YAML_MAP, error) : NULL;
    const CoshYaml *keys = ratios ? require(root, "keys", COSH_YAML_MAP, error) : NULL;
    if (!keys)
        return false;
    for (size_t i = 0; i < COSH_COEFFICIENT_COUNT; i++) {
        const CoshCoefficientInfo *info = &cosh_coefficients[i];
        const CoshYaml *node = require(coefficients, info->name, COSH_YAML_SCALAR, error);
        if (!node || !read_number(node, info->min, info->max, &calibration->coefficients[i], error))
            return false;
    }
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        if (!read_range(ratios, cosh_unit_names[unit], (CoshRange){0, 1}, (CoshRange){1, MAX_RATIO},
                        &calibration->cycles_ratio[unit], error))
            return false;
    for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
        const CoshKey *key = &cosh_design_keys.keys[id];
        CoshRange legal = {0, key->max};
        if (!read_range(keys, key->name, legal, legal, &calibration->keys[id], error))
            return false;
    }
    return true;
}

CoshCalibrationFile *cosh_calibration_file_load(const char *path, GError **error)
{
    g_autoptr(CoshCalibrationFile) file = g_new0(CoshCalibrationFile, 1);
    file->noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const CoshYaml *root = file->root = cosh_yaml_load(path, error);
    if (!root || !check_version(root, "format_version", COSH_CALIBRATION_FORMAT_VERSION, error) ||
        !check_version(root, "model_version", COSH_MODEL_VERSION, error) || !check_sum(root, error) ||
        !check_workloads(root, error) || !read_calibration(root, &file->fitted, error))
        return NULL;

    file->foreign = file->fitted;
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        cosh_range_include(&file->foreign.cycles_ratio[unit], cosh_calibration_shipped()->cycles_ratio[unit]);
    memset(file->foreign.keys, 0, sizeof file->foreign.keys);
    return g_steal_pointer(&file);
}

void cosh_calibration_file_free(CoshCalibrationFile *file)
{
    g_clear_pointer(&file->root, cosh_yaml_free);
    g_hash_table_unref(file->noted);
    g_free(file);
}

CoshTechnology *cosh_calibration_file_technology(const CoshCalibrationFile *file, const char *name, GError **error)
{
    g_autoptr(CoshTechnology) technology = cosh_technology_copy(cosh_technology_default());
    const CoshYaml *measured = file ? cosh_yaml_find(file->root, "technology") : NULL;
    if (measured && !cosh_technology_override(technology, measured, error))
        return NULL;
    return cosh_technology_apply(technology, name, error) ? g_steal_pointer(&technology) : NULL;
}

static bool has(const CoshYaml *workload, const char *key, const char *checksum)
{
    return g_str_equal(cosh_yaml_find(workload, key)->text, checksum);
}

const CoshCalibration *cosh_calibration_file_for(CoshCalibrationFile *file, const CoshWorkload *workload,
                                                 const char *name)
{
    if (!file)
        return NULL;
    g_autofree char *graph = cosh_graph_checksum(workload->graph), *network = cosh_network_checksum(&workload->network);
    const CoshYaml *fitted = cosh_yaml_find(file->root, "workloads");
    g_autoptr(GString) names = g_string_new(NULL);
    bool same_graph = false;
    for (size_t i = 0; i < fitted->count; i++) {
        if (has(fitted->items[i], "graph", graph) && has(fitted->items[i], "network", network))
            return &file->fitted;
        same_graph |= has(fitted->items[i], "graph", graph);
        g_string_append_printf(names, "%s%s", i ? ", " : "", cosh_yaml_find(fitted->items[i], "name")->text);
    }
    if (g_hash_table_add(file->noted, g_strdup(name)))
        fprintf(stderr,
                "cosh: %s was fitted on %s (%s), not on %s as it is here; its estimates are marked as extrapolated. "
                "Calibrate on it, or check with cosh validate\n",
                file->root->origin, same_graph ? "another network" : "another graph", names->str, name);
    return &file->foreign;
}
