#include "explorer/sweep/axis.h"

#include "explorer/output/print.h"
#include "explorer/sweep/sweep.h"
#include "workloads/text/value.h"

#include <math.h>

/* Lets a range reach its end although 0.1 has no exact double. */
static const double slack = 1e-9;

static bool is_whole(const CoshKey *key)
{
    return key->kind == COSH_KIND_COUNT || key->kind == COSH_KIND_BYTES;
}

/* The number that the user means: 0.3 and not 0.30000000000000004. */
static double tidy(const CoshKey *key, double value)
{
    if (is_whole(key) || value == round(value))
        return round(value);
    double scale = pow(10, CLAMP(13 - floor(log10(fabs(value))), 0, 22)); /* 14 digits; these powers are exact */
    return round(value * scale) / scale;
}

/* The folder is resolved by the system, as a ".." after a link does not lead back to where the link is. */
static char *absolute_path(const CoshYaml *node)
{
    g_autofree char *path = cosh_yaml_path(node);
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *resolved = realpath(folder, NULL); /* NULL for a pattern */
    return resolved ? g_build_filename(resolved, name, NULL) : g_canonicalize_filename(path, NULL);
}

/* --set takes a value on its own as it stands, and one inside brackets as YAML. */
static void append_scalar(GString *text, const char *value)
{
    bool plain = text->len == 0 || (*value && !value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./")]);
    g_autofree char *quoted = plain ? NULL : cosh_quoted_text(value);
    g_string_append(text, plain ? value : quoted);
}

static void append_flow(GString *text, const CoshYaml *node, bool is_path)
{
    if (node->kind == COSH_YAML_SCALAR) {
        g_autofree char *path = is_path ? absolute_path(node) : NULL;
        append_scalar(text, is_path ? path : node->text);
        return;
    }
    bool is_map = node->kind == COSH_YAML_MAP;
    g_string_append_c(text, is_map ? '{' : '[');
    for (size_t i = 0; i < node->count; i++) {
        const CoshYaml *item = node->items[i];
        g_string_append_printf(text, "%s%s%s", i ? ", " : "", is_map ? item->key : "", is_map ? ": " : "");
        append_flow(text, item, is_path && (!is_map || g_ascii_strcasecmp(item->key, "path") == 0));
    }
    g_string_append_c(text, is_map ? '}' : ']');
}

char *cosh_setting_text(const CoshYaml *node, const CoshKey *key)
{
    GString *text = g_string_new(NULL);
    append_flow(text, node, strcmp(key->name, "edges") == 0);
    return g_string_free(text, FALSE);
}

static bool reserve(const CoshYaml *node, CoshAxis *axis, double count, GError **error)
{
    double limit = cosh_is_design_key(axis->key) ? COSH_MAX_AXIS_VALUES : COSH_MAX_CASES;
    if (count > limit)
        return cosh_yaml_refuse(node, error, "%s has %.0f values, and the limit is %.0f; take larger steps",
                                axis->key->name, count, limit);
    axis->values = g_new(double, (size_t)count);
    if (!cosh_is_design_key(axis->key))
        axis->texts = g_new0(char *, (size_t)count + 1);
    return true;
}

/* `numeric` is the axis's key, or a stand-in for a key of text. */
static void append_number(CoshAxis *axis, const CoshKey *numeric, double value)
{
    if (axis->texts)
        axis->texts[axis->count] = cosh_value_format(numeric, value);
    axis->values[axis->count] = axis->key->kind == COSH_KIND_TEXT ? axis->count : value;
    axis->count++;
}

static bool read_list(const CoshYaml *node, CoshAxis *axis, GError **error)
{
    bool single = node->kind == COSH_YAML_SCALAR;
    size_t count = single ? 1 : node->count;
    if (count == 0)
        return cosh_yaml_refuse(node, error, "%s has no values; list some, or remove the axis", axis->key->name);
    if (!reserve(node, axis, (double)count, error))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        const CoshYaml *item = single ? node : node->items[i];
        double value = 0;
        if (axis->key->kind != COSH_KIND_TEXT) {
            if (!cosh_yaml_value(item, axis->key, &value, error))
                return false;
            if (g_hash_table_add(seen, cosh_value_format(axis->key, value)))
                append_number(axis, axis->key, value);
        } else if (!cosh_yaml_expect(item, COSH_YAML_SCALAR, error)) {
            return false;
        } else if (g_hash_table_add(seen, g_strdup(item->text))) {
            axis->values[axis->count] = axis->count;
            axis->texts[axis->count++] = cosh_setting_text(item, axis->key);
        }
    }
    return true;
}

typedef struct {
    double from, to;
    double step, factor; /* one of them is 0 */
} Range;

static bool read_stride(const CoshYaml *node, const CoshKey *key, Range *range, GError **error)
{
    const CoshYaml *step = cosh_yaml_find(node, "step"), *factor = cosh_yaml_find(node, "factor");
    if (!step && !factor && key->kind == COSH_KIND_COUNT) {
        range->step = 1;
        return true;
    }
    if (!step == !factor)
        return cosh_yaml_refuse(node, error, "the range of %s needs either a step or a factor; give one", key->name);
    g_autofree char *name = g_strdup_printf("the %s of %s", step ? "step" : "factor", key->name);
    if (step) {
        CoshKey rule = {name, key->kind, .min = is_whole(key) ? 1 : slack, .max = key->max, .unit = key->unit};
        return cosh_yaml_value(step, &rule, &range->step, error);
    }
    if (range->from <= 0)
        return cosh_yaml_refuse(node, error, "no factor leads up from %g; start %s above 0, or give a step",
                                range->from, key->name);
    CoshKey rule = {name, COSH_KIND_REAL, .min = 1.0001, .max = 1e9, .unit = "x"};
    return cosh_yaml_value(factor, &rule, &range->factor, error);
}

static bool read_bounds(const CoshYaml *node, const CoshKey *key, Range *range, GError **error)
{
    if (key->kind == COSH_KIND_CHOICE || key->kind == COSH_KIND_BOOL) {
        g_autofree char *choices = cosh_value_range(key);
        return cosh_yaml_refuse(node, error, "%s has no range; list its values, as in [%s]", key->name, choices);
    }
    if (!cosh_yaml_expect_keys(node, (const char *const[]){"from", "to", "step", "factor", NULL}, error))
        return false;
    const CoshYaml *from = cosh_yaml_find(node, "from"), *to = cosh_yaml_find(node, "to");
    if (!from || !to)
        return cosh_yaml_refuse(node, error, "the range of %s has no \"%s\"; write {from: A, to: B, step: C}",
                                key->name, from ? "to" : "from");
    if (!cosh_yaml_value(from, key, &range->from, error) || !cosh_yaml_value(to, key, &range->to, error))
        return false;
    if (range->from > range->to)
        return cosh_yaml_refuse(node, error, "the range of %s runs from %s down to %s; swap them", key->name,
                                from->text, to->text);
    return true;
}

static bool read_range(const CoshYaml *node, CoshAxis *axis, GError **error)
{
    const CoshKey any_number = {axis->key->name, COSH_KIND_REAL, .min = -1e18, .max = 1e18, .unit = ""};
    const CoshKey *key = axis->key->kind == COSH_KIND_TEXT ? &any_number : axis->key;
    Range range = {0};
    if (!read_bounds(node, key, &range, error) || !read_stride(node, key, &range, error))
        return false;
    double steps =
        range.step > 0 ? (range.to - range.from) / range.step : log(range.to / range.from) / log(range.factor);
    steps = floor(steps + slack);
    if (!reserve(node, axis, steps + 1, error))
        return false;
    double product = range.from, last = -INFINITY;
    for (uint32_t i = 0; i <= steps; i++) {
        double value = fmin(tidy(key, range.step > 0 ? range.from + i * range.step : product), range.to);
        if (!cosh_value_check(key, value, error))
            return cosh_yaml_locate(node, error);
        if (value > last)
            append_number(axis, key, value);
        last = value;
        product *= range.factor;
    }
    return true;
}

bool cosh_axis_read(const CoshYaml *node, const CoshKey *key, CoshAxis *axis, GError **error)
{
    *axis = (CoshAxis){.key = key, .line = node->line};
    return node->kind == COSH_YAML_MAP ? read_range(node, axis, error) : read_list(node, axis, error);
}
