/* One thread reads the next batch while all evaluate this one, a chunk each; finished chunks are printed in order. */
#include "explorer/evaluate/estimator.h"
#include "explorer/evaluate/evaluate.h"
#include "explorer/evaluate/outcome.h"
#include "explorer/evaluate/points_file.h"
#include "explorer/output/csv.h"
#include "explorer/output/progress.h"
#include "model/design/feasibility.h"
#include "model/sim/simulate.h"

#include <omp.h>
#include <unistd.h>

enum { MODEL_CHUNK_ROWS = 128 };

typedef struct {
    const CoshSetup *setup;
    CoshEngine engine;
    bool check, as_json;
    const char *label_name;
    CoshEstimator **estimators; /* for each thread */
    uint64_t rows_before;       /* in earlier batches */
    GError *failure;            /* the first; it stops the run */
    GError *failed_check;       /* the first; the run goes on */
} Run;

static void append_outcome(const Run *run, const CoshPointsRow *row, const CoshResult *result, bool first,
                           GString *text)
{
    if (run->as_json) {
        g_autoptr(json_t) record = cosh_outcome_record(row->workload->fields, &row->design, result);
        if (row->label)
            json_object_set_new(record, run->label_name, cosh_json_text(row->label));
        g_autofree char *line = json_dumps(record, 0);
        g_string_append(text, first ? "[\n" : ",\n");
        g_string_append(text, line);
        return;
    }
    if (first) {
        if (row->label)
            g_string_append_printf(text, "%s,", run->label_name);
        cosh_outcome_append_fields(text, row->workload->fields, true);
        cosh_outcome_append_header(text, run->engine, run->check);
    }
    if (row->label) {
        cosh_csv_append_text(text, row->label);
        g_string_append_c(text, ',');
    }
    g_string_append_len(text, row->workload->csv->str, (gssize)row->workload->csv->len);
    cosh_outcome_append_row(text, &row->design, result, run->check);
}

static void keep_first(GError **kept, GError *error)
{
#pragma omp critical(cosh_points_error)
    g_propagate_error(*kept ? NULL : kept, error);
}

/* Estimates the first rows that share a workload and a batch, and returns how many they are. */
static size_t estimate_rows(const Run *run, const CoshPointsRow *rows, size_t count, CoshResult *results)
{
    const CoshPointsWorkload *workload = rows->workload;
    const CoshDesign *designs[COSH_BATCH];
    CoshResult *places[COSH_BATCH];
    size_t taken = 0, built = 0;
    for (; taken < MIN(count, COSH_BATCH) && rows[taken].workload == workload; taken++) {
        results[taken].engine = COSH_ENGINE_MODEL;
        results[taken].reason = cosh_infeasible_reason(workload->workload, run->setup->technology, &rows[taken].design);
        designs[built] = &rows[taken].design;
        places[built] = &results[taken];
        built += !results[taken].reason;
    }
    CoshEstimator **estimator = &run->estimators[omp_get_thread_num()];
    if (!*estimator)
        *estimator = cosh_estimator_new(workload->model);
    cosh_estimator_run(*estimator, workload->model, workload->serial, designs, places, built);
    return taken;
}

/* The quick way, for CSV, which has no details. */
static GString *estimate_csv_rows(Run *run, const CoshPointsBatch *batch, size_t first, size_t end)
{
    GString *text = g_string_sized_new(512 * (end - first));
    CoshResult results[COSH_BATCH] = {0};
    for (size_t count = 0; first < end; first += count) {
        const CoshPointsRow *rows = &g_array_index(batch->rows, CoshPointsRow, first);
        count = estimate_rows(run, rows, end - first, results);
        for (size_t i = 0; i < count; i++)
            append_outcome(run, &rows[i], &results[i], run->rows_before + first + i == 0, text);
    }
    return text;
}

/* NULL if a simulation failed. */
static GString *evaluate_rows(Run *run, const CoshPointsBatch *batch, size_t first, size_t end)
{
    if (run->engine == COSH_ENGINE_MODEL && !run->as_json)
        return estimate_csv_rows(run, batch, first, end);
    g_autoptr(GString) text = g_string_sized_new(512 * (end - first));
    for (size_t i = first; i < end; i++) {
        const CoshPointsRow *row = &g_array_index(batch->rows, CoshPointsRow, i);
        CoshSimOptions options = {.check = run->check};
        CoshResult result;
        GError *error = NULL;
        if (run->engine == COSH_ENGINE_MODEL) {
            cosh_estimate(row->workload->model, &row->design, &result);
        } else if (!cosh_simulate(row->workload->workload, run->setup->technology, &row->design, &options, &result,
                                  &error)) {
            keep_first(&run->failure, error);
            return NULL;
        } else if (!cosh_outcome_passes_check(&result, &error)) {
            keep_first(&run->failed_check, error);
        }
        append_outcome(run, row, &result, run->rows_before + i == 0, text);
    }
    return g_steal_pointer(&text);
}

/* Returns the next batch; `error` is only for reading that. */
static CoshPointsBatch *run_batch(Run *run, CoshPointsFile *file, const CoshPointsBatch *batch, GError **error)
{
    size_t rows = batch->rows->len, chunk_rows = run->engine == COSH_ENGINE_MODEL ? MODEL_CHUNK_ROWS : 1;
    size_t chunks = (rows + chunk_rows - 1) / chunk_rows, printed = 0;
    g_autofree GString **texts = g_new0(GString *, chunks + 1);
    g_auto(CoshProgress) progress = cosh_progress_start("designs", run->rows_before, run->rows_before + rows);
    CoshPointsBatch *next = NULL;
#pragma omp parallel
    {
#pragma omp single nowait
        next = cosh_points_read(file, batch, error);
#pragma omp for schedule(dynamic)
        for (size_t chunk = 0; chunk < chunks; chunk++) {
            size_t first = chunk * chunk_rows, end = MIN(first + chunk_rows, rows);
            GString *text = g_atomic_pointer_get(&run->failure) ? NULL : evaluate_rows(run, batch, first, end);
#pragma omp critical(cosh_points_print)
            for (texts[chunk] = text; texts[printed]; printed++) {
                fwrite(texts[printed]->str, 1, texts[printed]->len, stdout);
                fflush(stdout);
                g_string_free(texts[printed], TRUE);
            }
            if (!isatty(STDOUT_FILENO))
                cosh_progress_add(&progress, end - first);
        }
    }
    for (; printed < chunks; printed++)
        if (texts[printed])
            g_string_free(texts[printed], TRUE);
    run->rows_before += rows;
    return next;
}

bool cosh_evaluate_points(const CoshOptions *options, CoshEngine engine, GError **error)
{
    if (options->trace || options->dram_trace)
        return cosh_refuse(error, "a trace is of one design; leave out --points, and give the design with --set");
    g_autoptr(CoshSetup) setup = cosh_setup_new_unread(options, options->operands[0], error);
    g_autoptr(CoshPointsFile) file = setup ? cosh_points_open(options->points, setup, engine, error) : NULL;
    g_autoptr(CoshPointsBatch) batch = file ? cosh_points_read(file, NULL, error) : NULL;
    if (!batch)
        return false;
    if (!batch->rows->len)
        return cosh_refuse(error, "%s: no designs; add a row for each below the header", options->points);
    cosh_points_tell_unused(file, options->set);

    Run run = {
        .setup = setup,
        .engine = engine,
        .check = options->check,
        .as_json = options->format == COSH_FORMAT_JSON,
        .label_name = cosh_points_label_name(file),
        .estimators = g_new0(CoshEstimator *, (size_t)omp_get_max_threads()),
    };
    while (!run.failure && batch->rows->len && !ferror(stdout)) {
        GError *unread = NULL;
        CoshPointsBatch *next = run_batch(&run, file, batch, &unread);
        cosh_points_batch_free(batch);
        batch = next;
        if (unread)
            keep_first(&run.failure, unread);
    }
    for (int thread = 0; thread < omp_get_max_threads(); thread++)
        cosh_estimator_free(run.estimators[thread]);
    g_free(run.estimators);
    if (run.as_json && !run.failure)
        fputs("\n]\n", stdout);
    if (run.failed_check)
        keep_first(&run.failure, run.failed_check);
    if (run.failure)
        g_propagate_error(error, run.failure);
    return !run.failure;
}
