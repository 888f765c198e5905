#include "workloads/text/layout.h"

#define DIGITS "0123456789"

/* In order of preference. A semicolon goes before a comma, which may then be a decimal one. */
static const char separators[] = {'\t', ';', ',', '|', COSH_BLANKS};
enum { SEPARATORS = sizeof separators };

typedef struct {
    char **fields;
    size_t count, used;
    uint64_t line;
} Row;

/* The first lines as one separator cuts them. */
typedef struct {
    char separator;
    Row *rows;
    size_t count;
    size_t usual;    /* a row of the commonest width */
    size_t agreeing; /* rows of that width */
} Sample;

bool cosh_starts_as_number(const char *field)
{
    return g_ascii_isdigit(field[strspn(field, "+-.")]);
}

CoshMark cosh_number_mark(const char *field, char mark)
{
    field += *field == '-' || *field == '+';
    size_t before = strspn(field, DIGITS);
    if (before == 0 || field[before] != mark)
        return COSH_MARK_NONE;
    size_t after = strspn(field + before + 1, DIGITS);
    const char *rest = field + before + 1 + after;
    if (after == 0 || (*rest && g_ascii_tolower(*rest) != 'e'))
        return COSH_MARK_NONE;
    return after == 3 && before <= 3 && *field != '0' && !*rest ? COSH_MARK_UNCLEAR : COSH_MARK_DECIMAL;
}

static Row split_row(CoshRowSplitter *splitter, const char *text, char separator)
{
    g_autofree char *copy = g_strdup(text);
    bool whole = cosh_split(splitter, &(CoshLine){.text = copy, .length = strlen(copy), .may_quote = true},
                            separator) == COSH_SPLIT_DONE;
    Row row = {.count = whole ? splitter->count : 0};
    row.used = cosh_used_fields(splitter->fields, row.count);
    row.fields = g_new0(char *, row.count + 1);
    for (size_t i = 0; i < row.count; i++)
        row.fields[i] = g_strdup(splitter->fields[i]);
    return row;
}

static size_t count_as_wide(const Sample *sample, const Row *row, size_t from)
{
    size_t count = 0;
    for (size_t i = from; i < sample->count; i++)
        count += sample->rows[i].count == row->count || sample->rows[i].used == row->used;
    return count;
}

static Sample take_sample(CoshRowSplitter *splitter, const GArray *lines, char separator)
{
    Sample sample = {.separator = separator, .rows = g_new0(Row, lines->len), .count = lines->len};
    for (size_t i = 0; i < sample.count; i++) {
        sample.rows[i] = split_row(splitter, g_array_index(lines, CoshLine, i).text, separator);
        sample.rows[i].line = g_array_index(lines, CoshLine, i).number;
    }
    for (size_t i = 0; i < sample.count; i++) {
        size_t agreeing = sample.rows[i].used > 1 ? count_as_wide(&sample, &sample.rows[i], 0) : 0;
        bool fuller = agreeing == sample.agreeing && sample.rows[i].used > sample.rows[sample.usual].used;
        if (agreeing > sample.agreeing || fuller) {
            sample.agreeing = agreeing;
            sample.usual = i;
        }
    }
    return sample;
}

static void clear_sample(Sample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        g_strfreev(sample->rows[i].fields);
    g_free(sample->rows);
}

static size_t usual_width(const Sample *sample)
{
    return sample->rows[sample->usual].used;
}

static size_t count_known(const Row *row, const CoshHeaderRule *rule)
{
    size_t known = 0;
    for (size_t i = 0; i < row->used; i++)
        known += *row->fields[i] && rule->knows(row->fields[i], rule->context);
    return known;
}

static size_t count_filled(const Row *row)
{
    size_t filled = 0;
    for (size_t i = 0; i < row->used; i++)
        filled += *row->fields[i] != '\0';
    return filled;
}

static bool has_number(const Row *row)
{
    for (size_t i = 0; i < row->used; i++)
        if (cosh_starts_as_number(row->fields[i]))
            return true;
    return false;
}

/* Equal, or numbered alike: 7 and 1.5, or u7 and u12. */
static bool fields_alike(const char *a, const char *b)
{
    size_t prefix = strcspn(a, DIGITS);
    return *a && ((cosh_starts_as_number(a) && cosh_starts_as_number(b)) ||
                  (prefix == strcspn(b, DIGITS) && strncmp(a, b, prefix) == 0 && !a[prefix] == !b[prefix]));
}

static bool resembles_rows_below(const Sample *sample, size_t index)
{
    const Row *row = &sample->rows[index];
    for (const Row *below = row + 1; below < sample->rows + sample->count; below++) {
        if (!has_number(row) && g_strv_equal((const char *const *)row->fields, (const char *const *)below->fields))
            continue; /* the header again, where files were joined */
        for (size_t i = 0; i < MIN(row->used, below->used); i++)
            if (fields_alike(row->fields[i], below->fields[i]))
                return true;
    }
    return false;
}

/* 0 for a row that is no header. A row as wide as most below it beats a title, whatever words that has. */
static size_t header_merit(const Sample *sample, size_t index, const CoshHeaderRule *rule)
{
    const Row *row = &sample->rows[index];
    size_t known = count_known(row, rule);
    if (known < (rule->optional ? 2 : 1))
        return 0;
    /* Values such as "user" and "item" are known names too. */
    if (rule->optional && known < 3 && has_number(row))
        return 0;
    if (rule->optional && (index > 0 || known < MIN(row->used, 3)) && resembles_rows_below(sample, index))
        return 0;
    size_t as_wide = count_as_wide(sample, row, index + 1);
    bool fits = as_wide > 0 && 2 * as_wide >= sample->count - index - 1;
    return ((size_t)fits * (COSH_MAX_COLUMNS + 2) + known) * sample->count + as_wide;
}

static bool has_rows_above(const Sample *sample, size_t header)
{
    size_t full = 0, width = count_filled(&sample->rows[header]);
    for (const Row *row = sample->rows; row < sample->rows + header; row++) {
        bool stands_apart = row[1].line > row->line + 1;
        if (!stands_apart && width > 1 && count_filled(row) == width && (has_number(row) || ++full > 2))
            return true;
    }
    return false;
}

static const Sample *find_named_header(const Sample *samples, const CoshHeaderRule *rule, CoshLayout *layout)
{
    const Sample *best = NULL;
    size_t best_merit = 0;
    for (size_t i = 0; i < samples->count; i++)
        for (const Sample *sample = samples; sample < samples + SEPARATORS; sample++) {
            size_t merit = header_merit(sample, i, rule);
            if (merit > best_merit) {
                best = sample;
                best_merit = merit;
                layout->first_line = i;
            }
        }
    layout->has_header = best != NULL;
    layout->rows_above_header = best && has_rows_above(best, layout->first_line);
    return best;
}

static bool is_all_numbers(const Sample *sample)
{
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++)
        for (size_t i = 0; i < row->count; i++) {
            const char *field = row->fields[i];
            if (field[strspn(field, DIGITS "+-.eE")] && cosh_number_mark(field, ',') == COSH_MARK_NONE)
                return false;
        }
    return true;
}

static const Sample *likeliest_sample(const Sample *samples)
{
    const Sample *best = samples, *blanks = &samples[SEPARATORS - 1];
    for (const Sample *sample = samples; sample < blanks; sample++)
        if (sample->agreeing > best->agreeing)
            best = sample;
    /* Blanks are often inside names and date-times, and never inside numbers. KONECT mixes them with tabs. */
    if (is_all_numbers(blanks) && usual_width(blanks) > usual_width(best))
        return blanks;
    bool stray_separator = 2 * best->agreeing <= best->count || best->separator == '\t';
    return blanks->agreeing > best->agreeing && stray_separator ? blanks : best;
}

static bool has_digit(const char *field)
{
    return strpbrk(field, DIGITS) != NULL;
}

/* Whether the field lacks a trait that all those below it have. */
static bool stands_out(const Sample *sample, size_t index, size_t column, bool (*trait)(const char *))
{
    for (const Row *below = &sample->rows[index + 1]; below < sample->rows + sample->count; below++)
        if (column < below->used && !trait(below->fields[column]))
            return false;
    return index + 1 < sample->count && column < sample->rows[index + 1].used &&
           !trait(sample->rows[index].fields[column]);
}

/* Whether a row of names that nobody expected stands above numbers, or above numbered names. */
static bool looks_like_header(const Sample *sample, size_t index)
{
    const Row *row = &sample->rows[index];
    for (size_t i = 0; i < row->used; i++)
        if (stands_out(sample, index, i, cosh_starts_as_number) || stands_out(sample, index, i, has_digit))
            return !has_number(row) && !resembles_rows_below(sample, index);
    return false;
}

/* Above a table without a header, a title must be told from a faulty first row, which is refused. */
static bool looks_like_title(const Sample *sample, size_t index)
{
    const Row *row = &sample->rows[index];
    if (index + 1 >= sample->count || row->used == 0 || cosh_starts_as_number(row->fields[0]))
        return false;
    if (count_filled(row) == 1)
        return strchr(row->fields[0], ' ') || !resembles_rows_below(sample, index);
    return row[1].line > row->line + 1 && stands_out(sample, index, 0, cosh_starts_as_number);
}

static void find_unnamed_header(const Sample *sample, const CoshHeaderRule *rule, CoshLayout *layout)
{
    size_t index = 0; /* pandas leaves the first name empty */
    while (index < sample->usual &&
           (sample->rows[index].used != usual_width(sample) ||
            count_filled(&sample->rows[index]) + 1 < usual_width(sample) || count_filled(&sample->rows[index]) == 1))
        index++;
    layout->rows_above_header = has_rows_above(sample, index);
    layout->has_header = !rule->optional || looks_like_header(sample, index);
    if (layout->has_header)
        layout->first_line = index;
    while (!layout->has_header && usual_width(sample) > 1 && looks_like_title(sample, layout->first_line))
        layout->first_line++;
}

static char **find_comment_header(CoshRowSplitter *splitter, const GArray *comments, size_t width,
                                  const CoshHeaderRule *rule)
{
    for (size_t i = comments->len; i-- > 0;) {
        const char *text = g_array_index(comments, CoshLine, i).text;
        text += strspn(text, "#% ");
        text = strchr(text, ':') ? strchr(text, ':') + 1 : text; /* as in "# columns: src dst time" */
        for (size_t s = 0; s < SEPARATORS; s++) {
            Row row = split_row(splitter, text, separators[s]);
            if (row.used == width && !has_number(&row) && count_known(&row, rule) >= (rule->optional ? 2 : 1))
                return row.fields;
            g_strfreev(row.fields);
        }
    }
    return NULL;
}

static bool has_decimal_mark(const Sample *sample, size_t from, char mark)
{
    for (const Row *row = sample->rows + from; row < sample->rows + sample->count; row++)
        for (size_t i = 0; i < row->used; i++)
            if (cosh_number_mark(row->fields[i], mark) == COSH_MARK_DECIMAL)
                return true;
    return false;
}

/* Whether a column has numbers like 1.250 among numbers like 750. */
static bool may_group_thousands(const Sample *sample)
{
    for (size_t i = 0; i < usual_width(sample); i++) {
        bool grouped = false, whole = false;
        for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
            const char *field = i < row->used ? row->fields[i] : "";
            grouped |= cosh_number_mark(field, '.') == COSH_MARK_UNCLEAR;
            whole |= *field && strlen(field) <= 3 && !field[strspn(field, DIGITS)];
        }
        if (grouped && whole)
            return true;
    }
    return false;
}

CoshLayout cosh_layout_find(const CoshHead *head, const CoshHeaderRule *rule)
{
    CoshLayout layout = {.separator = ','};
    if (head->rows->len == 0)
        return layout;
    g_autoptr(CoshRowSplitter) splitter = cosh_row_splitter_new();
    Sample samples[SEPARATORS];
    for (size_t s = 0; s < SEPARATORS; s++)
        samples[s] = take_sample(splitter, head->rows, separators[s]);

    const Sample *sample = find_named_header(samples, rule, &layout);
    if (!sample) {
        sample = likeliest_sample(samples);
        if (!looks_like_header(sample, 0))
            layout.comment_header = find_comment_header(splitter, head->comments, usual_width(sample), rule);
        if (!layout.comment_header)
            find_unnamed_header(sample, rule, &layout);
    }
    layout.separator = sample->separator;
    layout.width = usual_width(sample);
    bool comma = has_decimal_mark(sample, layout.first_line, ','),
         point = has_decimal_mark(sample, layout.first_line, '.');
    layout.decimal_comma = comma && !point;
    /* Semicolons are the separator of countries where a point marks thousands. */
    layout.decimal_point = point || (!comma && !(layout.separator == ';' && may_group_thousands(sample)));
    for (size_t s = 0; s < SEPARATORS; s++)
        clear_sample(&samples[s]);
    return layout;
}
