/* A progress bar with the time remaining, on standard error. A log file gets a line every ten seconds instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *what; /* such as "designs" */
    uint64_t total, done, done_at_start;
    int64_t start_us, next_us;
    bool terminal, shown;
} CoshProgress;

/* `done` is the part of `total` that an earlier run finished. A quick job shows nothing. */
CoshProgress cosh_progress_start(const char *what, uint64_t done, uint64_t total);

/* Any thread may call it; it takes a lock, so call it for a piece of work and not for each design. */
void cosh_progress_add(CoshProgress *progress, uint64_t count);

/* Removes the bar. */
void cosh_progress_end(CoshProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshProgress, cosh_progress_end)

/* Such as "42 s", "7 min" or "3.5 days". */
char *cosh_format_duration(double seconds);
