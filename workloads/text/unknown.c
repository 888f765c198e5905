#include "workloads/text/unknown.h"

#include "workloads/text/names.h"

enum { SLIP_EDITS = 3, MOST_LISTED = 16 };

/* Levenshtein distance between the first characters of two names, whatever their case. */
static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 64 };
    size_t row[LONGEST + 1];
    size_t b_length = strnlen(b, LONGEST);
    for (size_t j = 0; j <= LONGEST; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replace = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

const char *cosh_nearest_name(const char *name, const char *const *known, size_t *distance)
{
    const char *nearest = NULL;
    *distance = SIZE_MAX;
    for (; *known; known++) {
        size_t edits = edit_distance(name, *known);
        /* Part of a name, such as "latency", means the whole rather than another short word. */
        if (strlen(name) >= 3 && strstr(*known, name))
            edits = MIN(edits, SLIP_EDITS);
        if (edits < *distance) {
            *distance = edits;
            nearest = *known;
        }
    }
    return nearest;
}

/* Any two short words are three edits apart, so a slip must also leave most of the name as it is. */
static bool is_slip(const char *name, const char *const *known)
{
    size_t distance = 0;
    const char *nearest = cosh_nearest_name(name, known, &distance);
    return distance <= SLIP_EDITS && (2 * distance <= strlen(name) || (strlen(name) >= 3 && strstr(nearest, name)));
}

bool cosh_refuse_unknown(GError **error, const char *what, const char *name, const char *const *known)
{
    size_t distance = 0;
    const char *nearest = cosh_nearest_name(name, known, &distance);
    g_autofree char *shown = cosh_excerpt(name);
    if (!nearest)
        return cosh_refuse(error, "unknown %s \"%s\"; remove it", what, shown);
    if (g_str_has_prefix(name, nearest) && name[strlen(nearest)] == ':')
        return cosh_refuse(error, "unknown %s \"%s\"; put a space after the colon", what, shown);
    if (is_slip(name, known))
        return cosh_refuse(error, "unknown %s \"%s\"; did you mean %s?", what, shown, nearest);
    if (g_strv_length((char **)known) > MOST_LISTED)
        return cosh_refuse(error, "unknown %s \"%s\"; correct or remove it (the nearest is %s)", what, shown, nearest);
    g_autofree char *listed = g_strjoinv(", ", (char **)known);
    return cosh_refuse(error, "unknown %s \"%s\"; use one of %s (the nearest is %s)", what, shown, listed, nearest);
}

/* A number, perhaps with its unit. */
static bool is_value(const char *remark)
{
    size_t digits = strspn(remark, "0123456789.,");
    return digits && strlen(remark + digits) <= strlen(" MiB");
}

bool cosh_check_remarks(const CoshTable *table, const CoshRow *row, const GArray *columns, const char *const *known,
                        GError **error)
{
    const CoshRow *header = cosh_table_header(table);
    for (guint i = 0; i < columns->len; i++) {
        size_t column = g_array_index(columns, size_t, i);
        if (row == header ? !is_slip(header->fields[column], known) : !is_value(row->fields[column]))
            continue;
        cosh_refuse_unknown(error, "column", header->fields[column], known);
        if (row != header)
            g_prefix_error(error, "a column of numbers must be a key, or be headed note: ");
        return false;
    }
    return true;
}
