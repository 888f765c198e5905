#include "explorer/sweep/sweep.h"

#include "explorer/cli/setup.h"
#include "explorer/sweep/axis.h"
#include "explorer/sweep/goals.h"
#include "explorer/technology/load.h"
#include "workloads/generator/presets.h"
#include "workloads/text/value.h"

#include <stdio.h>

const char *const cosh_engine_names[] = {"model", "simulator", NULL};

static const char *const sections[] = {"workloads",   "set",        "axes",        "constraints", "objectives",
                                       "search",      "budget",     "seed",        "engine",      "verify",
                                       "keep_points", "technology", "calibration", NULL};

static bool has_workload(const CoshSweep *sweep, const char *name)
{
    for (size_t i = 0; i < sweep->workload_count; i++)
        if (g_ascii_strcasecmp(sweep->workloads[i].name, name) == 0)
            return true;
    return false;
}

static bool add_workload(const CoshYaml *node, CoshSweep *sweep, GError **error)
{
    if (!cosh_yaml_expect(node, COSH_YAML_SCALAR, error))
        return false;
    g_autofree char *source = cosh_preset_find(node->text) ? g_strdup(node->text) : cosh_yaml_path(node);
    CoshSpec *spec = cosh_spec_open(source, error);
    if (!spec)
        return cosh_yaml_locate(node, error);
    g_autofree char *stem = g_utf8_make_valid(cosh_spec_name(spec), -1);
    char *name = g_strdup(stem);
    for (int copy = 2; has_workload(sweep, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, copy);
    }
    sweep->workloads[sweep->workload_count++] = (CoshSweepWorkload){name, g_steal_pointer(&source), spec};
    return true;
}

static bool read_workloads(const CoshYaml *file, CoshSweep *sweep, GError **error)
{
    const CoshYaml *list = cosh_sweep_section(file, "workloads");
    if (!list || cosh_item_count(list) == 0)
        return cosh_yaml_refuse(list ? list : file, error, "no workloads; add a line such as workloads: [social]");
    if (cosh_item_count(list) > COSH_MAX_WORKLOADS)
        return cosh_yaml_refuse(list, error, "%zu workloads, and the limit is %d; split the sweep", list->count,
                                COSH_MAX_WORKLOADS);
    for (size_t i = 0; i < cosh_item_count(list); i++)
        if (!add_workload(cosh_item(list, i), sweep, error))
            return false;
    return true;
}

static CoshFixedKey *find_fixed(const CoshSweep *sweep, const CoshKey *key)
{
    for (guint i = 0; i < sweep->fixed->len; i++)
        if (g_array_index(sweep->fixed, CoshFixedKey, i).key == key)
            return &g_array_index(sweep->fixed, CoshFixedKey, i);
    return NULL;
}

static void clear_fixed(void *fixed)
{
    g_free(((CoshFixedKey *)fixed)->text);
}

static bool fix_key(const CoshYaml *setting, void *context, GError **error)
{
    CoshSweep *sweep = context;
    for (size_t i = 0; i < sweep->workload_count; i++)
        if (!cosh_apply_setting(setting, &sweep->base, sweep->workloads[i].spec, error))
            return false;
    const CoshKey *key = cosh_find_key(setting->key, NULL);
    if (!find_fixed(sweep, key))
        g_array_append_val(sweep->fixed, (CoshFixedKey){.key = key});
    CoshFixedKey *fixed = find_fixed(sweep, key);
    clear_fixed(fixed);
    double value = 0;
    bool typed = key->kind != COSH_KIND_TEXT && cosh_yaml_value(setting, key, &value, NULL);
    fixed->text = typed ? cosh_value_format(key, value) : cosh_setting_text(setting, key);
    return true;
}

static bool fix_keys(const CoshYaml *map, CoshSweep *sweep, GError **error)
{
    if (!cosh_yaml_expect(map, COSH_YAML_MAP, error))
        return false;
    for (size_t i = 0; i < map->count; i++)
        if (!fix_key(map->items[i], sweep, error))
            return false;
    return true;
}

/* An option wins over the file, and pins a key that the file sweeps. */
static bool read_fixed_keys(const CoshYaml *file, const CoshOptions *options, CoshSweep *sweep, GError **error)
{
    const CoshYaml *set = cosh_sweep_section(file, "set");
    return (!set || fix_keys(set, sweep, error)) && cosh_visit_settings(options, fix_key, sweep, error);
}

/* Adds the axis if its key is of the kind wanted. */
static bool add_axis(const CoshYaml *node, const CoshYaml *set, bool of_workloads, CoshSweep *sweep, GError **error)
{
    CoshSpace *space = &sweep->space;
    const CoshKey *key = cosh_find_key(node->key, error);
    if (!key)
        return cosh_yaml_locate(node, error);
    if (set && cosh_yaml_find(set, key->name))
        return cosh_yaml_refuse(node, error, "%s is both fixed under set and swept; remove one", key->name);
    if (cosh_is_design_key(key) == of_workloads || find_fixed(sweep, key))
        return true;
    for (size_t i = 0; i < space->axis_count; i++)
        if (space->axes[i].key == key)
            return cosh_yaml_refuse(node, error, "%s is swept twice; remove one", key->name);
    if (space->axis_count == COSH_MAX_AXES)
        return cosh_yaml_refuse(node, error, "more than %d axes; fix some keys under set", COSH_MAX_AXES);
    space->workload_axis_count += of_workloads;
    return cosh_axis_read(node, key, &space->axes[space->axis_count++], error);
}

static bool read_axes(const CoshYaml *file, CoshSweep *sweep, GError **error)
{
    const CoshYaml *axes = cosh_sweep_section(file, "axes");
    if (!axes)
        return true;
    if (!cosh_yaml_expect(axes, COSH_YAML_MAP, error))
        return false;
    for (int of_workloads = 1; of_workloads >= 0; of_workloads--)
        for (size_t i = 0; i < axes->count; i++)
            if (!add_axis(axes->items[i], cosh_sweep_section(file, "set"), of_workloads, sweep, error))
                return false;
    double cases = cosh_space_size(&sweep->space, 0, sweep->space.workload_axis_count) * (double)sweep->workload_count;
    if (cases > COSH_MAX_CASES)
        return cosh_yaml_refuse(axes, error,
                                "the axes of workload keys make %.3g workloads, and the limit is %d; "
                                "give them fewer values",
                                cases, COSH_MAX_CASES);
    return true;
}

/* A top-level value that is no design key, read by a key's rules. */
static bool read_setting(const CoshYaml *file, CoshKey key, double *value, GError **error)
{
    const CoshYaml *node = cosh_sweep_section(file, key.name);
    key.unit = "";
    *value = key.default_value;
    return !node || cosh_yaml_value(node, &key, value, error);
}

/* A key's word stands for 0, but here 0 means no rows and the word means all of them. */
static bool read_keep_points(const CoshYaml *file, double *rows, GError **error)
{
    static const char *const words[] = {"all", NULL};
    const CoshKey key = {"keep_points", COSH_KIND_COUNT, .default_value = 1e6, .max = COSH_MAX_GRID_POINTS,
                         .choices = words};
    const CoshYaml *node = cosh_sweep_section(file, key.name);
    if (!read_setting(file, key, rows, error))
        return false;
    if (node && g_ascii_strcasecmp(node->text, words[0]) == 0)
        *rows = key.max;
    return true;
}

/* Decides how many points are evaluated, within the limits. */
static bool size_sweep(const CoshYaml *file, double budget, CoshSweep *sweep, GError **error)
{
    const CoshYaml *search = cosh_sweep_section(file, "search"), *limit = cosh_sweep_section(file, "budget");
    double size = cosh_space_size(&sweep->space, 0, sweep->space.axis_count), points = size;
    if (sweep->search != COSH_SEARCH_GRID) {
        if (!limit)
            return cosh_yaml_refuse(search, error, "search: %s needs a budget; add a line such as budget: 100000",
                                    search->text);
        points = MIN(budget, size);
    } else if (limit && budget < size) {
        if (!search)
            return cosh_yaml_refuse(limit, error, "a budget needs a search; add search: evolve, sobol or random");
        fprintf(stderr, "%s:%zu: search: grid evaluates every design, whatever the budget\n", sweep->path, limit->line);
    }
    const CoshYaml *cause = sweep->search == COSH_SEARCH_GRID ? cosh_sweep_section(file, "axes") : limit;
    if (points > COSH_MAX_GRID_POINTS)
        return cosh_yaml_refuse(cause, error,
                                "the axes make a grid of %.3g designs, and the limit is %g; "
                                "use fewer values, or search: evolve with a budget",
                                size, COSH_MAX_GRID_POINTS);
    if (sweep->engine == COSH_ENGINE_SIMULATOR && points * (double)sweep->workload_count > COSH_MAX_SIMULATIONS)
        return cosh_yaml_refuse(cause, error,
                                "%.3g designs are too many to simulate, as the limit is %g runs; "
                                "use engine: model, or a smaller budget",
                                points, COSH_MAX_SIMULATIONS);
    if (sweep->search >= COSH_SEARCH_SOBOL && points > COSH_MAX_REMEMBERED)
        return cosh_yaml_refuse(cause, error, "the budget of %s is limited to %g; lower it, or use search: random",
                                search->text, COSH_MAX_REMEMBERED);
    if (sweep->search == COSH_SEARCH_SOBOL && sweep->space.axis_count > COSH_MAX_SOBOL_AXES)
        return cosh_yaml_refuse(search, error, "sobol takes up to %d axes; use search: random", COSH_MAX_SOBOL_AXES);
    sweep->point_count = (uint64_t)points;
    return true;
}

static bool read_method(const CoshYaml *file, CoshSweep *sweep, GError **error)
{
    enum { SEARCH, ENGINE, BUDGET, SEED, VERIFY, SETTING_COUNT };
    static const CoshKey keys[SETTING_COUNT] = {
        [SEARCH] = {"search", COSH_KIND_CHOICE, .choices = cosh_search_names},
        [ENGINE] = {"engine", COSH_KIND_CHOICE, .choices = cosh_engine_names},
        [BUDGET] = {"budget", COSH_KIND_COUNT, .min = 1, .max = COSH_MAX_GRID_POINTS},
        [SEED] = {"seed", COSH_KIND_COUNT, .default_value = 1, .max = 0x1p53},
        [VERIFY] = {"verify", COSH_KIND_COUNT, .default_value = 16, .max = COSH_MAX_VERIFY},
    };
    double values[SETTING_COUNT], rows = 0;
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (!read_setting(file, keys[i], &values[i], error))
            return false;
    sweep->search = (CoshSearchKind)values[SEARCH];
    sweep->engine = (CoshEngine)values[ENGINE];
    sweep->seed = (uint64_t)values[SEED];
    sweep->verify = (uint64_t)values[VERIFY];
    if (!read_keep_points(file, &rows, error) || !size_sweep(file, values[BUDGET], sweep, error))
        return false;
    sweep->keep_points = MIN((uint64_t)rows, sweep->point_count);
    return true;
}

static bool read_path(const CoshYaml *node, const char *option, bool (*is_builtin)(const char *), char **path,
                      GError **error)
{
    if (option || !node) {
        *path = g_strdup(option);
        return true;
    }
    if (!cosh_yaml_expect(node, COSH_YAML_SCALAR, error))
        return false;
    *path = is_builtin && is_builtin(node->text) ? g_strdup(node->text) : cosh_yaml_path(node);
    return true;
}

CoshSweep *cosh_sweep_read(const char *path, const CoshOptions *options, GError **error)
{
    g_autoptr(CoshSweep) sweep = g_new0(CoshSweep, 1);
    sweep->path = g_strdup(path);
    sweep->base = cosh_design_default();
    sweep->fixed = g_array_new(FALSE, FALSE, sizeof(CoshFixedKey));
    g_array_set_clear_func(sweep->fixed, clear_fixed);
    g_autoptr(CoshYaml) file = cosh_yaml_load(path, error);
    bool read =
        file && cosh_yaml_expect_keys(file, sections, error) && read_workloads(file, sweep, error) &&
        read_fixed_keys(file, options, sweep, error) && read_axes(file, sweep, error) &&
        read_method(file, sweep, error) && cosh_goals_read(file, sweep, error) &&
        read_path(cosh_sweep_section(file, "technology"), options->technology, cosh_technology_is_builtin,
                  &sweep->technology, error) &&
        read_path(cosh_sweep_section(file, "calibration"), options->calibration, NULL, &sweep->calibration, error);
    return read ? g_steal_pointer(&sweep) : NULL;
}

void cosh_sweep_free(CoshSweep *sweep)
{
    if (!sweep)
        return;
    for (size_t i = 0; i < sweep->workload_count; i++) {
        g_free(sweep->workloads[i].name);
        g_free(sweep->workloads[i].source);
        cosh_spec_free(sweep->workloads[i].spec);
    }
    for (size_t i = 0; i < sweep->space.axis_count; i++)
        cosh_axis_clear(&sweep->space.axes[i]);
    g_array_unref(sweep->fixed);
    g_free(sweep->path);
    g_free(sweep->technology);
    g_free(sweep->calibration);
    g_free(sweep);
}

CoshDesign cosh_sweep_design(const CoshSweep *sweep, const CoshPoint *point)
{
    const CoshSpace *space = &sweep->space;
    CoshDesign design = sweep->base;
    for (size_t axis = space->workload_axis_count; axis < space->axis_count; axis++)
        cosh_key_set(space->axes[axis].key, &design, space->axes[axis].values[point->at[axis]]);
    return design;
}
