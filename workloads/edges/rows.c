#include "workloads/edges/rows.h"

#include "model/graph/limits.h"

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
    for (size_t i = 0; i < COSH_INTERVAL_WORDS; i++) {
        uint64_t *words = rows->words[i] ? cosh_try_resize(rows->words[i], capacity, sizeof *words, error) : NULL;
        if (rows->words[i] && !words)
            return false;
        rows->words[i] = words;
    }
    rows->capacity = capacity;
    return true;
}

bool cosh_rows_append(CoshRows *rows, CoshSpan span, CoshInterval interval, GError **error)
{
    if (rows->count == rows->capacity && !grow(rows, error))
        return false;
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
