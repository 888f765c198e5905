#include "workloads/edges/rows.h"

#include "model/graph/limits.h"
#include "model/random/hash.h"

enum { RECENT_ROWS = 1 << 13 };

static bool grow(CoshRows *rows, GError **error)
{
    if (rows->count == COSH_MAX_EDGES)
        return cosh_refuse(error, "past the limit of %u edges; keep fewer rows with time_from and time_to",
                           COSH_MAX_EDGES);
    size_t capacity = MIN(rows->capacity + rows->capacity / 4 + 16384, COSH_MAX_EDGES);
    CoshSpan *spans = cosh_try_resize(rows->spans, capacity, sizeof *spans, error);
    if (!spans)
        return false;
    rows->spans = spans;
    if (!rows->recent)
        rows->recent = g_new0(struct CoshRecentRow, RECENT_ROWS);
    for (size_t i = 0; i < COSH_INTERVAL_WORDS; i++) {
        uint64_t *words = rows->words[i] ? cosh_try_resize(rows->words[i], capacity, sizeof *words, error) : NULL;
        if (rows->words[i] && !words)
            return false;
        rows->words[i] = words;
    }
    rows->capacity = capacity;
    return true;
}

/* Remembers the row as the next one, unless it is a repeat. */
static inline bool is_repeat(CoshRows *rows, CoshSpan span, CoshInterval interval)
{
    uint64_t hash = cosh_hash((uint64_t)span.src << 32 | span.dst,
                              ((uint64_t)interval.start.whole << 16 | span.relation) + interval.start.ticks);
    struct CoshRecentRow *recent = &rows->recent[hash % RECENT_ROWS];
    if (recent->hash == hash >> 32 && recent->row >= rows->first_of_file && recent->row < rows->count) {
        const CoshSpan *earlier = &rows->spans[recent->row];
        CoshInterval then = cosh_rows_interval(rows, recent->row);
        if (earlier->src == span.src && earlier->dst == span.dst && earlier->relation == span.relation &&
            cosh_instant_equal(then.start, interval.start) && cosh_instant_equal(then.end, interval.end))
            return true;
    }
    *recent = (struct CoshRecentRow){(uint32_t)(hash >> 32), (uint32_t)rows->count};
    return false;
}

bool cosh_rows_append(CoshRows *rows, CoshSpan span, CoshInterval interval, GError **error)
{
    if (rows->count == rows->capacity && !grow(rows, error))
        return false;
    if (is_repeat(rows, span, interval))
        return true;
    const uint64_t word[COSH_INTERVAL_WORDS] = {
        (uint64_t)interval.start.whole,
        interval.start.ticks,
        (uint64_t)interval.start.whole ^ (uint64_t)interval.end.whole,
        interval.start.ticks ^ interval.end.ticks,
    };
    for (size_t i = 0; i < COSH_INTERVAL_WORDS; i++) {
        if (!rows->words[i] && word[i]) {
            rows->words[i] = cosh_try_array(rows->capacity, sizeof *word, error);
            if (!rows->words[i])
                return false;
        }
        if (rows->words[i])
            rows->words[i][rows->count] = word[i];
    }
    rows->spans[rows->count++] = span;
    return true;
}

void cosh_rows_drop_intervals(CoshRows *rows)
{
    for (size_t i = 0; i < COSH_INTERVAL_WORDS; i++)
        g_clear_pointer(&rows->words[i], g_free);
}

void cosh_rows_clear(CoshRows *rows)
{
    cosh_rows_drop_intervals(rows);
    g_free(rows->spans);
    g_free(rows->recent);
}
