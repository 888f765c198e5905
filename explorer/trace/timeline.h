/* A run as a stream of events in the Trace Event JSON format: a process for each unit, a thread for each copy of it. */
#pragma once

#include "model/design/units.h"

#include <stdint.h>
#include <stdio.h>

typedef struct CoshTimeline CoshTimeline;

/* Its memory follows the number of units, and not the length of the run. */
CoshTimeline *cosh_timeline_new(FILE *stream, double clock_mhz);
void cosh_timeline_free(CoshTimeline *timeline);

/* `what` is a static string with nothing in it that JSON escapes. */
void cosh_timeline_activity(CoshTimeline *timeline, CoshUnit unit, uint32_t instance, const char *what, uint64_t start,
                            uint64_t end);
void cosh_timeline_occupancy(CoshTimeline *timeline, CoshUnit buffer, uint64_t cycle, uint64_t bytes);

/* Writes what is held back, and ends the JSON text. */
void cosh_timeline_finish(CoshTimeline *timeline);
