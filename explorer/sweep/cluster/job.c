#include "explorer/sweep/cluster/job.h"

#include "explorer/sweep/cluster/interrupt.h"

#include <omp.h>
#include <stdatomic.h>

enum { WAVE_GROWTH = 4 };

typedef struct {
    const CoshJob *job;
    const CoshCluster *cluster;
    uint64_t first;
    size_t count, committed;
    GString **outputs;
    bool *ready;
    GMutex lock; /* for `ready`, `committed` and `error` */
    GError *error;
    atomic_bool failed;
} Wave;

static void commit_ready(Wave *wave)
{
    const CoshJob *job = wave->job;
    if (job->root_only && wave->cluster->rank != 0)
        return;
    for (; !wave->error && wave->committed < wave->count && wave->ready[wave->committed]; wave->committed++)
        job->commit(job->context, wave->first + wave->committed, wave->outputs[wave->committed], &wave->error);
}

static void do_task(Wave *wave, size_t i)
{
    g_autoptr(GError) error = NULL;
    bool done = wave->job->work(wave->job->context, wave->first + i, omp_get_thread_num(), wave->outputs[i], &error);
    g_mutex_lock(&wave->lock);
    wave->ready[i] = done;
    if (!done)
        g_string_truncate(wave->outputs[i], 0);
    if (!done && !wave->error)
        wave->error = g_steal_pointer(&error);
    commit_ready(wave);
    wave->failed = wave->error != NULL;
    g_mutex_unlock(&wave->lock);
}

static void run_wave(Wave *wave)
{
    const CoshCluster *cluster = wave->cluster;
    size_t ranks = (size_t)cluster->size;
    wave->committed = 0;
    for (size_t i = 0; i < wave->count; i++) {
        g_string_truncate(wave->outputs[i], 0);
        wave->ready[i] = false;
    }
#pragma omp parallel for schedule(dynamic) num_threads(cluster->threads) if (wave->count > ranks)
    for (size_t i = (size_t)cluster->rank; i < wave->count; i += ranks)
        if (!cosh_was_interrupted() && !wave->failed)
            do_task(wave, i);
    for (size_t i = 0; i < wave->count; i++) {
        cosh_cluster_pass(cluster, wave->outputs[i], (int)(i % ranks), !wave->job->root_only);
        wave->ready[i] = wave->outputs[i]->len > 0;
    }
    commit_ready(wave);
    if (cosh_was_interrupted() && !wave->error)
        g_set_error_literal(&wave->error, COSH_ERROR, COSH_ERROR_INTERRUPTED, "interrupted");
}

bool cosh_job_run(const CoshJob *job, const CoshCluster *cluster, uint64_t first, uint64_t end, GError **error)
{
    size_t workers = (size_t)cluster->size * (size_t)-cosh_cluster_least(cluster, -cluster->threads);
    size_t most = MIN(workers * job->wave_tasks, end - first);
    Wave wave = {job, cluster, first, .outputs = g_new(GString *, most), .ready = g_new(bool, most)};
    g_mutex_init(&wave.lock);
    for (size_t i = 0; i < most; i++)
        wave.outputs[i] = g_string_new(NULL);
    for (bool ok = true; ok && wave.first < end; wave.first += wave.count) {
        wave.count = MIN(CLAMP(WAVE_GROWTH * wave.count, MIN(workers, most), most), end - wave.first);
        run_wave(&wave);
        ok = cosh_cluster_agree(cluster, !wave.error, &wave.error);
        if (ok && job->pause)
            job->pause(job->context);
    }
    for (size_t i = 0; i < most; i++)
        g_string_free(wave.outputs[i], TRUE);
    g_free(wave.outputs);
    g_free(wave.ready);
    g_mutex_clear(&wave.lock);
    if (wave.error)
        g_propagate_error(error, wave.error);
    return !wave.error;
}
