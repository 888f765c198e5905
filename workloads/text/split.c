/* libcsv reads rows that have quoted fields. The rest, nearly all in practice, are cut where they lie. */
#include "workloads/text/split.h"

CoshRowSplitter *cosh_row_splitter_new(void)
{
    CoshRowSplitter *splitter = g_new0(CoshRowSplitter, 1);
    splitter->fields = g_new(const char *, COSH_MAX_COLUMNS + 1);
    splitter->unquoted = g_string_new(NULL);
    csv_init(&splitter->parser, CSV_STRICT | CSV_EMPTY_IS_NULL);
    csv_set_blk_size(&splitter->parser, COSH_MAX_NAME_BYTES);
    return splitter;
}

void cosh_row_splitter_free(CoshRowSplitter *splitter)
{
    if (!splitter)
        return;
    csv_free(&splitter->parser);
    g_string_free(splitter->unquoted, true);
    g_free((void *)splitter->fields);
    g_free(splitter);
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* The length of a no-break space, as web pages and spreadsheets leave them, or 0. */
static inline size_t no_break_space(const char *text)
{
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static inline const char *trim(char *begin, char *end)
{
    while (begin < end && (is_blank(end[-1]) || (end[-1] == '\xa0' && end - begin > 1 && no_break_space(end - 2))))
        end -= is_blank(end[-1]) ? 1 : 2;
    *end = '\0';
    while (is_blank(*begin) || no_break_space(begin))
        begin += is_blank(*begin) ? 1 : 2;
    return begin;
}

static size_t split_at_separator(char *text, char separator, const char **fields)
{
    size_t count = 0;
    for (bool more = true; more && count <= COSH_MAX_COLUMNS; text++) {
        char *begin = text;
        while (*text != separator && *text)
            text++;
        more = *text;
        fields[count++] = trim(begin, text);
    }
    return count;
}

/* The blank in "2024-01-31 12:00" separates nothing. */
static inline bool joins_date_and_clock(const char *field, const char *blank)
{
    return blank - field == 10 && (field[4] == '-' || field[4] == '/') && field[7] == field[4] && blank[0] == ' ' &&
           g_ascii_isdigit(blank[1]) && g_ascii_isdigit(blank[2]) && blank[3] == ':';
}

/* Passes bytes above a blank, eight at a time while so many are left: a loop over single bytes would mispredict the
 * length of every field. */
static inline char *skip_visible(char *text, const char *end)
{
    const uint64_t ones = UINT64_MAX / 255;
    for (uint64_t word = 0; end - text >= (ptrdiff_t)sizeof word; text += sizeof word) {
        memcpy(&word, text, sizeof word);
        word = GUINT64_FROM_LE(word);
        uint64_t others = (word - ones * (' ' + 1)) & ~word & ones * 0x80;
        if (others)
            return text + __builtin_ctzll(others) / 8;
    }
    return text;
}

static size_t split_at_blanks(const CoshLine *line, const char **fields)
{
    char *text = line->text;
    size_t count = 0;
    while (count <= COSH_MAX_COLUMNS) {
        while (is_blank(*text))
            text++;
        if (!*text)
            break;
        const char *field = fields[count++] = text;
        text = skip_visible(text, line->text + line->length + 1);
        while ((unsigned char)*text > ' ' || (*text && (!is_blank(*text) || joins_date_and_clock(field, text))))
            text++;
        if (*text)
            *text++ = '\0';
    }
    return count;
}

/* A quote inside a field, as in 5" disk, is an ordinary character. */
static bool has_quoted_field(const CoshLine *line, char separator)
{
    for (const char *quote = memchr(line->text, '"', line->length); quote; quote = strchr(quote + 1, '"')) {
        const char *start = quote;
        while (start > line->text && is_blank(start[-1]) && start[-1] != separator)
            start--;
        if (start == line->text || start[-1] == separator || (separator == COSH_BLANKS && start < quote))
            return true;
    }
    return false;
}

static void on_field(void *text, size_t length, void *data)
{
    CoshRowSplitter *splitter = data;
    if (splitter->count > COSH_MAX_COLUMNS || (!text && csv_get_delim(&splitter->parser) == COSH_BLANKS))
        return;
    g_string_append_len(splitter->unquoted, text, (gssize)length);
    g_string_append_c(splitter->unquoted, '\0');
    splitter->count++;
}

static void on_row_end(int terminator, void *data)
{
    (void)terminator;
    ((CoshRowSplitter *)data)->row_ended = true;
}

CoshSplit cosh_split_more(CoshRowSplitter *splitter, const CoshLine *line)
{
    if (csv_get_delim(&splitter->parser) == COSH_BLANKS)
        g_strdelimit(line->text, "\t", ' ');
    line->text[line->length] = '\n';
    size_t parsed = csv_parse(&splitter->parser, line->text, line->length + 1, on_field, on_row_end, splitter);
    char *field = splitter->unquoted->str;
    for (size_t i = 0; i < splitter->count && (splitter->row_ended || parsed <= line->length); i++) {
        char *end = field + strlen(field);
        splitter->fields[i] = trim(field, end);
        field = end + 1;
    }
    if (parsed <= line->length)
        return COSH_SPLIT_STRAY_QUOTE;
    return splitter->row_ended ? COSH_SPLIT_DONE : COSH_SPLIT_OPEN_QUOTE;
}

CoshSplit cosh_split(CoshRowSplitter *splitter, const CoshLine *line, char separator)
{
    if (!line->may_quote || !has_quoted_field(line, separator)) {
        splitter->count = separator == COSH_BLANKS ? split_at_blanks(line, splitter->fields)
                                                   : split_at_separator(line->text, separator, splitter->fields);
        return COSH_SPLIT_DONE;
    }
    csv_fini(&splitter->parser, NULL, NULL, NULL);
    csv_set_delim(&splitter->parser, (unsigned char)separator);
    g_string_truncate(splitter->unquoted, 0);
    splitter->count = 0;
    splitter->row_ended = false;
    return cosh_split_more(splitter, line);
}

size_t cosh_used_fields(const char *const *fields, size_t count)
{
    while (count > 0 && !*fields[count - 1])
        count--;
    return count;
}
