#include "explorer/sweep/stages/run.h"

#include "explorer/output/file.h"
#include "explorer/output/quantity.h"
#include "explorer/sweep/folder/inputs.h"
#include "explorer/sweep/stages/sample.h"

/* Checkpoints come every second, unless that would make them more than a twentieth of the work. */
enum { CHECKPOINT_PERIOD_US = 1000000, WORK_PER_CHECKPOINT = 20 };
static const double forecast_after_s = 0.2, long_run_s = 3600;

static const char *identity_of(const CoshRun *run)
{
    return json_string_value(json_object_get(run->inputs, "identity"));
}

static bool restore(CoshRun *run, const GString *checkpoint, const char *folder, GError **error)
{
    return cosh_state_restore(&run->state, checkpoint) ||
           cosh_refuse(error, "%s: the checkpoint does not fit this sweep; start afresh with --force", folder);
}

static bool spare_inputs(const CoshRun *run, const char *path, GError **error)
{
    size_t i = 0;
    json_t *input = NULL;
    json_array_foreach (json_object_get(run->inputs, "inputs"), i, input)
        if (!cosh_sweep_folder_spares(path, json_string_value(json_object_get(input, "path")), error))
            return false;
    return true;
}

static bool take_folder(CoshRun *run, const char *path, bool force, GError **error)
{
    if (!(run->inputs = cosh_describe_inputs(run->layout, error)) || !spare_inputs(run, path, error) ||
        !(run->folder = cosh_sweep_folder_open(path, identity_of(run), force, error)))
        return false;
    if (run->folder->checkpoint && !restore(run, run->folder->checkpoint, path, error))
        return false;
    if (!cosh_sample_prepare(run, error))
        return false;
    uint64_t evaluated = run->state.tally->counts.evaluated;
    if (evaluated)
        fprintf(stderr, "%s: resuming, with %s of %s designs evaluated\n", path, cosh_count((double)evaluated).text,
                cosh_count((double)run->sweep->point_count).text);
    return cosh_run_checkpoint(run, error);
}

/* The other ranks start from the root's state. */
static bool share_state(CoshRun *run, const char *folder, GError **error)
{
    const CoshCluster *cluster = run->cluster;
    if (cluster->size == 1)
        return true;
    g_autoptr(GString) checkpoint =
        run->folder ? cosh_state_checkpoint(&run->state, identity_of(run)) : g_string_new(NULL);
    cosh_cluster_pass(cluster, checkpoint, 0, true);
    return cosh_cluster_agree(cluster, run->folder || restore(run, checkpoint, folder, error), error);
}

CoshRun *cosh_run_new(const CoshStudy *study, const CoshCluster *cluster, const char *folder, bool force,
                      GError **error)
{
    g_autoptr(CoshRun) run = g_new0(CoshRun, 1);
    *run = (CoshRun){.cluster = cluster, .study = study, .sweep = study->sweep};
    run->layout = cosh_term_layout_new(study);
    run->sheet = cosh_sheet_new(run->sweep);
    run->evaluators = g_new0(CoshEvaluator *, (size_t)cluster->threads + 1);
    bool ready = cosh_state_init(&run->state, run->sweep, error) &&
                 (cluster->rank != 0 || take_folder(run, folder, force, error));
    return cosh_cluster_agree(cluster, ready, error) && share_state(run, folder, error) ? g_steal_pointer(&run) : NULL;
}

void cosh_run_free(CoshRun *run)
{
    cosh_progress_end(&run->progress);
    for (int i = 0; i <= run->cluster->threads; i++)
        cosh_evaluator_free(run->evaluators[i]);
    g_free(run->evaluators);
    g_clear_pointer(&run->points, cosh_spool_free);
    g_clear_pointer(&run->folder, cosh_sweep_folder_free);
    json_decref(run->inputs);
    cosh_state_clear(&run->state);
    cosh_sheet_free(run->sheet);
    cosh_term_layout_free(run->layout);
    g_free(run);
}

CoshEvaluator *cosh_run_evaluator(CoshRun *run, int thread)
{
    CoshEvaluator **evaluator = &run->evaluators[thread == COSH_OWN_THREAD ? run->cluster->threads : thread];
    if (!*evaluator)
        *evaluator = cosh_evaluator_new(run->layout, run->state.search,
                                        run->sweep->engine == COSH_ENGINE_SIMULATOR ? run->state.simulated : NULL);
    return *evaluator;
}

void cosh_run_recall(CoshRun *run, uint64_t number, CoshPoint *point, CoshResult *results)
{
    CoshEvaluator *evaluator = cosh_run_evaluator(run, COSH_OWN_THREAD);
    cosh_evaluator_take(evaluator, &number, 1);
    cosh_evaluator_results(evaluator, 0, results);
    *point = evaluator->batch.points[0];
}

void cosh_run_begin(CoshRun *run, const char *what, uint64_t done, uint64_t total)
{
    cosh_progress_end(&run->progress);
    run->progress = cosh_progress_start(what, done, total);
}

bool cosh_run_advance(CoshRun *run, uint64_t count, GError **error)
{
    if (!run->folder)
        return true;
    cosh_progress_add(&run->progress, count);
    return g_get_monotonic_time() < run->next_checkpoint_us || cosh_run_checkpoint(run, error);
}

void cosh_run_forecast(CoshRun *run)
{
    CoshProgress *progress = &run->progress;
    double elapsed_s = (double)(g_get_monotonic_time() - progress->start_us) / 1e6;
    double done = (double)(progress->done - progress->done_at_start), left = (double)(progress->total - progress->done);
    if (run->warned_of_time || done == 0 || elapsed_s < forecast_after_s || elapsed_s * left / done < long_run_s)
        return;
    run->warned_of_time = true;
    cosh_progress_end(progress);
    g_autofree char *duration = cosh_format_duration(elapsed_s * left / done);
    fprintf(stderr,
            "this sweep will take about %s; Ctrl-C keeps what is done, and fewer values or search: evolve "
            "with a budget would be quicker\n",
            duration);
}

bool cosh_run_checkpoint(CoshRun *run, GError **error)
{
    if (!run->folder)
        return true;
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(GString) checkpoint = cosh_state_checkpoint(&run->state, identity_of(run));
    g_autofree char *path = cosh_sweep_folder_file(run->folder, COSH_CHECKPOINT_FILE);
    bool written = cosh_write_file(path, checkpoint->str, checkpoint->len, error);
    int64_t end_us = g_get_monotonic_time();
    run->next_checkpoint_us = end_us + MAX(CHECKPOINT_PERIOD_US, WORK_PER_CHECKPOINT * (end_us - start_us));
    return written;
}
