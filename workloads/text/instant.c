#include "workloads/text/instant.h"

#include "workloads/text/names.h"

#include <inttypes.h>
#include <time.h>

#define DIGITS "0123456789"

enum { TICK_PLACES = 18, MAX_TIME_BYTES = 128, JULIAN_1970 = 719163 };

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

/* Reads at most `most` digits, and returns how many there were. */
static inline int scan_digits(const char **text, int most, int64_t *value)
{
    const char *next = *text;
    int64_t number = 0;
    for (; next - *text < most && is_digit(*next); next++)
        number = number * 10 + (*next - '0');
    int count = (int)(next - *text);
    *text = next;
    *value = number;
    return count;
}

static inline uint64_t scan_ticks(const char **text)
{
    int64_t ticks = 0;
    for (int places = scan_digits(text, TICK_PLACES, &ticks); places < TICK_PLACES; places++)
        ticks *= 10;
    while (is_digit(**text))
        (*text)++;
    return (uint64_t)ticks;
}

/* The general case: a long number, or one whose exponent moves the point. */
static const char *scan_scientific(const char *text, CoshInstant *instant)
{
    int64_t before = (int64_t)strspn(text, DIGITS), exponent = 0;
    const char *fraction = text + before + (text[before] == '.');
    int64_t after = (int64_t)strspn(fraction, DIGITS);
    const char *rest = fraction + after;
    if (before + after == 0)
        return NULL;
    if (g_ascii_tolower(*rest) == 'e') {
        bool negative = *++rest == '-';
        rest += negative || *rest == '+';
        if (!scan_digits(&rest, 3, &exponent))
            return NULL;
        exponent = negative ? -exponent : exponent;
    }
    *instant = (CoshInstant){0};
    int64_t point = before + exponent;
    for (int64_t i = MIN(point, 0); i < point + TICK_PLACES; i++) {
        int digit = i < 0 || i >= before + after ? 0 : (i < before ? text[i] : fraction[i - before]) - '0';
        if (i >= point)
            instant->ticks = instant->ticks * 10 + (uint64_t)digit;
        else if (instant->whole > (INT64_MAX - digit) / 10)
            return NULL;
        else
            instant->whole = instant->whole * 10 + digit;
    }
    return rest;
}

const char *cosh_instant_scan(const char *text, CoshInstant *instant)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    const char *rest = text;
    int digits = scan_digits(&rest, 18, &instant->whole);
    instant->ticks = 0;
    if (*rest == '.') {
        rest++;
        instant->ticks = scan_ticks(&rest);
    }
    if (digits == 0 || is_digit(*rest) || *rest == 'e' || *rest == 'E')
        rest = scan_scientific(text, instant);
    if (rest && negative) {
        instant->whole = -instant->whole - (instant->ticks > 0);
        instant->ticks = instant->ticks ? COSH_TICKS_PER_UNIT - instant->ticks : 0;
    }
    return rest;
}

static bool midnight_of(int64_t year, int64_t month, int64_t day, int64_t *seconds)
{
    if (year < 1 || year > 9999 || month > 12 || day > 31 ||
        !g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year))
        return false;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
    *seconds = ((int64_t)g_date_get_julian(&date) - JULIAN_1970) * COSH_SECONDS_PER_DAY;
    return true;
}

static bool midnight_of_compact(int64_t number, int64_t *seconds)
{
    return number >= 10000101 && number <= 99991231 &&
           midnight_of(number / 10000, number / 100 % 100, number % 100, seconds);
}

CoshInstant cosh_instant_expand(CoshInstant compact)
{
    CoshInstant date = {0};
    midnight_of_compact(compact.whole, &date.whole);
    return date;
}

static inline bool skip(const char **text, char c)
{
    bool found = **text == c;
    *text += found;
    return found;
}

/* Nothing, Z, UTC, +01, +0100 or +01:00, to the end of the text. */
static bool parse_zone(const char *text, CoshInstant *instant)
{
    skip(&text, ' ');
    if (!*text || g_ascii_strcasecmp(text, "Z") == 0)
        return true;
    if (g_ascii_strncasecmp(text, "UTC", 3) == 0 || g_ascii_strncasecmp(text, "GMT", 3) == 0)
        text += 3;
    int64_t sign = skip(&text, '+') ? 1 : -(int64_t)skip(&text, '-'), hours = 0, minutes = 0;
    if (sign && (!scan_digits(&text, 2, &hours) || hours > 23))
        return false;
    if (sign && (skip(&text, ':') || is_digit(*text)) && (scan_digits(&text, 2, &minutes) != 2 || minutes > 59))
        return false;
    instant->whole -= sign * (hours * 3600 + minutes * 60);
    return !*text || strcmp(text, " UTC") == 0;
}

static bool parse_clock(const char *text, CoshInstant *instant)
{
    int64_t hours = 0, minutes = 0, seconds = 0;
    if (!scan_digits(&text, 2, &hours) || !skip(&text, ':') || scan_digits(&text, 2, &minutes) != 2)
        return false;
    if (skip(&text, ':')) {
        if (scan_digits(&text, 2, &seconds) != 2)
            return false;
        if (skip(&text, '.') || skip(&text, ','))
            instant->ticks = scan_ticks(&text);
    }
    if (*text == ' ' && (g_ascii_strncasecmp(text, " AM", 3) == 0 || g_ascii_strncasecmp(text, " PM", 3) == 0)) {
        if (hours > 12)
            return false;
        hours = hours % 12 + (g_ascii_tolower(text[1]) == 'p' ? 12 : 0);
        text += 3;
    }
    int64_t of_day = hours * 3600 + minutes * 60 + seconds;
    instant->whole += of_day;
    return minutes < 60 && seconds <= 60 && of_day <= COSH_SECONDS_PER_DAY && parse_zone(text, instant);
}

/* Knowledge graphs write an unknown month or day as ##. */
static bool scan_date_part(const char **text, int64_t *part)
{
    return skip(text, '#') ? skip(text, '#') : scan_digits(text, 2, part);
}

/* The common spellings, read here because GDateTime takes ten times as long and stops at microseconds. */
static bool parse_year_first(const char *text, CoshTime *time)
{
    int64_t year = 0, month = 1, day = 1;
    if (scan_digits(&text, 4, &year) != 4 || (*text != '-' && *text != '/' && *text != '.'))
        return false;
    char mark = *text++;
    if (!scan_date_part(&text, &month) || (*text && (!skip(&text, mark) || !scan_date_part(&text, &day))))
        return false;
    *time = (CoshTime){.form = *text ? COSH_TIME_CLOCK : COSH_TIME_DAY};
    if (!midnight_of(year, month, day, &time->instant.whole))
        return false;
    return !*text || (strchr("Tt _", *text) && parse_clock(text + 1, &time->instant));
}

/* The rest of ISO 8601, such as 20240131T120000Z and 2024-W05-3T12:00:00. */
static bool parse_iso_8601(const char *text, CoshTime *time)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autofree char *with_clock = g_strconcat(text, strpbrk(text, "T ") ? "" : "T00:00:00", NULL);
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(with_clock, utc);
    if (!date)
        return false;
    time->form = strpbrk(text, "T ") ? COSH_TIME_CLOCK : COSH_TIME_DAY;
    time->instant.whole = g_date_time_to_unix(date);
    time->instant.ticks = (uint64_t)g_date_time_get_microsecond(date) * (COSH_TICKS_PER_UNIT / G_USEC_PER_SEC);
    return true;
}

/* Reads what the pattern matches and returns what follows, or NULL. As in Python, %f is a fraction of a second. */
static const char *scan_pattern(const char *text, const char *pattern, CoshTime *time)
{
    struct tm parts = {.tm_year = 70, .tm_mday = 1, .tm_hour = -1};
    *time = (CoshTime){0};
    const char *fraction = strstr(pattern, "%f");
    if (fraction) {
        g_autofree char *before = g_strndup(pattern, (size_t)(fraction - pattern));
        const char *digits = strptime(text, before, &parts), *rest = digits;
        if (!digits)
            return NULL;
        uint64_t ticks = scan_ticks(&rest);
        g_autofree char *shorter_text = g_strdup_printf("%.*s%s", (int)(digits - text), text, rest);
        g_autofree char *shorter_pattern = g_strconcat(before, fraction + 2, NULL);
        const char *end = strstr(fraction + 2, "%f") ? NULL : scan_pattern(shorter_text, shorter_pattern, time);
        time->instant.ticks = ticks;
        return end ? text + strlen(text) - strlen(end) : NULL;
    }
    text = strptime(text, pattern, &parts);
    if (!text || !midnight_of(parts.tm_year + INT64_C(1900), parts.tm_mon + 1, parts.tm_mday, &time->instant.whole))
        return NULL;
    time->form = parts.tm_hour < 0 ? COSH_TIME_DAY : COSH_TIME_CLOCK;
    time->instant.whole += MAX(parts.tm_hour, 0) * 3600 + parts.tm_min * 60 + parts.tm_sec - parts.tm_gmtoff;
    return text;
}

/* A month's name and a year of four digits leave no doubt about the order. */
static bool parse_month_name(const char *text, CoshTime *time)
{
    static const char *const patterns[] = {"%d %b %Y",       "%b %d, %Y",        "%d-%b-%Y",     "%b %d %Y",
                                           "%d/%b/%Y",       "%Y-%b-%d",         "%a, %d %b %Y", "%a %b %d %Y",
                                           "%a %b %d %T %Y", "%a %b %d %T %z %Y"};
    const int64_t year_1000 = -30610224000;
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        const char *rest = scan_pattern(text, patterns[i], time);
        if (!rest || time->instant.whole < year_1000)
            continue;
        if (!*rest)
            return true;
        bool has_clock = time->form == COSH_TIME_CLOCK;
        time->form = COSH_TIME_CLOCK;
        return !has_clock && strchr(" ,:", *rest) && parse_clock(rest + strspn(rest, " ,:"), &time->instant);
    }
    return false;
}

bool cosh_time_parse(const char *text, const char *format, CoshTime *time)
{
    if (format && strcmp(format, "number") != 0) {
        const char *rest = strlen(text) <= MAX_TIME_BYTES ? scan_pattern(text, format, time) : NULL;
        return rest && !*rest;
    }
    const char *rest = cosh_instant_scan(text, &time->instant);
    if (rest && !*rest) {
        int64_t seconds = 0;
        bool compact = !format && !time->instant.ticks && midnight_of_compact(time->instant.whole, &seconds);
        time->form = compact ? COSH_TIME_COMPACT : COSH_TIME_NUMBER;
        return true;
    }
    if (format || (rest && *rest == ','))
        return false;
    return parse_year_first(text, time) ||
           (strlen(text) <= MAX_TIME_BYTES && (parse_month_name(text, time) || parse_iso_8601(text, time)));
}

/* The time_format lines that would read the text, or nothing. */
static GString *matching_patterns(const char *text)
{
    static const char *const dates[][2] = {
        {"%d/%m/%y", "%d/%m/%Y"}, {"%m/%d/%y", "%m/%d/%Y"}, {"%d.%m.%y", "%d.%m.%Y"}, {"%m.%d.%y", "%m.%d.%Y"},
        {"%d-%m-%y", "%d-%m-%Y"}, {"%m-%d-%y", "%m-%d-%Y"}, {"%d-%b-%y", "%d %b %y"},
    };
    static const char *const clocks[] = {"", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"};
    GString *found = g_string_new(NULL);
    for (size_t d = 0; d < G_N_ELEMENTS(dates); d++) {
        size_t length = found->len;
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(clocks) && found->len == length; i++) {
            g_autofree char *pattern = g_strconcat(dates[d][i % 2], clocks[i / 2], NULL);
            CoshTime time;
            if (cosh_time_parse(text, pattern, &time))
                g_string_append_printf(found, "%stime_format: \"%s\"", length ? " or " : "", pattern);
        }
    }
    return found;
}

bool cosh_time_refuse(const char *text, const char *format, GError **error)
{
    g_autofree char *shown = cosh_excerpt(text);
    if (!*text)
        return cosh_refuse(error, "the time is empty; fill it in or remove the row");
    g_autofree char *pattern = format ? cosh_excerpt(format) : NULL;
    if (pattern)
        return cosh_refuse(error, "the time \"%s\" does not match time_format \"%s\"; correct the one or the other",
                           shown, pattern);
    g_autoptr(GString) patterns = matching_patterns(text);
    if (patterns->len > 0)
        return cosh_refuse(error, "dates written like \"%s\" may have the day or the month first; say which with %s",
                           shown, patterns->str);
    return cosh_refuse(error,
                       "the time \"%s\" is neither a number within 9.2e18 of 0 nor a valid date such as 2024-01-31 "
                       "12:00:00; correct it, or give its pattern as time_format",
                       shown);
}

char *cosh_instant_format(CoshInstant instant, bool is_date)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GDateTime) date = is_date ? g_date_time_new_from_unix_utc(instant.whole) : NULL;
    if (date) {
        bool midnight = instant.whole % COSH_SECONDS_PER_DAY == 0 && !instant.ticks;
        g_autofree char *iso = g_date_time_format(date, midnight ? "%m-%d" : "%m-%dT%T");
        g_string_printf(text, "%04d-%s", g_date_time_get_year(date), iso);
    } else if (instant.whole < 0 && instant.ticks) {
        g_string_printf(text, "-%" PRId64, -(instant.whole + 1));
        instant.ticks = COSH_TICKS_PER_UNIT - instant.ticks;
    } else {
        g_string_printf(text, "%" PRId64, instant.whole);
    }
    if (instant.ticks)
        g_string_append_printf(text, ".%018" PRIu64, instant.ticks);
    while (instant.ticks && text->str[text->len - 1] == '0')
        g_string_truncate(text, text->len - 1);
    return g_string_free(text, false);
}
