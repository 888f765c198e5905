#include "workloads/text/yaml.h"

#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

CoshYaml *cosh_yaml_scalar_new(const char *key, const char *text, const char *origin)
{
    CoshYaml *node = g_new(CoshYaml, 1);
    *node = (CoshYaml){.origin = g_intern_string(origin), .key = g_strdup(key), .text = g_strdup(text)};
    return node;
}

void cosh_yaml_free(CoshYaml *node)
{
    if (!node)
        return;
    for (size_t i = 0; i < node->count; i++)
        cosh_yaml_free(node->items[i]);
    g_free(node->items);
    g_free(node->key);
    g_free(node->text);
    g_free(node);
}

const CoshYaml *cosh_yaml_find(const CoshYaml *map, const char *key)
{
    for (size_t i = 0; map->kind == COSH_YAML_MAP && i < map->count; i++)
        if (g_ascii_strcasecmp(map->items[i]->key, key) == 0)
            return map->items[i];
    return NULL;
}

bool cosh_yaml_expect(const CoshYaml *node, CoshYamlKind kind, GError **error)
{
    static const char *const found[] = {"a single value", "a list", "a map"};
    static const char *const wanted[] = {"a single value", "a list such as [a, b]",
                                         "\"key: value\" pairs, with a space after each colon"};
    return node->kind == kind ||
           cosh_yaml_refuse(node, error, "%.60s is %s; give %s", node->key ? node->key : "this",
                            node->text && !*node->text ? "empty" : found[node->kind], wanted[kind]);
}

bool cosh_yaml_expect_keys(const CoshYaml *map, const char *const *known, GError **error)
{
    if (!cosh_yaml_expect(map, COSH_YAML_MAP, error))
        return false;
    for (size_t i = 0; i < map->count; i++) {
        const char *const *name = known;
        while (*name && g_ascii_strcasecmp(*name, map->items[i]->key) != 0)
            name++;
        if (!*name) {
            cosh_refuse_unknown(error, "key", map->items[i]->key, known);
            return cosh_yaml_locate(map->items[i], error);
        }
    }
    return true;
}

bool cosh_yaml_value(const CoshYaml *node, const CoshKey *key, double *value, GError **error)
{
    return cosh_yaml_expect(node, COSH_YAML_SCALAR, error) &&
           (cosh_value_parse(key, node->text, value, error) || cosh_yaml_locate(node, error));
}

bool cosh_yaml_refuse(const CoshYaml *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(COSH_ERROR, COSH_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return cosh_yaml_locate(node, error);
}

bool cosh_yaml_locate(const CoshYaml *node, GError **error)
{
    if (node->line)
        g_prefix_error(error, "%s:%zu: ", node->origin, node->line);
    else
        g_prefix_error(error, "%s: ", node->origin);
    return false;
}

char *cosh_yaml_path(const CoshYaml *node)
{
    if (g_str_has_prefix(node->text, "~/"))
        return g_build_filename(g_get_home_dir(), node->text + 1, NULL);
    g_autofree char *folder = g_path_get_dirname(node->origin);
    if (!node->line || g_path_is_absolute(node->text) || strcmp(folder, ".") == 0)
        return g_strdup(node->text);
    return g_build_filename(folder, node->text, NULL);
}
