#include "explorer/sweep/stages/scan.h"

#include "explorer/sweep/cluster/job.h"
#include "explorer/sweep/engine/walk.h"
#include "model/sim/simulate.h"

#include <math.h>

/* None of these depends on the number of threads, so neither does evolve's path. */
enum { GENERATIONS = 256, MIN_GENERATION_POINTS = 16, MAX_PIECE_POINTS = 4096, MILESTONES = 32, WAVE_TASKS = 16 };

typedef struct {
    CoshRun *run;
    bool walks;       /* a grid under the model; any other sweep takes its points in order */
    CoshSieve *sieve; /* of the front after the last wave; NULL while that is empty */
} Scan;

static uint64_t round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static uint64_t piece_points(const CoshSweep *sweep)
{
    return CLAMP(sweep->point_count / GENERATIONS, MIN_GENERATION_POINTS, MAX_PIECE_POINTS);
}

static uint64_t generation_points(const CoshSweep *sweep)
{
    return round_up(MAX(sweep->point_count / GENERATIONS, 1), piece_points(sweep));
}

uint64_t cosh_milestone_points(const CoshSweep *sweep)
{
    return round_up(round_up(sweep->point_count, MILESTONES) / MILESTONES, piece_points(sweep));
}

static bool note_milestone(CoshRun *run, GError **error)
{
    CoshTally *tally = run->state.tally;
    uint64_t spacing = cosh_milestone_points(run->sweep);
    if (run->sweep->search == COSH_SEARCH_GRID || tally->counts.evaluated % spacing)
        return true;
    if (!cosh_front_settle(tally->front, error))
        return false;
    CoshRows rows = cosh_front_rows(tally->front);
    for (size_t row = 0; row < rows.count; row++) {
        const CoshMember *member = cosh_member_at(rows, row);
        double entry[COSH_FIGURE_COUNT + 1];
        memcpy(entry, cosh_rows_at(rows, row), rows.dimensions * sizeof *entry);
        entry[rows.dimensions] = (double)member->number;
        if (member->number + spacing >= tally->counts.evaluated) /* an older one is there already */
            g_array_append_vals(run->state.history, entry, 1);
    }
    return true;
}

static bool estimate_piece(void *context, uint64_t piece, int thread, GString *output, GError **error)
{
    Scan *scan = context;
    const CoshSweep *sweep = scan->run->sweep;
    CoshEvaluator *evaluator = cosh_run_evaluator(scan->run, thread);
    g_autoptr(CoshTally) tally = cosh_tally_new(sweep);
    uint64_t size = piece_points(sweep);
    if (scan->walks)
        cosh_walk_box(scan->run->layout, piece, evaluator, tally, scan->sieve);
    else
        cosh_tally_points(tally, evaluator, piece * size, MIN((piece + 1) * size, sweep->point_count), scan->sieve);
    if (!cosh_front_settle(tally->front, error))
        return false;
    cosh_tally_write(tally, output);
    return true;
}

static bool add_piece(void *context, uint64_t piece, const GString *output, GError **error)
{
    CoshRun *run = ((Scan *)context)->run;
    CoshState *state = &run->state;
    uint64_t before = state->tally->counts.evaluated;
    if (!cosh_tally_add(state->tally, output->str, output->len, cosh_search_known(state->search)))
        return cosh_fail(error, "the model gave a figure that is not finite; please report this sweep");
    state->cursor.pieces_estimated = piece + 1;
    return note_milestone(run, error) && cosh_run_advance(run, state->tally->counts.evaluated - before, error);
}

bool cosh_append_simulation(const CoshStudy *study, const CoshPoint *point, size_t workload, GString *output,
                            GError **error)
{
    CoshDesign design = cosh_sweep_design(study->sweep, point);
    CoshResult result;
    if (!cosh_simulate(cosh_study_cases(study, point)[workload].workload, study->technology, &design, NULL, &result,
                       error))
        return false;
    CoshBrief brief = cosh_brief_of(&result);
    g_string_append_len(output, (const char *)&brief, sizeof brief);
    return true;
}

static bool simulate_point(void *context, uint64_t task, G_GNUC_UNUSED int thread, GString *output, GError **error)
{
    const CoshRun *run = ((Scan *)context)->run;
    CoshPoint point;
    cosh_search_point(run->state.search, task / run->sweep->workload_count, &point);
    return cosh_append_simulation(run->study, &point, task % run->sweep->workload_count, output, error);
}

static bool add_simulation(void *context, uint64_t task, const GString *output, GError **error)
{
    CoshRun *run = ((Scan *)context)->run;
    g_array_append_vals(run->state.simulated, output->str, 1);
    if ((task + 1) % run->sweep->workload_count)
        return cosh_run_advance(run, 0, error);
    uint64_t number = task / run->sweep->workload_count;
    cosh_tally_points(run->state.tally, cosh_run_evaluator(run, COSH_OWN_THREAD), number, number + 1, NULL);
    return note_milestone(run, error) && cosh_run_advance(run, 1, error);
}

static void after_wave(void *context)
{
    Scan *scan = context;
    cosh_sieve_free(scan->sieve);
    scan->sieve = cosh_sieve_new(cosh_front_rows(scan->run->state.tally->front), COSH_FINEST_SIEVE);
    cosh_run_forecast(scan->run);
}

/* Evaluates the points that the search has decided on. */
static bool evaluate_known(Scan *scan, GError **error)
{
    const CoshRun *run = scan->run;
    const CoshSweep *sweep = run->sweep;
    uint64_t known = cosh_search_known(run->state.search), size = piece_points(sweep);
    if (sweep->engine == COSH_ENGINE_SIMULATOR) {
        CoshJob job = {scan, simulate_point, add_simulation, after_wave, .wave_tasks = WAVE_TASKS};
        return cosh_job_run(&job, run->cluster, run->state.simulated->len, known * sweep->workload_count, error);
    }
    CoshJob job = {scan, estimate_piece, add_piece, after_wave, .wave_tasks = WAVE_TASKS};
    uint64_t end = scan->walks ? cosh_box_count(run->layout) : round_up(known, size) / size;
    return cosh_job_run(&job, run->cluster, run->state.cursor.pieces_estimated, end, error);
}

/* The parents are the front or, while nothing is feasible, the nearest miss. */
static bool breed_generation(CoshRun *run, GError **error)
{
    const CoshTally *tally = run->state.tally;
    if (!cosh_front_settle(tally->front, error))
        return false;
    CoshRows rows = cosh_front_rows(tally->front);
    g_autofree uint64_t *parents = g_new(uint64_t, rows.count + 1);
    size_t count = 0;
    for (; count < rows.count; count++)
        parents[count] = cosh_member_at(rows, count)->number;
    if (count == 0 && isfinite(tally->counts.miss_excess))
        parents[count++] = tally->counts.miss_number;
    uint64_t left = run->sweep->point_count - tally->counts.evaluated;
    cosh_search_breed(run->state.search, parents, count, MIN(generation_points(run->sweep), left));
    return true;
}

bool cosh_scan(CoshRun *run, GError **error)
{
    const CoshSweep *sweep = run->sweep;
    const CoshCounts *counts = &run->state.tally->counts;
    Scan scan = {.run = run, .walks = sweep->search == COSH_SEARCH_GRID && sweep->engine == COSH_ENGINE_MODEL};
    cosh_run_begin(run, "designs", counts->evaluated, sweep->point_count);
    bool ok = evaluate_known(&scan, error);
    while (ok && cosh_search_known(run->state.search) < sweep->point_count)
        ok = cosh_cluster_agree(run->cluster, breed_generation(run, error), error) && evaluate_known(&scan, error);
    cosh_sieve_free(scan.sieve);
    return ok;
}
