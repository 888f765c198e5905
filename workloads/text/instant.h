/* Times as people write them, held exactly: a double would merge nanosecond stamps and misplace 0.3. */
#pragma once

#include "model/error.h"

#include <stdint.h>

#define COSH_TICKS_PER_UNIT INT64_C(1000000000000000000)
#define COSH_SECONDS_PER_DAY 86400

/* whole + ticks / COSH_TICKS_PER_UNIT. For a date the unit is a second, counted from 1970 in UTC. */
typedef struct {
    int64_t whole;
    uint64_t ticks;
} CoshInstant;

typedef enum {
    COSH_TIME_NUMBER,
    COSH_TIME_COMPACT, /* a number that may be a YYYYMMDD date; see cosh_instant_expand */
    COSH_TIME_DAY,
    COSH_TIME_CLOCK, /* a date with a time of day */
} CoshTimeForm;

typedef struct {
    CoshInstant instant;
    CoshTimeForm form;
} CoshTime;

static inline bool cosh_instant_before(CoshInstant a, CoshInstant b)
{
    return a.whole < b.whole || (a.whole == b.whole && a.ticks < b.ticks);
}

static inline bool cosh_instant_equal(CoshInstant a, CoshInstant b)
{
    return a.whole == b.whole && a.ticks == b.ticks;
}

static inline bool cosh_time_is_date(CoshTime time)
{
    return time.form >= COSH_TIME_DAY;
}

/* Reads the decimal number that the text starts with, to 18 places, and returns what follows; or NULL. */
const char *cosh_instant_scan(const char *text, CoshInstant *instant);

/* `format` is a strptime pattern, "number", or NULL for a number or any date that can be read in one way only. */
bool cosh_time_parse(const char *text, const char *format, CoshTime *time);

/* Says why cosh_time_parse failed and what to write, and returns false. */
bool cosh_time_refuse(const char *text, const char *format, GError **error);

/* The date that a COSH_TIME_COMPACT number spells. */
CoshInstant cosh_instant_expand(CoshInstant compact);

/* ISO 8601 for a date; otherwise the number. */
char *cosh_instant_format(CoshInstant instant, bool is_date);
