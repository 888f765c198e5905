#include "explorer/technology/load.h"

#include "explorer/technology/constant.h"
#include "model/design/design.h"
#include "workloads/text/value.h"

static const unsigned char low_yaml[] = {
#include "explorer/technology/low.yaml.inc"
};
static const unsigned char high_yaml[] = {
#include "explorer/technology/high.yaml.inc"
};

static const char *builtin_text(const char *name)
{
    if (g_str_equal(name, "low"))
        return (const char *)low_yaml;
    if (g_str_equal(name, "high"))
        return (const char *)high_yaml;
    return g_str_equal(name, "default") ? "{}" : NULL;
}

bool cosh_technology_is_builtin(const char *name)
{
    return builtin_text(name) != NULL;
}

/* Letter case counts, as it tells mW from MW; um2, um^2 and the same with a micro sign or a raised 2 are alike. */
static bool check_unit(const CoshConstant *constant, const CoshYaml *node, const char *unit, GError **error)
{
    g_autoptr(GString) plain = g_string_new(unit);
    static const char *const spellings[][2] = {{"\u00b5", "u"}, {"\u03bc", "u"}, {"\u00b2", "2"}, {"^", ""}, {" ", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 0);
    if (g_str_equal(plain->str, constant->unit))
        return true;
    if (!*constant->unit)
        return cosh_yaml_refuse(node, error, "%s has no unit, but is given in '%s'; write the number alone",
                                constant->name, unit);
    return cosh_yaml_refuse(node, error, "%s is in %s, not '%s'; convert the value to %s", constant->name,
                            constant->unit, unit, constant->unit);
}

/* A number, with or without its unit after it. */
static bool read_number(const CoshConstant *constant, size_t index, const CoshYaml *node, double *value, GError **error)
{
    if (!cosh_yaml_expect(node, COSH_YAML_SCALAR, error))
        return false;
    char *rest = NULL;
    g_ascii_strtod(node->text, &rest);
    g_autofree char *digits = g_strndup(node->text, (gsize)(rest - node->text));
    rest += strspn(rest, " ");
    if (!cosh_parse_number(digits, value) || (*rest && strchr(".,_0123456789", *rest)))
        return cosh_yaml_refuse(node, error, "%s cannot be '%s'; write a number such as %g", constant->name, node->text,
                                cosh_constant_values(constant, cosh_technology_default())[index]);
    if (*rest && !check_unit(constant, node, rest, error))
        return false;
    return cosh_constant_check(constant, index, *value, error) || cosh_yaml_locate(node, error);
}

static bool read_table(const CoshConstant *constant, const CoshYaml *node, double *values, GError **error)
{
    g_auto(GStrv) labels = g_new0(char *, constant->count + 1);
    for (size_t i = 0; i < constant->count; i++)
        labels[i] = cosh_constant_label(constant, i);
    g_autofree char *known = g_strjoinv(", ", labels);
    if (node->kind != COSH_YAML_MAP)
        return cosh_yaml_refuse(node, error, "%s has a value for each of %s; write those to change as {%s: %g}",
                                constant->name, known, labels[0], values[0]);

    for (size_t item = 0; item < node->count; item++) {
        const CoshYaml *entry = node->items[item];
        size_t index = 0;
        while (labels[index] && g_ascii_strcasecmp(labels[index], entry->key) != 0)
            index++;
        if (!labels[index])
            return cosh_yaml_refuse(entry, error, "%s has no value for '%s'; use one of %s", constant->name, entry->key,
                                    known);
        if (!read_number(constant, index, entry, &values[index], error))
            return false;
    }
    return true;
}

/* The value alone, or the whole entry as cosh technology prints it. */
static bool read_constant(const CoshConstant *constant, const CoshYaml *node, double *values, GError **error)
{
    static const char *const fields[] = {"value", "unit", "meaning", "source", NULL};
    bool is_scalar = constant->shape == COSH_CONSTANT_SCALAR;
    if (node->kind == COSH_YAML_MAP && (is_scalar || cosh_yaml_find(node, "value"))) {
        if (!cosh_yaml_expect_keys(node, fields, error))
            return false;
        const CoshYaml *unit = cosh_yaml_find(node, "unit"), *value = cosh_yaml_find(node, "value");
        if (unit && !(cosh_yaml_expect(unit, COSH_YAML_SCALAR, error) && check_unit(constant, unit, unit->text, error)))
            return false;
        if (!value)
            return cosh_yaml_refuse(node, error, "%s has no value; add 'value:' or remove the entry", constant->name);
        node = value;
    }
    return is_scalar ? read_number(constant, 0, node, values, error) : read_table(constant, node, values, error);
}

bool cosh_technology_override(CoshTechnology *technology, const CoshYaml *map, GError **error)
{
    g_autofree const char **names = g_new0(const char *, cosh_constant_count + 1);
    for (size_t i = 0; i < cosh_constant_count; i++)
        names[i] = cosh_constants[i].name;
    /* The constant nearest to node_nm or clock_mhz means something else, and would move every price. */
    for (size_t i = 0; map->kind == COSH_YAML_MAP && i < map->count; i++)
        if (cosh_keys_find(cosh_design_keys, map->items[i]->key))
            return cosh_yaml_refuse(map->items[i], error, "%s belongs to a design; give it with --design or --set",
                                    map->items[i]->key);
    if (!cosh_yaml_expect_keys(map, names, error))
        return false;

    CoshTechnology changed = *technology;
    for (size_t i = 0; i < cosh_constant_count; i++) {
        const CoshConstant *constant = &cosh_constants[i];
        const CoshYaml *node = cosh_yaml_find(map, constant->name);
        if (node && !read_constant(constant, node, cosh_constant_values(constant, &changed), error))
            return false;
    }
    *technology = changed;
    return true;
}

bool cosh_technology_apply(CoshTechnology *technology, const char *name, GError **error)
{
    if (!name)
        return true;
    const char *text = builtin_text(name);
    g_autoptr(CoshYaml) map = text ? cosh_yaml_parse(text, name, error) : cosh_yaml_load(name, error);
    return map && cosh_technology_override(technology, map, error);
}

CoshTechnology *cosh_technology_load(const char *name, GError **error)
{
    g_autoptr(CoshTechnology) technology = cosh_technology_copy(cosh_technology_default());
    return cosh_technology_apply(technology, name, error) ? g_steal_pointer(&technology) : NULL;
}
