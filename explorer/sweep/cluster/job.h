/* Numbered tasks on every thread of every rank, with their outputs committed in order, so that no result depends on
 * who did what. Tasks go out in waves; between waves the ranks exchange outputs. */
#pragma once

#include "explorer/sweep/cluster/cluster.h"

typedef struct {
    void *context;
    /* On any thread, beside other tasks and a commit. Appends at least one byte to `output`. */
    bool (*work)(void *context, uint64_t task, int thread, GString *output, GError **error);
    /* On any thread, one at a time. */
    bool (*commit)(void *context, uint64_t task, const GString *output, GError **error);
    /* May be NULL. After each wave, while nothing else runs. */
    void (*pause)(void *context);
    unsigned wave_tasks; /* for each thread at most; waves grow from one */
    bool root_only;      /* the other ranks commit nothing */
} CoshJob;

/* Runs tasks `first` up to `end`. After a failure or an interrupt (COSH_ERROR_INTERRUPTED), those committed are still
 * the first ones. */
bool cosh_job_run(const CoshJob *job, const CoshCluster *cluster, uint64_t first, uint64_t end, GError **error);
