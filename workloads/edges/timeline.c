#include "workloads/edges/timeline.h"

#include "model/graph/limits.h"
#include "model/random/hash.h"
#include "workloads/text/names.h"

/* An instant as one number of ticks. */
__extension__ typedef __int128 Ticks;

static Ticks to_ticks(CoshInstant instant)
{
    return (Ticks)instant.whole * COSH_TICKS_PER_UNIT + instant.ticks;
}

static Ticks floor_to(Ticks ticks, Ticks step)
{
    return ticks - (ticks % step + step) % step;
}

static CoshInstant from_ticks(Ticks ticks)
{
    Ticks whole = floor_to(ticks, COSH_TICKS_PER_UNIT);
    return (CoshInstant){(int64_t)(whole / COSH_TICKS_PER_UNIT), (uint64_t)(ticks - whole)};
}

bool cosh_step_parse(const char *text, CoshInstant *step, bool *has_unit, GError **error)
{
    static const struct {
        const char *names[3];
        int seconds;
    } units[] = {{{"", "", ""}, 1},
                 {{"s", "second", "seconds"}, 1},
                 {{"min", "minute", "minutes"}, 60},
                 {{"h", "hour", "hours"}, 3600},
                 {{"d", "day", "days"}, COSH_SECONDS_PER_DAY},
                 {{"w", "week", "weeks"}, 7 * COSH_SECONDS_PER_DAY}};
    const char *unit = cosh_instant_scan(text, step);
    for (size_t i = 0; unit && to_ticks(*step) > 0 && i < G_N_ELEMENTS(units) * 3; i++) {
        if (cosh_names_match(unit, units[i / 3].names[i % 3]) && step->whole < INT64_MAX / units[i / 3].seconds) {
            *step = from_ticks(to_ticks(*step) * units[i / 3].seconds);
            *has_unit = i >= 3;
            return true;
        }
    }
    g_autofree char *shown = cosh_excerpt(text);
    return cosh_refuse(error, "time_step cannot be \"%s\"; give a number above 0, with s, min, h, d or w for dates",
                       shown);
}

static bool parse_bound(const char *key, const char *text, const char *format, CoshTime *time, GError **error)
{
    if (!text || cosh_time_parse(text, format, time) || cosh_time_parse(text, NULL, time))
        return true;
    cosh_time_refuse(text, format, error);
    g_prefix_error(error, "%s: ", key);
    return false;
}

static guint hash_instant(const void *instant)
{
    return (guint)cosh_hash((uint64_t)((const CoshInstant *)instant)->whole, ((const CoshInstant *)instant)->ticks);
}

static gboolean instants_equal(const void *a, const void *b)
{
    return cosh_instant_equal(*(const CoshInstant *)a, *(const CoshInstant *)b);
}

bool cosh_timeline_init(CoshTimeline *timeline, const CoshEdgeOptions *options, GError **error)
{
    *timeline = (CoshTimeline){
        .snapshots = options->snapshots,
        .step_text = options->time_step,
        .from_text = options->time_from,
        .to_text = options->time_to,
    };
    for (size_t i = 0; i < COSH_NOTED_TIMES; i++)
        timeline->noted[i] = COSH_FOREVER;
    if (!options->time_step && timeline->snapshots <= COSH_EACH)
        timeline->distinct = g_hash_table_new_full(hash_instant, instants_equal, g_free, NULL);
    return parse_bound("time_from", options->time_from, options->time_format, &timeline->from, error) &&
           parse_bound("time_to", options->time_to, options->time_format, &timeline->to, error) &&
           (!options->time_step ||
            cosh_step_parse(options->time_step, &timeline->step, &timeline->step_has_unit, error));
}

void cosh_timeline_clear(CoshTimeline *timeline)
{
    g_clear_pointer(&timeline->distinct, g_hash_table_unref);
    g_clear_pointer(&timeline->starts, g_free);
}

/* A day ends at its last tick, and a month such as 2024-02 at that of its last day. */
static CoshInstant end_of(CoshTime time, const char *text)
{
    if (time.form != COSH_TIME_DAY)
        return time.instant;
    int64_t days = 1;
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time.instant.whole);
    if (date && strlen(text) == strlen("2024-02") && !g_ascii_isalnum(text[4]))
        days = g_date_get_days_in_month((GDateMonth)g_date_time_get_month(date), (GDateYear)g_date_time_get_year(date));
    return (CoshInstant){time.instant.whole + days * COSH_SECONDS_PER_DAY - 1, COSH_TICKS_PER_UNIT - 1};
}

static CoshTime bound_among(CoshTime bound, CoshTimeSource source)
{
    bool dates = source == COSH_TIMES_DATES;
    return dates && bound.form == COSH_TIME_COMPACT ? (CoshTime){cosh_instant_expand(bound.instant), COSH_TIME_DAY}
                                                    : bound;
}

CoshInterval cosh_timeline_range(const CoshTimeline *timeline)
{
    CoshInterval range = {{INT64_MIN, 0}, COSH_FOREVER};
    if (timeline->from_text)
        range.start = bound_among(timeline->from, timeline->source).instant;
    if (timeline->to_text)
        range.end = end_of(bound_among(timeline->to, timeline->source), timeline->to_text);
    return range;
}

bool cosh_timeline_check_units(const CoshTimeline *timeline, CoshInterval seen, GError **error)
{
    bool dates = timeline->source == COSH_TIMES_DATES;
    /* Numbers that would be Unix times from 1973 to 2286 are taken for that; others have no known unit. */
    bool seconds = dates || (seen.start.whole >= 100000000 && seen.end.whole < 10000000000);
    const struct {
        const char *key;
        bool is_date, is_number;
    } keys[] = {
        {"time_from", cosh_time_is_date(timeline->from),
         timeline->from_text && timeline->from.form == COSH_TIME_NUMBER},
        {"time_to", cosh_time_is_date(timeline->to), timeline->to_text && timeline->to.form == COSH_TIME_NUMBER},
        {"time_step", timeline->step_has_unit, timeline->step_text && !timeline->step_has_unit},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].is_date && !seconds)
            return cosh_refuse(error,
                               "%s speaks of dates, but the times are numbers in an unknown unit; give it as "
                               "such a number",
                               keys[i].key);
        if (keys[i].is_number && dates)
            return cosh_refuse(error, "%s is a bare number, but the times are dates; write it like %s", keys[i].key,
                               i < 2 ? "2024-01-31" : "1d or 6h");
    }
    return true;
}

static bool note_distinct(CoshTimeline *timeline, CoshInstant time, GError **error)
{
    if (g_hash_table_contains(timeline->distinct, &time))
        return true;
    unsigned count = g_hash_table_size(timeline->distinct);
    if (count == COSH_MAX_SNAPSHOTS)
        return cosh_refuse(error, "one snapshot for each time is past the limit of %u; set snapshots to a number",
                           COSH_MAX_SNAPSHOTS);
    if (count == COSH_DEFAULT_EACH_UP_TO && timeline->snapshots == COSH_UNSET && timeline->source != COSH_TIMES_FILES)
        g_clear_pointer(&timeline->distinct, g_hash_table_unref);
    else
        g_hash_table_add(timeline->distinct, g_memdup2(&time, sizeof time));
    return true;
}

static inline bool note_time(CoshTimeline *timeline, CoshInstant time, GError **error)
{
    CoshInstant *noted = &timeline->noted[(uint64_t)time.whole % COSH_NOTED_TIMES];
    if (cosh_instant_equal(time, *noted))
        return true;
    *noted = time;
    if (!timeline->has_times || cosh_instant_before(time, timeline->first))
        timeline->first = time;
    if (!timeline->has_times || cosh_instant_before(timeline->last, time))
        timeline->last = time;
    timeline->has_times = true;
    return !timeline->distinct || note_distinct(timeline, time, error);
}

bool cosh_timeline_note(CoshTimeline *timeline, CoshInstant start, CoshInstant end, GError **error)
{
    return note_time(timeline, start, error) &&
           (cosh_instant_equal(end, COSH_FOREVER) || note_time(timeline, end, error));
}

static int compare_instants(const void *a, const void *b)
{
    const CoshInstant *one = a, *other = b;
    return cosh_instant_before(*other, *one) - cosh_instant_before(*one, *other);
}

static char *cut_at_each_time(CoshTimeline *timeline)
{
    g_autofree void **times = g_hash_table_get_keys_as_array(timeline->distinct, &timeline->snapshot_count);
    timeline->starts = g_new(CoshInstant, timeline->snapshot_count);
    for (uint32_t i = 0; i < timeline->snapshot_count; i++)
        timeline->starts[i] = *(const CoshInstant *)times[i];
    qsort(timeline->starts, timeline->snapshot_count, sizeof *timeline->starts, compare_instants);
    return g_strconcat("one snapshot for each ", timeline->source == COSH_TIMES_FILES ? "file" : "time", NULL);
}

/* Snapshot k starts at the least t with floor((t - first) * count / length) >= k. */
static char *cut_equally(CoshTimeline *timeline)
{
    Ticks first = to_ticks(timeline->first), length = to_ticks(timeline->last) - first;
    uint32_t count = timeline->snapshots > 0 ? (uint32_t)timeline->snapshots : COSH_DEFAULT_SNAPSHOTS;
    timeline->snapshot_count = count = length > 0 ? count : 1;
    timeline->starts = g_new(CoshInstant, count);
    for (uint32_t k = 0; k < count; k++)
        timeline->starts[k] = from_ticks(first + k * (length / count) + (k * (length % count) + count - 1) / count);
    return count > 1 ? g_strdup_printf("%u equal spans of time", count) : g_strdup("one snapshot");
}

static char *cut_by_step(CoshTimeline *timeline, GError **error)
{
    const Ticks day = (Ticks)COSH_SECONDS_PER_DAY * COSH_TICKS_PER_UNIT, step = to_ticks(timeline->step);
    CoshInterval range = cosh_timeline_range(timeline);
    Ticks first = to_ticks(timeline->from_text ? range.start : timeline->first);
    if (!timeline->from_text && timeline->step_has_unit)
        first = floor_to(first, day % step == 0 ? step : day);
    Ticks steps = (to_ticks(timeline->to_text ? range.end : timeline->last) - first) / step;
    if (steps >= COSH_MAX_SNAPSHOTS) {
        cosh_refuse(error, "a time_step of %s is past the limit of %u snapshots; make it longer", timeline->step_text,
                    COSH_MAX_SNAPSHOTS);
        return NULL;
    }
    timeline->snapshot_count = (uint32_t)steps + 1;
    timeline->starts = g_new(CoshInstant, timeline->snapshot_count);
    for (uint32_t k = 0; k < timeline->snapshot_count; k++)
        timeline->starts[k] = from_ticks(first + k * step);
    return g_strdup_printf("one snapshot for each step of %s", timeline->step_text);
}

char *cosh_timeline_cut(CoshTimeline *timeline, GError **error)
{
    if (timeline->step_text)
        return cut_by_step(timeline, error);
    return timeline->distinct ? cut_at_each_time(timeline) : cut_equally(timeline);
}
