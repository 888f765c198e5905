#include "workloads/text/value.h"

#include "workloads/text/names.h"
#include <math.h>

typedef struct {
    const char *name;
    double scale;
} Suffix;

static const Suffix size_suffixes[] = {
    {"GiB", COSH_GIB}, {"MiB", COSH_MIB}, {"KiB", COSH_KIB}, {"B", 1},        {"GB", COSH_GIB}, {"MB", COSH_MIB},
    {"KB", COSH_KIB},  {"G", COSH_GIB},   {"M", COSH_MIB},   {"K", COSH_KIB}, {"bytes", 1},
};

static const struct {
    const char *unit;
    Suffix suffix;
} other_units[] = {
    {"MHz", {"GHz", 1e3}}, {"s", {"ms", 1e-3}}, {"s", {"us", 1e-6}}, {"s", {"µs", 1e-6}},
    {"s", {"ns", 1e-9}},   {"J", {"mJ", 1e-3}}, {"J", {"uJ", 1e-6}}, {"J", {"µJ", 1e-6}},
    {"J", {"nJ", 1e-9}},   {"W", {"mW", 1e-3}}, {"mm2", {"mm²", 1}}, {"mm2", {"mm^2", 1}},
};

static const char *const truths[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};

/* Reads the decimal number that the text starts with and returns what follows, or NULL. */
static const char *leading_number(const char *text, double *value)
{
    text += strspn(text, " \t");
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    size_t length = (size_t)(end - text);
    if (length == 0 || strspn(text, "0123456789+-.eE") < length || !isfinite(*value))
        return NULL;
    return end + strspn(end, " \t");
}

bool cosh_parse_number(const char *text, double *value)
{
    const char *rest = leading_number(text, value);
    return rest && !*rest;
}

static bool find_word(const char *const *words, const char *text, double *index)
{
    for (size_t i = 0; words && words[i]; i++) {
        if (g_ascii_strcasecmp(words[i], text) == 0) {
            *index = (double)i;
            return true;
        }
    }
    return false;
}

/* "Mb" is a megabit on a memory's data sheet, and a megabyte in much else. */
static bool may_be_bits(const char *text)
{
    const char *unit = text + strspn(text, "0123456789. ");
    return g_strv_contains((const char *const[]){"Kb", "Mb", "Gb", "Kib", "Mib", "Gib", NULL}, unit);
}

/* 1.1 GHz is 1100 MHz, without the last bit of a binary product. */
static double decimal_product(double value, double scale)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value * scale), NULL);
}

static bool apply_suffix(const CoshKey *key, const char *suffix, double *value)
{
    if (!*suffix || g_ascii_strcasecmp(suffix, key->unit) == 0)
        return true;
    if (key->kind == COSH_KIND_REAL && key->max <= 1 && strcmp(suffix, "%") == 0) {
        *value /= 100;
        return true;
    }
    for (size_t i = 0; key->kind == COSH_KIND_BYTES && i < G_N_ELEMENTS(size_suffixes); i++) {
        if (g_ascii_strcasecmp(suffix, size_suffixes[i].name) == 0) {
            *value = size_suffixes[i].scale > 1 ? round(*value * size_suffixes[i].scale) : *value;
            return !may_be_bits(suffix);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(other_units); i++) {
        if (g_str_equal(key->unit, other_units[i].unit) && !g_ascii_strcasecmp(suffix, other_units[i].suffix.name)) {
            *value = decimal_product(*value, other_units[i].suffix.scale);
            return true;
        }
    }
    return false;
}

/* YAML lets people write 1_000_000. */
static void drop_digit_separators(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++)
        if (*in != '_' || out == text || !g_ascii_isdigit(out[-1]) || !g_ascii_isdigit(in[1]))
            *out++ = *in;
    *out = '\0';
}

static bool is_legal(const CoshKey *key, double value)
{
    return value >= key->min && value <= key->max && (key->kind == COSH_KIND_REAL || value == floor(value));
}

static bool refuse_value(const CoshKey *key, const char *text, GError **error)
{
    static const char *const wanted[] = {
        [COSH_KIND_COUNT] = "a whole number from ",
        [COSH_KIND_BYTES] = "a whole number of bytes from ",
        [COSH_KIND_REAL] = "a number from ",
        [COSH_KIND_CHOICE] = "one of ",
        [COSH_KIND_BOOL] = "one of ",
        [COSH_KIND_TEXT] = "",
    };
    g_autofree char *range = cosh_value_range(key);
    const char *hint = strchr(text, ',') ? " (one value, with a decimal point and no commas)" : "";
    if (key->kind == COSH_KIND_BYTES && may_be_bits(text))
        hint = " (a small b may mean bits; write B for bytes)";
    g_autofree char *shown = cosh_excerpt(text);
    return cosh_refuse(error, "%s cannot be \"%s\"; give %s%s%s", key->name, shown, wanted[key->kind], range, hint);
}

bool cosh_value_parse(const CoshKey *key, const char *text, double *value, GError **error)
{
    g_autofree char *word = g_strstrip(g_strdup(text));
    if (find_word(key->choices, word, value))
        return true;
    if (key->kind == COSH_KIND_BOOL && find_word(truths, word, value)) {
        *value = fmod(*value, 2);
        return true;
    }
    /* A YAML 1.1 library loads "off" as a boolean, and saves it as "false". */
    if (g_ascii_strcasecmp(word, "false") == 0 && find_word(key->choices, "off", value))
        return true;
    if (key->kind == COSH_KIND_CHOICE || key->kind == COSH_KIND_BOOL)
        return refuse_value(key, text, error);
    drop_digit_separators(word);
    const char *suffix = leading_number(word, value);
    if (!suffix || !apply_suffix(key, suffix, value) || !is_legal(key, *value))
        return refuse_value(key, text, error);
    *value += 0.0; /* -0 becomes 0 */
    return true;
}

bool cosh_value_check(const CoshKey *key, double value, GError **error)
{
    char text[COSH_NUMBER_CHARS];
    return is_legal(key, value) || refuse_value(key, cosh_format_number(text, value), error);
}

char *cosh_format_number(char text[COSH_NUMBER_CHARS], double value)
{
    *cosh_put_number(text, value) = '\0';
    return text;
}

char *cosh_value_format(const CoshKey *key, double value)
{
    const char *word = cosh_key_word(key, value);
    if (word)
        return g_strdup(word);
    char text[COSH_NUMBER_CHARS];
    for (size_t i = 0; key->kind == COSH_KIND_BYTES && i < G_N_ELEMENTS(size_suffixes); i++)
        if (fmod(value, size_suffixes[i].scale) == 0)
            return g_strconcat(cosh_format_number(text, value / size_suffixes[i].scale), size_suffixes[i].name, NULL);
    return g_strdup(cosh_format_number(text, value));
}

char *cosh_value_range(const CoshKey *key)
{
    if (key->kind == COSH_KIND_BOOL)
        return g_strdup("true, false");
    if (key->kind == COSH_KIND_CHOICE)
        return g_strjoinv(", ", (char **)key->choices);
    if (key->kind == COSH_KIND_TEXT)
        return g_strdup("text");
    g_autofree char *min = cosh_value_format(key, key->min);
    g_autofree char *max = cosh_value_format(key, key->max);
    return key->choices ? g_strdup_printf("%s to %s, or %s", min, max, key->choices[0])
                        : g_strdup_printf("%s to %s", min, max);
}
