#include "explorer/sweep/study.h"

#include "explorer/evaluate/parallel.h"
#include "explorer/output/progress.h"
#include "workloads/graph_cache.h"

static bool load_constants(CoshStudy *study, GError **error)
{
    const CoshSweep *sweep = study->sweep;
    if (sweep->calibration && !(study->calibration_file = cosh_calibration_file_load(sweep->calibration, error)))
        return false;
    study->technology = cosh_calibration_file_technology(study->calibration_file, sweep->technology, error);
    return study->technology != NULL;
}

static CoshSpec *case_spec(const CoshSweep *sweep, size_t index, GError **error)
{
    const CoshSpace *space = &sweep->space;
    CoshPoint point;
    cosh_space_decode(space, 0, space->workload_axis_count, index / sweep->workload_count, &point);
    g_autoptr(CoshSpec) spec = cosh_spec_copy(sweep->workloads[index % sweep->workload_count].spec);
    for (size_t i = 0; i < space->workload_axis_count; i++) {
        const CoshAxis *axis = &space->axes[i];
        g_autoptr(CoshYaml) setting = cosh_yaml_scalar_new(axis->key->name, axis->texts[point.at[i]], sweep->path);
        setting->line = axis->line;
        if (!cosh_spec_set(spec, setting, error))
            return NULL;
    }
    return g_steal_pointer(&spec);
}

static void note_file(CoshStudy *study, GHashTable *noted, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_hash_table_add(noted, g_strdup(path)))
        g_ptr_array_add(study->files, g_strdup(path));
}

/* Every value of every axis is checked, and every file found, before the first graph is read. */
static GPtrArray *case_specs(CoshStudy *study, GError **error)
{
    const CoshSweep *sweep = study->sweep;
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)cosh_spec_free);
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < study->case_count; i++) {
        CoshSpec *spec = case_spec(sweep, i, error);
        if (!spec)
            return NULL;
        g_ptr_array_add(specs, spec);
        g_auto(GStrv) files = cosh_spec_files(spec, error);
        if (!files)
            return NULL;
        note_file(study, noted, sweep->workloads[i % sweep->workload_count].source);
        for (char **file = files; *file; file++)
            note_file(study, noted, *file);
    }
    return g_steal_pointer(&specs);
}

static bool read_graphs(CoshStudy *study, GError **error)
{
    const CoshSweep *sweep = study->sweep;
    g_autoptr(GPtrArray) specs = case_specs(study, error);
    if (!specs)
        return false;
    g_autoptr(CoshGraphCache) graphs = cosh_graph_cache_new();
    g_auto(CoshProgress) progress = cosh_progress_start("workloads to read", 0, study->case_count);
    for (size_t i = 0; i < study->case_count; i++) {
        CoshCase *it = &study->cases[i];
        const char *name = sweep->workloads[i % sweep->workload_count].name;
        it->workload = cosh_graph_cache_workload(graphs, specs->pdata[i], &it->snapshot_rule, error);
        if (!it->workload) {
            g_prefix_error(error, "%s: workload %s: ", sweep->path, name);
            return false;
        }
        it->calibration = cosh_calibration_file_for(study->calibration_file, it->workload, name);
        cosh_progress_add(&progress, 1);
    }
    return true;
}

static bool profile_case(void *context, size_t index, GError **error)
{
    const CoshStudy *study = context;
    CoshCase *it = &study->cases[index];
    it->model = cosh_model_new(it->workload, study->technology, it->calibration, error);
    return it->model != NULL;
}

CoshStudy *cosh_study_new(const CoshSweep *sweep, GError **error)
{
    g_autoptr(CoshStudy) study = g_new0(CoshStudy, 1);
    study->sweep = sweep;
    study->case_count =
        (size_t)cosh_space_size(&sweep->space, 0, sweep->space.workload_axis_count) * sweep->workload_count;
    study->cases = g_new0(CoshCase, study->case_count);
    study->files = g_ptr_array_new_with_free_func(g_free);
    bool ready = load_constants(study, error) && read_graphs(study, error) &&
                 cosh_run_in_parallel("workloads to profile", study->case_count, profile_case, study, error);
    return ready ? g_steal_pointer(&study) : NULL;
}

void cosh_study_free(CoshStudy *study)
{
    if (!study)
        return;
    for (CoshCase *it = study->cases; it < study->cases + study->case_count; it++) {
        g_clear_pointer(&it->model, cosh_model_free);
        g_clear_pointer(&it->workload, cosh_workload_free);
        g_free(it->snapshot_rule);
    }
    g_free(study->cases);
    g_ptr_array_unref(study->files);
    g_clear_pointer(&study->calibration_file, cosh_calibration_file_free);
    g_clear_pointer(&study->technology, cosh_technology_free);
    g_free(study);
}

const CoshCase *cosh_study_cases(const CoshStudy *study, const CoshPoint *point)
{
    return study->cases + cosh_space_variant(&study->sweep->space, point) * study->sweep->workload_count;
}

void cosh_estimate_each(const CoshSweep *sweep, const CoshCase *cases, const CoshDesign *design, CoshResult *results)
{
    for (size_t i = 0; i < sweep->workload_count; i++)
        cosh_estimate(cases[i].model, design, &results[i]);
}

void cosh_study_estimate(const CoshStudy *study, const CoshPoint *point, CoshResult *results)
{
    CoshDesign design = cosh_sweep_design(study->sweep, point);
    cosh_estimate_each(study->sweep, cosh_study_cases(study, point), &design, results);
}
