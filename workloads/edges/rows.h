/* The rows of edge lists, held until the last one tells how time is cut. */
#pragma once

#include "model/graph/graph.h"
#include "workloads/text/instant.h"

/* The end of an edge that is still present. */
#define COSH_FOREVER ((CoshInstant){INT64_MAX, COSH_TICKS_PER_UNIT})

typedef struct {
    CoshInstant start, end;
} CoshInterval;

/* An interval is four words, of which most files need one. Each has an array, made when a row first needs it. */
enum { COSH_INTERVAL_WORDS = 4 };

typedef struct {
    CoshSpan *spans; /* without their snapshots */
    uint64_t *words[COSH_INTERVAL_WORDS];
    size_t count, capacity;
    size_t first_of_file; /* only rows from here on are searched for repeats */
    struct CoshRecentRow {
        uint32_t hash, row;
    } * recent;
} CoshRows;

/* Leaves out most exact repeats of recent rows, of which event logs have many. */
bool cosh_rows_append(CoshRows *rows, CoshSpan span, CoshInterval interval, GError **error);

/* Frees all but the spans. */
void cosh_rows_drop_intervals(CoshRows *rows);
void cosh_rows_clear(CoshRows *rows);

static inline CoshInterval cosh_rows_interval(const CoshRows *rows, size_t row)
{
    uint64_t word[COSH_INTERVAL_WORDS];
    for (size_t i = 0; i < COSH_INTERVAL_WORDS; i++)
        word[i] = rows->words[i] ? rows->words[i][row] : 0;
    return (CoshInterval){{(int64_t)word[0], word[1]}, {(int64_t)(word[0] ^ word[2]), word[1] ^ word[3]}};
}
