#include "workloads/edges/columns.h"

#include "workloads/edges/header_names.h"
#include "workloads/text/names.h"
#include "workloads/text/value.h"

#define THE_REST "..."

static const char *const role_names[] = {"src",      "dst",      "time",  "start", "end",    "edge_type",
                                         "src_type", "dst_type", "clock", "skip",  THE_REST, NULL};

static bool knows_name(const char *name, const void *context)
{
    (void)context;
    return cosh_column_name(name).strength >= COSH_NAME_POSSIBLE;
}

const CoshHeaderRule cosh_edge_header_rule = {.knows = knows_name, .optional = true};

static inline bool has(const CoshColumns *columns, int role)
{
    return columns->of[role] != COSH_UNSET;
}

static void clear_roles(CoshColumns *columns)
{
    for (int role = 0; role < COSH_COLUMN_ROLES; role++)
        columns->of[role] = COSH_UNSET;
}

static int find_role(const char *word)
{
    for (int role = 0; role_names[role]; role++)
        if (cosh_names_match(word, role_names[role]))
            return role;
    CoshColumnName name = cosh_column_name(word);
    return name.strength >= COSH_NAME_USUAL ? (int)name.role : COSH_UNSET;
}

/* What keeps a set of roles from describing an edge list, or NULL. */
static const char *fault_in(const CoshColumns *columns)
{
    if (!has(columns, COSH_COLUMN_SRC) || !has(columns, COSH_COLUMN_DST))
        return has(columns, COSH_COLUMN_SRC) ? "no column is dst" : "no column is src";
    if (has(columns, COSH_COLUMN_TIME) && (has(columns, COSH_COLUMN_START) || has(columns, COSH_COLUMN_END)))
        return "there is a time beside a start or an end";
    if (has(columns, COSH_COLUMN_END) && !has(columns, COSH_COLUMN_START))
        return "there is an end without a start";
    if (has(columns, COSH_COLUMN_CLOCK) && !has(columns, COSH_COLUMN_TIME))
        return "there is a clock without a time that holds the date";
    return NULL;
}

char *cosh_columns_parse(const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t,[]", -1);
    g_autoptr(GString) roles = g_string_new(NULL);
    CoshColumns columns;
    clear_roles(&columns);
    for (char **word = words; *word; word++) {
        int role = find_role(*word);
        if (!**word)
            continue;
        if (role == COSH_UNSET) {
            g_autofree char *shown = cosh_excerpt(*word);
            cosh_refuse(error,
                        "columns has no role \"%s\"; use src, dst, time, start, end, clock, edge_type, "
                        "src_type, dst_type or skip",
                        shown);
            return NULL;
        }
        if (g_str_has_suffix(roles->str, THE_REST) || (role < COSH_COLUMN_ROLES && has(&columns, role))) {
            cosh_refuse(error, "columns has %s twice or after \"" THE_REST "\"; write skip for a column without a role",
                        role_names[role]);
            return NULL;
        }
        if (role < COSH_COLUMN_ROLES)
            columns.of[role] = 0;
        g_string_append_printf(roles, "%s%s", roles->len ? " " : "", role_names[role]);
    }
    if (fault_in(&columns)) {
        cosh_refuse(error, "in columns, %s; give each column's role, such as [src, dst, skip, time]",
                    fault_in(&columns));
        return NULL;
    }
    return g_strdup(roles->str);
}

char *cosh_columns_format(const CoshColumns *columns, size_t width)
{
    enum { MOST_SKIPS_SHOWN = 4 };
    size_t used = 0;
    for (int role = 0; role < COSH_COLUMN_ROLES; role++)
        used = MAX(used, (size_t)(columns->of[role] + 1));
    bool cut_short = width > used + MOST_SKIPS_SHOWN;
    GString *text = g_string_new("[");
    for (size_t column = 0; column < (cut_short ? used : width); column++) {
        int role = 0;
        while (role < COSH_COLUMN_ROLES && columns->of[role] != (int)column)
            role++;
        g_string_append_printf(text, "%s%s", column ? ", " : "", role_names[role]);
    }
    return g_string_free(g_string_append(text, cut_short ? ", " THE_REST "]" : "]"), false);
}

/* Gives the roles of a `columns` line to their columns, and returns how many columns it lists. */
static size_t assign_roles(CoshColumns *columns, const char *roles)
{
    g_auto(GStrv) words = g_strsplit(roles, " ", -1);
    clear_roles(columns);
    int count = 0;
    for (; words[count] && strcmp(words[count], THE_REST) != 0; count++)
        if (find_role(words[count]) < COSH_COLUMN_ROLES)
            columns->of[find_role(words[count])] = count;
    return (size_t)count;
}

static bool is_taken(const CoshColumns *columns, int column)
{
    for (int role = 0; role < COSH_COLUMN_ROLES; role++)
        if (columns->of[role] == column)
            return true;
    return false;
}

/* Refuses, with a `columns` line that is valid and as near to the file as can be told. */
static bool ask_for_columns(const CoshTable *table, CoshColumns guess, const char *cause, GError **error)
{
    int width = (int)cosh_table_width(table);
    if (has(&guess, COSH_COLUMN_TIME) || !has(&guess, COSH_COLUMN_START))
        guess.of[COSH_COLUMN_START] = guess.of[COSH_COLUMN_END] = COSH_UNSET;
    for (int column = 0; column < width; column++)
        for (int role = COSH_COLUMN_SRC; role <= COSH_COLUMN_DST; role++)
            if (!has(&guess, role) && !is_taken(&guess, column))
                guess.of[role] = column;
    /* The time is usually last, unless a long list of features follows it. */
    for (int column = MIN(width, 6) - 1; column >= 0; column--)
        if (!has(&guess, COSH_COLUMN_TIME) && !has(&guess, COSH_COLUMN_START) && !is_taken(&guess, column))
            guess.of[COSH_COLUMN_TIME] = column;
    g_autofree char *line = cosh_columns_format(&guess, (size_t)width);
    return cosh_table_refuse(table, error,
                             "%s; give each column's role in a workload file, such as \"columns: %s\", or with --set",
                             cause, line);
}

static const char *type_by_name(const CoshRow *header, const CoshColumns *columns, CoshColumnRole role)
{
    size_t column = (size_t)columns->of[role];
    return header && column < header->count ? cosh_column_name(header->fields[column]).vertex_type : NULL;
}

/* What keeps the roles that a header's names give from being the only reading, or NULL. */
static const char *doubt_about(const CoshRow *header, const CoshColumns *columns, bool has_unknown)
{
    if (fault_in(columns))
        return fault_in(columns);
    if (has(columns, COSH_COLUMN_START) && !has(columns, COSH_COLUMN_END))
        return "a start without an end may mark an event (time) or an edge that stays (start)";
    if (has_unknown && !has(columns, COSH_COLUMN_TIME) && !has(columns, COSH_COLUMN_START))
        return "no column is known to be the time";
    if (!type_by_name(header, columns, COSH_COLUMN_SRC) != !type_by_name(header, columns, COSH_COLUMN_DST) &&
        !has(columns, COSH_COLUMN_SRC_TYPE) && !has(columns, COSH_COLUMN_DST_TYPE))
        return "sources and targets may be numbered apart (if so, set src_type and dst_type too)";
    return NULL;
}

static bool read_names(const CoshTable *table, CoshColumns *columns, GError **error)
{
    const CoshRow *header = cosh_table_header(table);
    CoshNameStrength best[COSH_COLUMN_ROLES] = {COSH_NAME_UNKNOWN};
    int rival[COSH_COLUMN_ROLES] = {0};
    bool has_unknown = false;
    int date = cosh_table_column(table, "date"), clock = cosh_table_column(table, "time");
    if (date >= 0 && clock >= 0)
        columns->of[COSH_COLUMN_CLOCK] = clock;
    for (int column = 0; column < (int)header->count; column++) {
        CoshColumnName name = cosh_column_name(header->fields[column]);
        has_unknown |= name.strength == COSH_NAME_UNKNOWN && (column > 0 || *header->fields[0]);
        if (name.strength < COSH_NAME_POSSIBLE || name.strength < best[name.role] || is_taken(columns, column))
            continue;
        rival[name.role] = name.strength == best[name.role] ? column : 0;
        if (!rival[name.role])
            columns->of[name.role] = column;
        best[name.role] = name.strength;
    }
    for (int role = 0; role < COSH_COLUMN_ROLES; role++) {
        if (!rival[role])
            continue;
        g_autofree char *one = cosh_excerpt(header->fields[columns->of[role]]);
        g_autofree char *other = cosh_excerpt(header->fields[rival[role]]);
        g_autofree char *cause = g_strdup_printf("\"%s\" and \"%s\" could each be %s", one, other, role_names[role]);
        return ask_for_columns(table, *columns, cause, error);
    }
    if (has(columns, COSH_COLUMN_START) && best[COSH_COLUMN_TIME] == COSH_NAME_POSSIBLE)
        columns->of[COSH_COLUMN_TIME] = COSH_UNSET;
    const char *fault = doubt_about(header, columns, has_unknown);
    if (!fault)
        return true;
    g_autofree char *cause = g_strconcat("by the header's names, ", fault, NULL);
    return ask_for_columns(table, *columns, cause, error);
}

/* Users and items are numbered apart, so user 7 is not item 7. */
static void imply_types(const CoshRow *header, CoshColumns *columns)
{
    const char *src = type_by_name(header, columns, COSH_COLUMN_SRC);
    const char *dst = type_by_name(header, columns, COSH_COLUMN_DST);
    if (src && dst) {
        columns->src_type = src;
        columns->dst_type = dst;
    }
}

/* The first line of a KONECT file is like "% bip unweighted": sym, asym or bip, and then the kind of weights. */
static bool read_konect_line(const char *comment, CoshColumns *columns)
{
    char format[8] = "";
    if (!comment || sscanf(comment, " %% %7s", format) != 1)
        return false;
    columns->undirected = strcmp(format, "sym") == 0;
    if (strcmp(format, "bip") == 0) {
        columns->src_type = "left";
        columns->dst_type = "right";
    }
    return columns->undirected || columns->src_type || strcmp(format, "asym") == 0;
}

static bool follow_convention(const CoshTable *table, bool is_konect, CoshColumns *columns, GError **error)
{
    const char *comment = cosh_table_first_comment(table);
    size_t width = cosh_table_width(table);
    bool has_weights = is_konect || (width == 4 && comment && *comment == '%');
    if (width > (has_weights ? 4 : 3)) {
        g_autofree char *cause =
            g_strdup_printf("the %zu columns have no names (a knowledge graph has src, edge_type, dst, time)", width);
        return ask_for_columns(table, *columns, cause, error);
    }
    assign_roles(columns, width == 4 ? "src dst skip time" : width == 3 && !has_weights ? "src dst time" : "src dst");
    if (is_konect && strstr(comment, "dynamic"))
        return ask_for_columns(table, *columns,
                               "in this KONECT file a weight of -1 removes an edge, which needs start and end columns; "
                               "to count every row as an event instead",
                               error);
    return true;
}

bool cosh_columns_find(CoshTable *table, const char *given, CoshColumns *columns, GError **error)
{
    const CoshRow *header = cosh_table_header(table);
    const char *comment = cosh_table_first_comment(table);
    size_t width = cosh_table_width(table);
    *columns = (CoshColumns){0};
    clear_roles(columns);
    bool is_konect = read_konect_line(comment, columns);
    if (comment && g_str_has_prefix(comment, "%%MatrixMarket"))
        return cosh_table_refuse(
            table, error, "this row of a Matrix Market file is a size, not an edge; remove it and the first line");
    if (width < 2)
        return cosh_table_refuse(
            table, error,
            "an edge needs a source and a target, but there is one column; separate the fields with "
            "commas, semicolons, tabs, bars or blanks");
    /* JODIE and TGB name a whole list of features with the header's last word. */
    bool more = header && strstr(header->fields[header->count - 1], "list_of_features");
    size_t listed = given ? assign_roles(columns, given) : width;
    if (!given && !(header ? read_names(table, columns, error) : follow_convention(table, is_konect, columns, error)))
        return false;
    more |= given && g_str_has_suffix(given, THE_REST);
    bool ends_in_end = columns->of[COSH_COLUMN_END] + 1 == (int)listed;
    if (listed > width + ends_in_end || (listed < width && !more))
        return cosh_table_refuse(
            table, error,
            "columns lists %zu roles, but the file has %zu columns; give each a role or skip, or end "
            "the list with \"" THE_REST "\" to skip the rest",
            listed, width);
    /* Between blanks, an empty end is no field at all. */
    bool may_lack_end = ends_in_end && g_ascii_isspace(cosh_table_separator(table));
    cosh_table_set_width(table, listed - may_lack_end, MAX(listed, width), more);
    imply_types(header, columns);
    return true;
}
