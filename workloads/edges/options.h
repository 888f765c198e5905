/* The workload keys that say how edge lists become a graph. */
#pragma once

#include "workloads/text/instant.h"
#include "workloads/text/table.h"

#define COSH_UNSET (-1)
#define COSH_EACH 0 /* as `snapshots` */
#define COSH_ALL 0  /* as `lifetime` or `window` */

/* Without a `snapshots` key: one snapshot for each time up to so many times, and otherwise so many equal spans. */
#define COSH_DEFAULT_EACH_UP_TO 32
#define COSH_DEFAULT_SNAPSHOTS 8

typedef enum { COSH_TIMES_UNKNOWN, COSH_TIMES_FILES, COSH_TIMES_NUMBERS, COSH_TIMES_DATES } CoshTimeSource;

/* What to do when two names differ only as buy and Buy, or two ids as 12 and 12.0. */
typedef enum { COSH_NEAR_REFUSE, COSH_NEAR_SAME, COSH_NEAR_DISTINCT } CoshNearNames;

/* An entry of `edges`. What is NULL there is taken from the workload's key of the same name. */
typedef struct {
    char *path;
    char *origin;  /* where the entry was written, or NULL */
    char *columns; /* roles with a blank between them */
    char *src_type, *dst_type, *edge_type;
} CoshEdgeFile;

typedef struct {
    CoshEdgeFile common; /* without a path */
    char *time_from, *time_to, *time_format, *time_step;
    int64_t snapshots, lifetime, window;
    bool undirected, undirected_is_set; /* unless it is set, a file may say */
    CoshNearNames near_names;
    CoshMarkedRows marked_rows;
} CoshEdgeOptions;
