#include "explorer/output/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_CHARS = 24, TERMINAL_PERIOD_US = 200000, LOG_PERIOD_US = 10000000, FIRST_LOG_US = 1000000 };

CoshProgress cosh_progress_start(const char *what, uint64_t done, uint64_t total)
{
    CoshProgress progress = {.what = what, .total = total, .done = done, .done_at_start = done};
    progress.terminal = isatty(STDERR_FILENO);
    progress.start_us = g_get_monotonic_time();
    progress.next_us = progress.start_us + (progress.terminal ? TERMINAL_PERIOD_US : FIRST_LOG_US);
    return progress;
}

char *cosh_format_duration(double seconds)
{
    if (seconds < 120)
        return g_strdup_printf("%.0f s", seconds);
    if (seconds < 2 * 3600)
        return g_strdup_printf("%.0f min", seconds / 60);
    if (seconds < 48 * 3600)
        return g_strdup_printf("%.1f h", seconds / 3600);
    return g_strdup_printf("%.1f days", seconds / 86400);
}

static void show(CoshProgress *progress, int64_t now_us)
{
    uint64_t total = MAX(progress->total, progress->done);
    double share = (double)progress->done / (double)total;
    double seconds_each =
        (double)(now_us - progress->start_us) / 1e6 / (double)(progress->done - progress->done_at_start);
    g_autofree char *left = cosh_format_duration(seconds_each * (double)(total - progress->done));
    g_autofree char *bar = g_strnfill((size_t)(share * BAR_CHARS), '#');
    fprintf(stderr, "%s[%-*s] %3.0f%% of %" PRIu64 " %s, %s left%s", progress->terminal ? "\r" : "", BAR_CHARS, bar,
            100 * share, total, progress->what, left, progress->terminal ? "\033[K" : "\n");
    progress->shown = true;
    progress->next_us = now_us + (progress->terminal ? TERMINAL_PERIOD_US : LOG_PERIOD_US);
}

void cosh_progress_add(CoshProgress *progress, uint64_t count)
{
    int64_t now_us = g_get_monotonic_time();
#pragma omp critical(cosh_progress)
    {
        progress->done += count;
        if (count && now_us >= progress->next_us)
            show(progress, now_us);
    }
}

void cosh_progress_end(CoshProgress *progress)
{
    if (progress->shown && progress->terminal)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
