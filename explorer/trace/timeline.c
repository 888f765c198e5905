#include "explorer/trace/timeline.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Slices of one thread must not overlap, so a copy of a unit that does several things at once gets a track for each.
 * A track holds its last slice back, in case the next one continues it. */
typedef struct {
    unsigned thread;
    const char *what;
    uint64_t start, end;
} Track;

struct CoshTimeline {
    FILE *stream;
    double ns_per_cycle;
    unsigned thread_count;
    GPtrArray *tracks[COSH_UNIT_COUNT]; /* for each copy of the unit, a GArray of Track */
};

/* Viewers keep 0 for the idle process. */
static unsigned process_of(CoshUnit unit)
{
    return unit + 1;
}

static uint64_t to_ns(const CoshTimeline *timeline, uint64_t cycle)
{
    return (uint64_t)llround((double)cycle * timeline->ns_per_cycle);
}

/* The format's times are in microseconds. */
#define US_FORMAT "%" PRIu64 ".%03" PRIu64
#define US_PARTS(time_ns) (time_ns) / 1000, (time_ns) % 1000

CoshTimeline *cosh_timeline_new(FILE *stream, double clock_mhz)
{
    CoshTimeline *timeline = g_new(CoshTimeline, 1);
    *timeline = (CoshTimeline){.stream = stream, .ns_per_cycle = 1000 / clock_mhz};
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", stream);
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        timeline->tracks[unit] = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        fprintf(stream, "%s\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%u,\"args\":{\"name\":\"%s\"}}",
                unit ? "," : "", process_of(unit), cosh_unit_names[unit]);
    }
    return timeline;
}

void cosh_timeline_free(CoshTimeline *timeline)
{
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        g_ptr_array_unref(timeline->tracks[unit]);
    g_free(timeline);
}

static void write_slice(const CoshTimeline *timeline, CoshUnit unit, const Track *track)
{
    uint64_t start_ns = to_ns(timeline, track->start), duration_ns = to_ns(timeline, track->end) - start_ns;
    fprintf(timeline->stream,
            ",\n{\"ph\":\"X\",\"name\":\"%s\",\"pid\":%u,\"tid\":%u,\"ts\":" US_FORMAT ",\"dur\":" US_FORMAT "}",
            track->what, process_of(unit), track->thread, US_PARTS(start_ns), US_PARTS(duration_ns));
}

/* Thread numbers follow the process numbers, since a viewer takes a thread with its process's for the main one. */
static unsigned name_thread(CoshTimeline *timeline, CoshUnit unit, uint32_t instance)
{
    unsigned thread = process_of(COSH_UNIT_COUNT) + timeline->thread_count++;
    fprintf(timeline->stream,
            ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%u,\"tid\":%u,\"args\":{\"name\":\"%s[%" PRIu32 "]\"}}",
            process_of(unit), thread, cosh_unit_names[unit], instance);
    return thread;
}

void cosh_timeline_activity(CoshTimeline *timeline, CoshUnit unit, uint32_t instance, const char *what, uint64_t start,
                            uint64_t end)
{
    if (end <= start)
        return;
    GPtrArray *copies = timeline->tracks[unit];
    while (copies->len <= instance)
        g_ptr_array_add(copies, g_array_new(FALSE, FALSE, sizeof(Track)));
    GArray *tracks = copies->pdata[instance];
    for (guint i = 0; i < tracks->len; i++) {
        Track *track = &g_array_index(tracks, Track, i);
        if (track->end > start)
            continue;
        if (track->end < start || strcmp(track->what, what) != 0) {
            write_slice(timeline, unit, track);
            track->what = what;
            track->start = start;
        }
        track->end = end;
        return;
    }
    Track track = {name_thread(timeline, unit, instance), what, start, end};
    g_array_append_val(tracks, track);
}

void cosh_timeline_occupancy(CoshTimeline *timeline, CoshUnit buffer, uint64_t cycle, uint64_t bytes)
{
    uint64_t time_ns = to_ns(timeline, cycle);
    fprintf(timeline->stream,
            ",\n{\"ph\":\"C\",\"name\":\"occupancy\",\"pid\":%u,\"ts\":" US_FORMAT ",\"args\":{\"bytes\":%" PRIu64 "}}",
            process_of(buffer), US_PARTS(time_ns), bytes);
}

void cosh_timeline_finish(CoshTimeline *timeline)
{
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        for (guint instance = 0; instance < timeline->tracks[unit]->len; instance++) {
            const GArray *tracks = timeline->tracks[unit]->pdata[instance];
            for (guint i = 0; i < tracks->len; i++)
                write_slice(timeline, unit, &g_array_index(tracks, Track, i));
        }
    }
    fputs("\n]}\n", timeline->stream);
}
