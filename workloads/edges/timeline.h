/* How time is cut into snapshots, in exact arithmetic. */
#pragma once

#include "workloads/edges/options.h"
#include "workloads/edges/rows.h"

#define COSH_NOTED_TIMES 64

typedef struct {
    /* The keys. */
    int64_t snapshots;
    const char *step_text, *from_text, *to_text; /* NULL when not set */
    CoshInstant step;
    bool step_has_unit;
    CoshTime from, to;
    /* What the rows tell. */
    CoshTimeSource source; /* set by the reader before its first note */
    CoshInstant first, last;
    bool has_times;
    CoshInstant noted[COSH_NOTED_TIMES]; /* some of those noted, each at the remainder of its whole part */
    GHashTable *distinct;                /* NULL once there are too many to matter */
    /* The cut. */
    CoshInstant *starts; /* of each snapshot */
    uint32_t snapshot_count;
} CoshTimeline;

bool cosh_timeline_init(CoshTimeline *timeline, const CoshEdgeOptions *options, GError **error);
void cosh_timeline_clear(CoshTimeline *timeline);

/* The times that time_from and time_to keep. */
CoshInterval cosh_timeline_range(const CoshTimeline *timeline);

/* Refuses keys that are dates where the rows, from `seen.start` to `seen.end`, are numbers, or the reverse. */
bool cosh_timeline_check_units(const CoshTimeline *timeline, CoshInterval seen, GError **error);

/* Takes note of a kept row's times. Refuses the one that makes too many snapshots. */
bool cosh_timeline_note(CoshTimeline *timeline, CoshInstant start, CoshInstant end, GError **error);

/* After the last note. Returns the rule in a few words, or NULL. */
char *cosh_timeline_cut(CoshTimeline *timeline, GError **error);

static inline uint32_t cosh_timeline_snapshot(const CoshTimeline *timeline, CoshInstant time)
{
    uint32_t snapshot = 0;
    for (uint32_t left = timeline->snapshot_count; left > 1; left -= left / 2) {
        CoshInstant start = timeline->starts[snapshot + left / 2];
        /* Without branches, which rows in random order would defeat. */
        uint32_t reached = (time.whole > start.whole) | ((time.whole == start.whole) & (time.ticks >= start.ticks));
        snapshot += reached * (left / 2);
    }
    return snapshot;
}

/* Reads a time_step: a positive number, with s, min, h, d or w after it for dates. */
bool cosh_step_parse(const char *text, CoshInstant *step, bool *has_unit, GError **error);
