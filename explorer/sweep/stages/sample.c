#include "explorer/sweep/stages/sample.h"

#include "explorer/output/quantity.h"
#include "explorer/sweep/cluster/job.h"
#include "model/random/hash.h"

enum { PIECE_RESULTS = 1024, WAVE_PIECES = 8 };

__extension__ typedef unsigned __int128 Wide;

static uint64_t piece_rows(const CoshSweep *sweep)
{
    return PIECE_RESULTS / sweep->workload_count;
}

/* The first piece has the header, so there always is one. */
static uint64_t piece_count(const CoshSweep *sweep)
{
    return MAX((sweep->keep_points + piece_rows(sweep) - 1) / piece_rows(sweep), 1);
}

static uint64_t rows_before(const CoshSweep *sweep, uint64_t piece)
{
    return MIN(piece * piece_rows(sweep), sweep->keep_points);
}

/* The points are cut into equal runs, one for each row, and a hash picks the row's point from its run. A fixed stride
 * would fall in step with an axis. */
static uint64_t sampled_number(const CoshSweep *sweep, uint64_t row)
{
    uint64_t first = (uint64_t)((Wide)row * sweep->point_count / sweep->keep_points);
    uint64_t end = (uint64_t)((Wide)(row + 1) * sweep->point_count / sweep->keep_points);
    return first + cosh_hash(sweep->seed, first) % (end - first);
}

static double typical_row_bytes(const CoshRun *run)
{
    const CoshPoint first = {0};
    g_autofree CoshResult *results = g_new(CoshResult, run->sweep->workload_count);
    cosh_study_estimate(run->study, &first, results);
    g_autoptr(GString) row = g_string_new(NULL);
    cosh_sheet_append_row(run->sheet, run->sweep->point_count - 1, &first, results, row);
    return (double)row->len + 1;
}

bool cosh_sample_prepare(CoshRun *run, GError **error)
{
    const CoshSweep *sweep = run->sweep;
    CoshSpoolMark *mark = &run->state.cursor.points;
    double needed = typical_row_bytes(run) * (double)(sweep->keep_points - rows_before(sweep, mark->pieces));
    g_autofree char *path = cosh_sweep_folder_file(run->folder, COSH_POINTS_FILE);
    if (!(run->points = cosh_spool_open(path, mark, piece_count(sweep), error)))
        return false;
    double available = cosh_sweep_folder_free_bytes(run->folder);
    if (needed <= available)
        return true;
    return cosh_fail(error,
                     "%s would fill the disk, as it needs about %s and %s of space is free; "
                     "make room, or lower keep_points",
                     path, cosh_quantity(needed, "B").text, cosh_quantity(available, "B").text);
}

static bool format_piece(void *context, uint64_t piece, int thread, GString *csv, G_GNUC_UNUSED GError **error)
{
    CoshRun *run = context;
    const CoshSweep *sweep = run->sweep;
    if (piece == 0) {
        cosh_sheet_append_header(run->sheet, sweep->engine, csv);
        g_string_append_c(csv, '\n');
    }
    uint64_t numbers[PIECE_RESULTS], first = rows_before(sweep, piece), count = rows_before(sweep, piece + 1) - first;
    for (uint64_t row = 0; row < count; row++)
        numbers[row] = sampled_number(sweep, first + row);
    CoshEvaluator *evaluator = cosh_run_evaluator(run, thread);
    const CoshBatch *batch = &evaluator->batch;
    g_autofree CoshResult *results = g_new(CoshResult, sweep->workload_count);
    for (uint64_t row = 0; row < count; row += batch->count) {
        cosh_evaluator_take(evaluator, numbers + row, count - row);
        for (size_t lane = 0; lane < batch->count; lane++) {
            cosh_evaluator_results(evaluator, lane, results);
            cosh_sheet_append_row(run->sheet, batch->numbers[lane], &batch->points[lane], results, csv);
            g_string_append_c(csv, '\n');
        }
    }
    cosh_spool_seal(csv);
    return true;
}

static bool append_piece(void *context, uint64_t piece, const GString *csv, GError **error)
{
    CoshRun *run = context;
    return cosh_spool_append(run->points, csv, error) &&
           cosh_run_advance(run, rows_before(run->sweep, piece + 1) - rows_before(run->sweep, piece), error);
}

bool cosh_sample_write(CoshRun *run, GError **error)
{
    const CoshSweep *sweep = run->sweep;
    uint64_t first = run->state.cursor.points.pieces;
    cosh_run_begin(run, "rows", rows_before(sweep, first), sweep->keep_points);
    CoshJob job = {run, format_piece, append_piece, .wave_tasks = WAVE_PIECES, .root_only = true};
    return cosh_job_run(&job, run->cluster, first, piece_count(sweep), error);
}
