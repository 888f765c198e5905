/* For each kind of command on an HBM channel, the nanoseconds in which it may not be issued: one bit each. */
#pragma once

#include <stdint.h>

/* No reservation lies further ahead than this: a channel holds at most 192 accesses, and none takes 80 ns. */
#define COSH_HBM_HORIZON_NS 16384
#define COSH_HBM_BANK_GROUPS 4
#define COSH_PAGE_NS 64
#define COSH_CALENDAR_PAGES (COSH_HBM_HORIZON_NS / COSH_PAGE_NS)
#define COSH_PAGES_AHEAD 3 /* for the host's caches */

typedef enum {
    COSH_LANE_READ,
    COSH_LANE_WRITE,
    COSH_LANE_ACTIVATED, /* not a ban but a record of the activations, for tFAW */
    COSH_LANE_ACTIVATE,  /* one for each bank group */
    COSH_LANE_COUNT = COSH_LANE_ACTIVATE + COSH_HBM_BANK_GROUPS
} CoshLane;

typedef struct {
    uint64_t number;
    uint64_t lanes[COSH_LANE_COUNT];
} CoshCalendarPage;

/* A ring of pages, each wiped when a later time first needs its place. Zeroed, it is empty. */
typedef struct {
    CoshCalendarPage pages[COSH_CALENDAR_PAGES];
} CoshCalendar;

static inline uint64_t *cosh_calendar_lanes(CoshCalendar *calendar, uint64_t time_ns)
{
    uint64_t number = time_ns / COSH_PAGE_NS;
    CoshCalendarPage *page = &calendar->pages[number % COSH_CALENDAR_PAGES];
    if (page->number != number) {
        *page = (CoshCalendarPage){.number = number};
        __builtin_prefetch(&calendar->pages[(number + COSH_PAGES_AHEAD) % COSH_CALENDAR_PAGES]);
    }
    return page->lanes;
}

/* 64 ns of a calendar from any time on, bit 0 being that time. */
typedef struct {
    uint64_t *first, *second;
    unsigned offset;
} CoshCalendarView;

static inline CoshCalendarView cosh_calendar_view(CoshCalendar *calendar, uint64_t from_ns)
{
    return (CoshCalendarView){cosh_calendar_lanes(calendar, from_ns),
                              cosh_calendar_lanes(calendar, from_ns + COSH_PAGE_NS), from_ns % COSH_PAGE_NS};
}

static inline uint64_t cosh_view_get(CoshCalendarView view, unsigned lane)
{
    return view.first[lane] >> view.offset | view.second[lane] << 1 << (COSH_PAGE_NS - 1 - view.offset);
}

static inline void cosh_view_mark(CoshCalendarView view, unsigned lane, uint64_t bits)
{
    view.first[lane] |= bits << view.offset;
    view.second[lane] |= bits >> 1 >> (COSH_PAGE_NS - 1 - view.offset);
}

static inline uint64_t cosh_calendar_first_free(CoshCalendar *calendar, unsigned lane, uint64_t from_ns)
{
    for (;; from_ns += COSH_PAGE_NS - from_ns % COSH_PAGE_NS) {
        uint64_t vacant = ~cosh_calendar_lanes(calendar, from_ns)[lane] >> from_ns % COSH_PAGE_NS;
        if (vacant)
            return from_ns + (unsigned)__builtin_ctzll(vacant);
    }
}

/* Marks the times from `first_ns` through `last_ns`. */
static inline void cosh_calendar_mark(CoshCalendar *calendar, unsigned lane, uint64_t first_ns, uint64_t last_ns)
{
    uint64_t bits = UINT64_MAX << first_ns % COSH_PAGE_NS;
    for (; first_ns / COSH_PAGE_NS < last_ns / COSH_PAGE_NS; first_ns += COSH_PAGE_NS, bits = UINT64_MAX)
        cosh_calendar_lanes(calendar, first_ns)[lane] |= bits;
    cosh_calendar_lanes(calendar, last_ns)[lane] |= bits & UINT64_MAX >> (COSH_PAGE_NS - 1 - last_ns % COSH_PAGE_NS);
}
