#include "workloads/spec.h"

#include "model/design/design.h"
#include "workloads/edges/files.h"
#include "workloads/edges/timeline.h"
#include "workloads/generator/presets.h"
#include "workloads/graph_keys.h"
#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

#define FOLDER_WORKLOAD "workload.yaml"

struct CoshSpec {
    char *origin, *name;
    bool is_preset;
    GPtrArray *patterns; /* the `edges` key; NULL for a generated graph. Never changed, so copies share it */
    uint64_t given;      /* a bit for each graph key that was set */
    CoshGraphSettings settings;
    CoshNetwork network;
};

static const CoshKey *keys_end(void)
{
    return cosh_graph_keys.keys + cosh_graph_keys.count;
}

static char **text_of(const CoshSpec *spec, const CoshKey *key)
{
    return (char **)((char *)&spec->settings + key->offset);
}

static uint64_t bit_of(const CoshKey *key)
{
    return UINT64_C(1) << (key - cosh_graph_keys.keys);
}

static bool is_given(const CoshSpec *spec, const char *name)
{
    return spec->given & bit_of(cosh_keys_find(cosh_graph_keys, name));
}

static bool is_named(const CoshKey *key, const char *name)
{
    return strcmp(key->name, name) == 0;
}

static bool is_generator_key(const CoshKey *key)
{
    return key->offset >= offsetof(CoshGraphSettings, generator);
}

static bool set_text(CoshSpec *spec, const CoshKey *key, const CoshYaml *setting, GError **error)
{
    if (is_named(key, "edges")) {
        GPtrArray *patterns = cosh_edge_files_parse(setting, error);
        if (patterns) {
            g_clear_pointer(&spec->patterns, g_ptr_array_unref);
            spec->patterns = patterns;
        }
        return patterns != NULL;
    }
    g_autofree char *text =
        is_named(key, "columns") ? cosh_edge_columns_of(setting, error) : cosh_edge_text_of(setting, error);
    if (!text)
        return false;
    CoshInstant step;
    bool has_unit = false;
    if (is_named(key, "time_step") && !cosh_step_parse(text, &step, &has_unit, error))
        return cosh_yaml_locate(setting, error);
    g_free(*text_of(spec, key));
    *text_of(spec, key) = g_steal_pointer(&text);
    return true;
}

static bool refuse_key(const CoshYaml *setting, GError **error)
{
    if (cosh_keys_find(cosh_design_keys, setting->key))
        return cosh_yaml_refuse(
            setting, error, "%s belongs to a design, not to a workload; give it with --design or --set", setting->key);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const CoshKey *key = cosh_graph_keys.keys; key < keys_end(); key++)
        g_ptr_array_add(names, (char *)key->name);
    for (size_t i = 0; i < cosh_network_keys.count; i++)
        g_ptr_array_add(names, (char *)cosh_network_keys.keys[i].name);
    g_ptr_array_add(names, NULL);
    cosh_refuse_unknown(error, "key", setting->key, (const char *const *)names->pdata);
    return cosh_yaml_locate(setting, error);
}

bool cosh_spec_set(CoshSpec *spec, const CoshYaml *setting, GError **error)
{
    const CoshKey *key = cosh_keys_find(cosh_graph_keys, setting->key);
    key = key ? key : cosh_keys_find(cosh_network_keys, setting->key);
    if (!key)
        return refuse_key(setting, error);
    double value = 0;
    if (!(key->kind == COSH_KIND_TEXT ? set_text(spec, key, setting, error)
                                      : cosh_yaml_value(setting, key, &value, error)))
        return false;
    if (key->role == COSH_ROLE_NETWORK) {
        cosh_key_set(key, &spec->network, value);
        return true;
    }
    if (key->kind != COSH_KIND_TEXT)
        cosh_key_set(key, &spec->settings, value);
    spec->given |= bit_of(key);
    /* Each is a way to cut time, and the later one holds. */
    if (is_named(key, "snapshots") || is_named(key, "time_step"))
        spec->given &= ~bit_of(cosh_keys_find(cosh_graph_keys, is_named(key, "snapshots") ? "time_step" : "snapshots"));
    return true;
}

static bool load_workload_file(CoshSpec *spec, GError **error)
{
    g_autoptr(CoshYaml) file = cosh_yaml_load(spec->origin, error);
    if (!file)
        return false;
    for (size_t i = 0; i < file->count; i++)
        if (!cosh_spec_set(spec, file->items[i], error))
            return false;
    if (cosh_yaml_find(file, "snapshots") && cosh_yaml_find(file, "time_step"))
        return cosh_yaml_refuse(cosh_yaml_find(file, "time_step"), error,
                                "time_step and snapshots both say how to cut time; remove one");
    return true;
}

static char *short_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    if (g_ascii_strcasecmp(name, FOLDER_WORKLOAD) == 0) {
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        g_autofree char *folder = g_path_get_dirname(absolute);
        return g_path_get_basename(folder);
    }
    static const char *const extensions[] = {".gz", ".csv", ".tsv", ".txt", ".edges", ".yaml", ".yml"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        char *dot = strrchr(name, '.');
        if (dot && dot > name && g_ascii_strcasecmp(dot, extensions[i]) == 0)
            *dot = '\0';
    }
    return g_steal_pointer(&name);
}

static bool refuse_name(const char *name, GError **error)
{
    g_autoptr(GString) presets = g_string_new(NULL);
    for (size_t i = 0; i < cosh_preset_count; i++)
        g_string_append_printf(presets, "%s%s", i ? ", " : "", cosh_presets[i].name);
    return cosh_refuse(error, "%s: there is no such file or preset; give an edge list, a workload file, or one of %s",
                       name, presets->str);
}

CoshSpec *cosh_spec_open(const char *name, GError **error)
{
    g_autoptr(CoshSpec) spec = g_new0(CoshSpec, 1);
    cosh_keys_set_defaults(cosh_graph_keys, &spec->settings);
    spec->network = cosh_network_default();
    const CoshPreset *preset = cosh_preset_find(name);
    g_autofree char *inside = g_build_filename(name, FOLDER_WORKLOAD, NULL);
    spec->origin = g_strdup(!preset && *name && g_file_test(inside, G_FILE_TEST_EXISTS) ? inside : name);
    spec->name = preset ? g_strdup(preset->name) : short_name(spec->origin);
    if (preset) {
        spec->is_preset = true;
        spec->settings.generator = preset->generator;
    } else if (cosh_is_yaml_name(spec->origin)) {
        if (!load_workload_file(spec, error))
            return NULL;
    } else if (g_file_test(name, G_FILE_TEST_EXISTS) || strpbrk(name, "*?[") || strcmp(name, "-") == 0) {
        spec->patterns = cosh_edge_files_of_path(name);
    } else {
        refuse_name(name, error);
        return NULL;
    }
    return g_steal_pointer(&spec);
}

CoshSpec *cosh_spec_copy(const CoshSpec *spec)
{
    CoshSpec *copy = g_memdup2(spec, sizeof *spec);
    copy->origin = g_strdup(spec->origin);
    copy->name = g_strdup(spec->name);
    copy->patterns = spec->patterns ? g_ptr_array_ref(spec->patterns) : NULL;
    for (const CoshKey *key = cosh_graph_keys.keys; key < keys_end(); key++)
        if (key->kind == COSH_KIND_TEXT)
            *text_of(copy, key) = g_strdup(*text_of(spec, key));
    return copy;
}

void cosh_spec_free(CoshSpec *spec)
{
    if (!spec)
        return;
    for (const CoshKey *key = cosh_graph_keys.keys; key < keys_end(); key++)
        if (key->kind == COSH_KIND_TEXT)
            g_free(*text_of(spec, key));
    g_clear_pointer(&spec->patterns, g_ptr_array_unref);
    g_free(spec->origin);
    g_free(spec->name);
    g_free(spec);
}

const char *cosh_spec_name(const CoshSpec *spec)
{
    return spec->name;
}

const CoshNetwork *cosh_spec_network(const CoshSpec *spec)
{
    return &spec->network;
}

static void append_text(GString *identity, const char *name, const char *text)
{
    if (text)
        g_string_append_printf(identity, "%s=%zu:%s ", name, strlen(text), text);
}

char *cosh_spec_graph_identity(const CoshSpec *spec)
{
    GString *identity = g_string_new(NULL);
    append_text(identity, "preset", spec->is_preset ? spec->name : NULL);
    for (unsigned i = 0; spec->patterns && i < spec->patterns->len; i++) {
        const CoshEdgeFile *file = spec->patterns->pdata[i];
        append_text(identity, "path", file->path);
        append_text(identity, "path.columns", file->columns);
        append_text(identity, "path.src_type", file->src_type);
        append_text(identity, "path.dst_type", file->dst_type);
        append_text(identity, "path.edge_type", file->edge_type);
    }
    for (const CoshKey *key = cosh_graph_keys.keys; key < keys_end(); key++) {
        char number[COSH_NUMBER_CHARS];
        if (spec->given & bit_of(key))
            append_text(identity, key->name,
                        key->kind == COSH_KIND_TEXT ? *text_of(spec, key)
                                                    : cosh_format_number(number, cosh_key_get(key, &spec->settings)));
    }
    return g_string_free(identity, false);
}

char **cosh_spec_files(const CoshSpec *spec, GError **error)
{
    g_autoptr(GPtrArray) files = spec->patterns ? cosh_edge_files_expand(spec->patterns, error) : g_ptr_array_new();
    if (!files)
        return NULL;
    char **paths = g_new0(char *, files->len + 1);
    for (unsigned i = 0; i < files->len; i++)
        paths[i] = g_strdup(((const CoshEdgeFile *)files->pdata[i])->path);
    return paths;
}

/* No key is accepted and then ignored. */
static bool check_keys(const CoshSpec *spec, GError **error)
{
    bool describes_graph = spec->patterns || spec->is_preset;
    for (const CoshKey *key = cosh_graph_keys.keys; key < keys_end(); key++) {
        if (!(spec->given & bit_of(key)) || is_named(key, "snapshots") || is_named(key, "window"))
            continue;
        if (spec->patterns && is_generator_key(key))
            return cosh_refuse(error,
                               "%s: %s shapes a generated graph, and this one is read from edges; remove the key",
                               spec->origin, key->name);
        if (!spec->patterns && !is_generator_key(key))
            return cosh_refuse(error,
                               "%s: %s is for edge lists, and this graph is generated; remove the key, or set edges",
                               spec->origin, key->name);
        describes_graph = true;
    }
    return describes_graph ||
           cosh_refuse(error,
                       "%s: no graph is described; add \"edges: FILE\", or keys such as vertices to generate one",
                       spec->origin);
}

static CoshGraph *generate(const CoshSpec *spec, CoshReading *reading, GError **error)
{
    CoshGenerator generator = spec->settings.generator;
    if (is_given(spec, "snapshots") && spec->settings.edges.snapshots != COSH_EACH)
        generator.snapshots = spec->settings.edges.snapshots;
    if (is_given(spec, "window"))
        generator.window = spec->settings.edges.window;
    generator.churn_may_rise = !is_given(spec, "churn");
    CoshGraph *graph = cosh_generate(&generator, error);
    if (graph)
        reading->snapshot_rule =
            g_strdup_printf("synthetic, %u snapshot%s", graph->snapshot_count, graph->snapshot_count > 1 ? "s" : "");
    else
        g_prefix_error(error, "%s: ", spec->origin);
    return graph;
}

static CoshGraph *read_edges(const CoshSpec *spec, CoshReading *reading, GError **error)
{
    CoshEdgeOptions options = spec->settings.edges;
    options.snapshots = is_given(spec, "snapshots") ? options.snapshots : COSH_UNSET;
    options.time_step = is_given(spec, "time_step") ? options.time_step : NULL;
    options.undirected_is_set = is_given(spec, "undirected");
    g_autoptr(GPtrArray) files = cosh_edge_files_expand(spec->patterns, error);
    return files ? cosh_edge_lists_read(files, &options, spec->origin, reading, error) : NULL;
}

CoshGraph *cosh_spec_read(const CoshSpec *spec, CoshReading *reading, GError **error)
{
    if (!check_keys(spec, error))
        return NULL;
    CoshGraph *graph = spec->patterns ? read_edges(spec, reading, error) : generate(spec, reading, error);
    if (graph && graph->window_count > 1) {
        g_autofree char *rule = reading->snapshot_rule;
        reading->snapshot_rule = g_strdup_printf("%s, window %u", rule, graph->windows[0].snapshot_count);
    }
    return graph;
}

CoshGraph *cosh_spec_build_graph(const CoshSpec *spec, char **snapshot_rule, GError **error)
{
    g_auto(CoshReading) reading = {0};
    CoshGraph *graph = cosh_spec_read(spec, &reading, error);
    if (graph)
        *snapshot_rule = g_steal_pointer(&reading.snapshot_rule);
    return graph;
}
