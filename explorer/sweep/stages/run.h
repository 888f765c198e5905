/* A sweep under way on one rank: what its stages share. */
#pragma once

#include "explorer/output/print.h"
#include "explorer/output/progress.h"
#include "explorer/sweep/cluster/cluster.h"
#include "explorer/sweep/folder/folder.h"
#include "explorer/sweep/folder/sheet.h"
#include "explorer/sweep/folder/state.h"

typedef struct {
    const CoshCluster *cluster;
    const CoshStudy *study;
    const CoshSweep *sweep;
    CoshTermLayout *layout;
    CoshSheet *sheet;
    CoshState state;
    CoshEvaluator **evaluators; /* one for each thread, then the run's own */
    /* The rest is only on the root. */
    json_t *inputs; /* from cosh_describe_inputs */
    CoshSweepFolder *folder;
    CoshSpool *points;
    CoshProgress progress;
    bool warned_of_time;
    int64_t next_checkpoint_us;
} CoshRun;

/* Takes the folder and resumes from its checkpoint. Every rank calls it, and all succeed or all fail. */
CoshRun *cosh_run_new(const CoshStudy *study, const CoshCluster *cluster, const char *folder, bool force,
                      GError **error);
void cosh_run_free(CoshRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshRun, cosh_run_free)

/* A worker thread's evaluator, or for COSH_OWN_THREAD that of whoever commits and of the code between stages. */
#define COSH_OWN_THREAD (-1)
CoshEvaluator *cosh_run_evaluator(CoshRun *run, int thread);

/* An evaluated point and its result on each workload, by the sweep's engine. Uses the run's own evaluator. */
void cosh_run_recall(CoshRun *run, uint64_t number, CoshPoint *point, CoshResult *results);

/* A stage starts a progress bar, and says when it has committed more; a checkpoint is then written if one is due. */
void cosh_run_begin(CoshRun *run, const char *what, uint64_t done, uint64_t total);
bool cosh_run_advance(CoshRun *run, uint64_t count, GError **error);

/* Says once, on standard error, if the stage will take hours at its pace so far. Call it between waves. */
void cosh_run_forecast(CoshRun *run);

bool cosh_run_checkpoint(CoshRun *run, GError **error);
