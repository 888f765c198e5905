#include "explorer/cli/setup.h"

#include "explorer/output/file.h"
#include "explorer/technology/load.h"
#include "workloads/graph_cache.h"
#include "workloads/text/unknown.h"

static const CoshKeyTable *const tables[] = {&cosh_design_keys, &cosh_network_keys, &cosh_graph_keys};

const char **cosh_key_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        for (size_t i = 0; i < tables[t]->count; i++)
            g_ptr_array_add(names, (char *)tables[t]->keys[i].name);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

const CoshKey *cosh_find_key(const char *name, GError **error)
{
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        const CoshKey *key = cosh_keys_find(*tables[t], name);
        if (key)
            return key;
    }
    g_autofree const char **names = cosh_key_names();
    cosh_refuse_unknown(error, "key", name, names);
    return NULL;
}

bool cosh_apply_setting(const CoshYaml *setting, CoshDesign *design, CoshSpec *spec, GError **error)
{
    const CoshKey *key = cosh_find_key(setting->key, error);
    if (!key)
        return cosh_yaml_locate(setting, error);
    if (!cosh_is_design_key(key) && !spec)
        return cosh_yaml_refuse(setting, error, "%s is a workload key, and there is no workload; leave it out",
                                key->name);
    if (!cosh_is_design_key(key))
        return cosh_spec_set(spec, setting, error);
    double value = 0;
    if (!cosh_yaml_value(setting, key, &value, error))
        return false;
    cosh_key_set(key, design, value);
    return true;
}

CoshYaml *cosh_setting_new(const char *key, const char *value, const char *origin, GError **error)
{
    bool is_pattern = g_str_equal(key, "time_format"); /* logs put their times in brackets */
    if (is_pattern || (*value != '[' && *value != '{'))
        return cosh_yaml_scalar_new(key, value, origin);
    CoshYaml *setting = cosh_yaml_parse(value, origin, error);
    if (setting)
        setting->key = g_strdup(key);
    return setting;
}

CoshYaml *cosh_setting_parse(const char *assignment, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2) {
        cosh_refuse(error, "--set \"%.60s\" has no value; write --set key=value", assignment);
        return NULL;
    }
    return cosh_setting_new(g_strstrip(parts[0]), g_strstrip(parts[1]), "--set", error);
}

bool cosh_visit_settings(const CoshOptions *options, CoshSettingVisitor *visit, void *context, GError **error)
{
    g_autoptr(CoshYaml) file = options->design ? cosh_yaml_load(options->design, error) : NULL;
    if (options->design && !file)
        return false;
    for (size_t i = 0; file && i < file->count; i++)
        if (!visit(file->items[i], context, error))
            return false;
    for (char **assignment = options->set; assignment && *assignment; assignment++) {
        g_autoptr(CoshYaml) setting = cosh_setting_parse(*assignment, error);
        if (!setting || !visit(setting, context, error))
            return false;
    }
    return true;
}

typedef struct {
    CoshDesign *design;
    CoshSpec *spec;
} Target;

static bool apply_to_target(const CoshYaml *setting, void *context, GError **error)
{
    const Target *target = context;
    return cosh_apply_setting(setting, target->design, target->spec, error);
}

bool cosh_apply_options(const CoshOptions *options, CoshDesign *design, CoshSpec *spec, GError **error)
{
    return cosh_visit_settings(options, apply_to_target, &(Target){design, spec}, error);
}

static bool spare_each(const char *output, char *const *inputs, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++)
        if (!cosh_output_spares(output, inputs[i], error))
            return false;
    return true;
}

bool cosh_spare_inputs(const char *output, const CoshOptions *options, const CoshSpec *spec, GError **error)
{
    if (!output)
        return true;
    char *const named[] = {options->design, options->technology, options->calibration, options->measurements};
    g_auto(GStrv) edge_lists = cosh_spec_files(spec, error);
    return edge_lists && spare_each(output, edge_lists, g_strv_length(edge_lists), error) &&
           spare_each(output, options->operands, options->operand_count, error) &&
           spare_each(output, named, G_N_ELEMENTS(named), error);
}

CoshTechnology *cosh_options_technology(const CoshOptions *options, GError **error)
{
    if (!options->calibration)
        return cosh_technology_load(options->technology, error);
    g_autoptr(CoshCalibrationFile) file = cosh_calibration_file_load(options->calibration, error);
    return file ? cosh_calibration_file_technology(file, options->technology, error) : NULL;
}

CoshSetup *cosh_setup_new_unread(const CoshOptions *options, const char *workload_name, GError **error)
{
    g_autoptr(CoshSetup) setup = g_new0(CoshSetup, 1);
    setup->design = cosh_design_default();
    setup->spec = cosh_spec_open(workload_name, error);
    if (!setup->spec || !cosh_apply_options(options, &setup->design, setup->spec, error))
        return NULL;
    setup->calibration_file = options->calibration ? cosh_calibration_file_load(options->calibration, error) : NULL;
    if (options->calibration && !setup->calibration_file)
        return NULL;
    setup->technology = cosh_calibration_file_technology(setup->calibration_file, options->technology, error);
    return setup->technology ? g_steal_pointer(&setup) : NULL;
}

CoshSetup *cosh_setup_new(const CoshOptions *options, const char *workload_name, GError **error)
{
    g_autoptr(CoshSetup) setup = cosh_setup_new_unread(options, workload_name, error);
    if (!setup)
        return NULL;
    g_autoptr(CoshGraphCache) cache = cosh_graph_cache_new();
    setup->workload = cosh_graph_cache_workload(cache, setup->spec, &setup->snapshot_rule, error);
    if (!setup->workload)
        return NULL;
    setup->calibration =
        cosh_calibration_file_for(setup->calibration_file, setup->workload, cosh_spec_name(setup->spec));
    return g_steal_pointer(&setup);
}

void cosh_setup_free(CoshSetup *setup)
{
    g_clear_pointer(&setup->workload, cosh_workload_free);
    g_clear_pointer(&setup->spec, cosh_spec_free);
    g_free(setup->snapshot_rule);
    g_free(setup->technology);
    g_clear_pointer(&setup->calibration_file, cosh_calibration_file_free);
    g_free(setup);
}
