#include "workloads/edges/files.h"

#include "model/graph/limits.h"
#include "workloads/edges/columns.h"
#include "workloads/text/names.h"

#include <glob.h>

#define GLOB_CHARACTERS "*?[\\"

static void free_file(void *data)
{
    CoshEdgeFile *file = data;
    g_free(file->path);
    g_free(file->origin);
    g_free(file->columns);
    g_free(file->src_type);
    g_free(file->dst_type);
    g_free(file->edge_type);
    g_free(file);
}

static CoshEdgeFile *add_file(GPtrArray *files)
{
    CoshEdgeFile *file = g_new0(CoshEdgeFile, 1);
    g_ptr_array_add(files, file);
    return file;
}

/* A pattern in which the first `literal_length` bytes of the path match only themselves. */
static char *pattern_of(const char *path, size_t literal_length)
{
    GString *pattern = g_string_new(NULL);
    for (size_t i = 0; path[i]; i++) {
        if (i < literal_length && strchr(GLOB_CHARACTERS, path[i]))
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, path[i]);
    }
    return g_string_free(pattern, false);
}

static char *path_of(const char *pattern)
{
    char *path = g_strdup(pattern), *out = path;
    for (; *pattern; pattern++) {
        pattern += *pattern == '\\' && pattern[1] && strchr(GLOB_CHARACTERS, pattern[1]);
        *out++ = *pattern;
    }
    *out = '\0';
    return path;
}

GPtrArray *cosh_edge_files_of_path(const char *path)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(free_file);
    add_file(files)->path = pattern_of(path, g_file_test(path, G_FILE_TEST_EXISTS) ? strlen(path) : 0);
    return files;
}

char *cosh_edge_text_of(const CoshYaml *node, GError **error)
{
    if (!cosh_yaml_expect(node, COSH_YAML_SCALAR, error))
        return NULL;
    g_autofree char *text = g_strstrip(g_strdup(node->text));
    if (!*text)
        cosh_yaml_refuse(node, error, "%s has no value; give one or remove the key", node->key ? node->key : "an item");
    return *text ? g_steal_pointer(&text) : NULL;
}

char *cosh_edge_columns_of(const CoshYaml *node, GError **error)
{
    g_autoptr(GString) words = g_string_new(node->text);
    if (node->kind == COSH_YAML_MAP && !cosh_yaml_expect(node, COSH_YAML_LIST, error))
        return NULL;
    for (size_t i = 0; i < node->count; i++) {
        g_autofree char *word = cosh_edge_text_of(node->items[i], error);
        if (!word)
            return NULL;
        g_string_append_printf(words, " %s", g_strdelimit(word, " ", '_'));
    }
    char *columns = cosh_columns_parse(words->str, error);
    if (!columns)
        cosh_yaml_locate(node, error);
    return columns;
}

/* Only what the user wrote is a pattern, and not the folder of the file in which they wrote it. */
static bool parse_path(const CoshYaml *node, CoshEdgeFile *file, GError **error)
{
    g_autofree char *text = cosh_edge_text_of(node, error);
    if (!text)
        return false;
    g_autofree char *path = cosh_yaml_path(node);
    size_t folder_length = g_str_has_suffix(path, node->text) ? strlen(path) - strlen(node->text) : 0;
    file->path = pattern_of(path, g_file_test(path, G_FILE_TEST_EXISTS) ? strlen(path) : folder_length);
    file->origin = node->line ? g_strdup_printf("%s:%zu", node->origin, node->line) : g_strdup(node->origin);
    return true;
}

static bool parse_entry(const CoshYaml *node, CoshEdgeFile *file, GError **error)
{
    static const char *const keys[] = {"columns", "src_type", "dst_type", "edge_type", "path", NULL};
    char **values[] = {&file->columns, &file->src_type, &file->dst_type, &file->edge_type};
    if (node->kind != COSH_YAML_MAP)
        return parse_path(node, file, error);
    if (!cosh_yaml_expect_keys(node, keys, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        const CoshYaml *value = cosh_yaml_find(node, keys[i]);
        if (!value)
            continue;
        *values[i] = values[i] == &file->columns ? cosh_edge_columns_of(value, error) : cosh_edge_text_of(value, error);
        if (!*values[i])
            return false;
    }
    const CoshYaml *path = cosh_yaml_find(node, "path");
    return path ? parse_path(path, file, error)
                : cosh_yaml_refuse(node, error, "this entry of edges names no file; add \"path: FILE\"");
}

GPtrArray *cosh_edge_files_parse(const CoshYaml *edges, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    bool is_list = edges->kind == COSH_YAML_LIST;
    if (is_list && edges->count == 0) {
        cosh_yaml_refuse(edges, error, "edges is an empty list; name at least one file");
        return NULL;
    }
    for (size_t i = 0; i < (is_list ? edges->count : 1); i++)
        if (!parse_entry(is_list ? edges->items[i] : edges, add_file(files), error))
            return NULL;
    return g_steal_pointer(&files);
}

static void add_match(GPtrArray *files, const CoshEdgeFile *entry, const char *path)
{
    *add_file(files) = (CoshEdgeFile){
        .path = g_strdup(path),
        .columns = g_strdup(entry->columns),
        .src_type = g_strdup(entry->src_type),
        .dst_type = g_strdup(entry->dst_type),
        .edge_type = g_strdup(entry->edge_type),
    };
}

static bool expand_entry(const CoshEdgeFile *entry, GPtrArray *files, GError **error)
{
    g_autofree char *path = path_of(entry->path);
    unsigned before = files->len;
    glob_t found = {0};
    if (strcmp(path, "-") == 0)
        add_match(files, entry, path);
    else if (glob(entry->path, GLOB_NOSORT | GLOB_MARK, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (!g_str_has_suffix(found.gl_pathv[i], "/") && !cosh_is_yaml_name(found.gl_pathv[i]))
                add_match(files, entry, found.gl_pathv[i]);
    globfree(&found);
    if (files->len > before)
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        cosh_refuse(error, "%s is a folder; name its edge lists, as in \"%s/*.txt\"", path, path);
    else
        cosh_refuse(
            error, "there is no edge list %s; check the path, which in a workload file is relative to that file", path);
    if (entry->origin)
        g_prefix_error(error, "%s: ", entry->origin);
    return false;
}

static int compare_paths(const void *a, const void *b)
{
    return cosh_natural_compare((*(CoshEdgeFile *const *)a)->path, (*(CoshEdgeFile *const *)b)->path);
}

GPtrArray *cosh_edge_files_expand(const GPtrArray *patterns, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    for (unsigned i = 0; i < patterns->len; i++) {
        if (!expand_entry(patterns->pdata[i], files, error))
            return NULL;
        if (files->len > COSH_MAX_SNAPSHOTS) {
            cosh_refuse(error, "edges is past the limit of %u files; join them", COSH_MAX_SNAPSHOTS);
            return NULL;
        }
    }
    g_ptr_array_sort(files, compare_paths);
    return g_steal_pointer(&files);
}

bool cosh_is_yaml_name(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (g_ascii_strcasecmp(extension, ".yaml") == 0 || g_ascii_strcasecmp(extension, ".yml") == 0);
}
