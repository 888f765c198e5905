#include "explorer/sweep/engine/tally.h"

#include "explorer/sweep/verdict.h"
#include "model/vectorised.h"

#include <math.h>

CoshTally *cosh_tally_new(const CoshSweep *sweep)
{
    CoshTally *tally = g_new0(CoshTally, 1);
    tally->sweep = sweep;
    tally->counts.miss_excess = INFINITY;
    for (size_t i = 0; i < sweep->constraint_count; i++)
        tally->counts.best[i] = INFINITY;
    tally->front = cosh_members_new(&sweep->space, sweep->objective_count);
    return tally;
}

void cosh_tally_free(CoshTally *tally)
{
    if (tally)
        cosh_front_free(tally->front);
    g_free(tally);
}

static void note_miss(CoshCounts *counts, double excess, uint64_t number)
{
    if (excess < counts->miss_excess || (excess == counts->miss_excess && number < counts->miss_number)) {
        counts->miss_excess = excess;
        counts->miss_number = number;
    }
}

/* A bit for each lane. */
typedef uint64_t LaneSet;
_Static_assert(COSH_BATCH == 64, "a LaneSet has a bit for each lane");

static size_t first_lane(LaneSet lanes)
{
    return (size_t)__builtin_ctzll(lanes);
}

/* Counts the others under the first rule that they break on the first workload. */
static LaneSet built_lanes(CoshTally *tally, const CoshBatch *batch)
{
    static const uint8_t none[COSH_BATCH];
    LaneSet built = UINT64_MAX >> (COSH_BATCH - batch->count);
    for (const CoshLanes *lanes = batch->workloads; lanes < batch->workloads + tally->sweep->workload_count; lanes++) {
        LaneSet left = memcmp(lanes->broken, none, sizeof none) == 0 ? 0 : built;
        for (; left; left &= left - 1) {
            uint8_t broken = lanes->broken[first_lane(left)];
            if (broken) {
                tally->counts.unbuildable[broken - 1]++;
                built ^= left & -left;
            }
        }
    }
    return built;
}

/* The least of `sign` times the values in the lanes. */
static double least_in(LaneSet lanes, const double *values, double sign)
{
    double masked[COSH_BATCH];
    for (uint64_t lane = 0; lane < COSH_BATCH; lane++) {
        double value = sign * values[lane];
        masked[lane] = lanes >> lane & 1 ? value : (double)INFINITY;
    }
    /* By halves, as a running minimum does not vectorise. */
#pragma GCC unroll 6
    for (size_t half = COSH_BATCH / 2; half; half /= 2)
#pragma omp simd
        for (size_t lane = 0; lane < half; lane++)
            masked[lane] = MIN(masked[lane], masked[lane + half]);
    return masked[0];
}

/* The constrained figure on each lane's worst workload; `room` holds it if there are several. */
static const double *worst_column(const CoshSweep *sweep, const CoshBatch *batch, const CoshConstraint *constraint,
                                  double *room)
{
    const double *worst = batch->workloads->results.figures[constraint->figure];
    for (size_t i = 1; i < sweep->workload_count; i++, worst = room) {
        const double *values = batch->workloads[i].results.figures[constraint->figure];
        for (size_t lane = 0; lane < COSH_BATCH; lane++)
            room[lane] = constraint->is_max ? MAX(worst[lane], values[lane]) : MIN(worst[lane], values[lane]);
    }
    return worst;
}

/* Counts and returns the built lanes that break a constraint. */
static LaneSet reject(CoshTally *tally, size_t index, const CoshBatch *batch, LaneSet built)
{
    const CoshConstraint *constraint = &tally->sweep->constraints[index];
    double room[COSH_BATCH], sign = constraint->is_max ? 1 : -1, limit = sign * constraint->limit;
    const double *values = worst_column(tally->sweep, batch, constraint, room);
    LaneSet beyond = 0;
    for (uint64_t lane = 0; lane < COSH_BATCH; lane++)
        beyond |= (LaneSet)(sign * values[lane] > limit) << lane;
    double best = least_in(built, values, sign);
    tally->counts.best[index] = MIN(tally->counts.best[index], best);
    tally->counts.rejected[index] += (uint64_t)__builtin_popcountll(beyond & built);
    return beyond & built;
}

static void note_misses(CoshTally *tally, const CoshBatch *batch, LaneSet built)
{
    const CoshSweep *sweep = tally->sweep;
    double excess[COSH_BATCH] = {0}, room[COSH_BATCH];
    for (const CoshConstraint *it = sweep->constraints; it < sweep->constraints + sweep->constraint_count; it++) {
        const double *values = worst_column(sweep, batch, it, room);
        for (size_t lane = 0; lane < batch->count; lane++)
            excess[lane] = MAX(excess[lane], cosh_constraint_excess(it, values[lane]));
    }
    for (size_t lane = 0; lane < batch->count; lane++)
        if (built >> lane & 1)
            note_miss(&tally->counts, excess[lane], batch->numbers[lane] + batch->number_shift);
}

/* Whether even a design with the best of each objective in the batch would be dominated, as in most batches. */
static bool is_hopeless(const CoshSweep *sweep, const CoshBatch *batch, LaneSet feasible, const CoshSieve *sieve)
{
    double corner[COSH_FIGURE_COUNT] = {0}, bests[COSH_MAX_WORKLOADS];
    for (size_t i = 0; i < sweep->objective_count; i++) {
        CoshFigure figure = sweep->objectives[i];
        for (size_t w = 0; w < sweep->workload_count; w++)
            bests[w] = least_in(feasible, batch->workloads[w].results.figures[figure], 1);
        corner[i] = cosh_geometric_mean(bests, sweep->workload_count);
        if (sweep->workload_count > 1) /* means are rounded, so a higher one may come out a little lower */
            corner[i] = cosh_figures[figure].whole ? floor(corner[i]) : corner[i] * (1 - 1e-12);
    }
    return cosh_sieve_rejects(sieve, corner);
}

static double mean_over_workloads(const CoshSweep *sweep, const CoshBatch *batch, CoshFigure figure, size_t lane)
{
    double values[COSH_MAX_WORKLOADS];
    for (size_t i = 0; i < sweep->workload_count; i++)
        values[i] = batch->workloads[i].results.figures[figure][lane];
    return cosh_mean_figure(figure, values, sweep->workload_count);
}

static void offer_lane(CoshTally *tally, const CoshBatch *batch, size_t lane, const CoshSieve *sieve)
{
    const CoshSweep *sweep = tally->sweep;
    double objectives[COSH_FIGURE_COUNT] = {0};
    for (size_t i = 0; i < sweep->objective_count; i++)
        objectives[i] = sweep->workload_count == 1 ? batch->workloads->results.figures[sweep->objectives[i]][lane]
                                                   : mean_over_workloads(sweep, batch, sweep->objectives[i], lane);
    CoshMember *member =
        sieve && cosh_sieve_rejects(sieve, objectives) ? NULL : cosh_front_offer(tally->front, objectives);
    if (member)
        cosh_member_describe(&sweep->space, batch, lane, member);
}

COSH_VECTORISED void cosh_tally_batch(CoshTally *tally, const CoshBatch *batch, const CoshSieve *sieve)
{
    const CoshSweep *sweep = tally->sweep;
    LaneSet built = built_lanes(tally, batch), feasible = built;
    for (size_t index = 0; index < sweep->constraint_count; index++)
        feasible &= ~reject(tally, index, batch, built);
    tally->counts.evaluated += batch->count;
    tally->counts.feasible += (uint64_t)__builtin_popcountll(feasible);
    if (!sieve && tally->counts.feasible == 0)
        note_misses(tally, batch, built);
    if (feasible && sieve && is_hopeless(sweep, batch, feasible, sieve))
        return;
    for (; feasible; feasible &= feasible - 1)
        offer_lane(tally, batch, first_lane(feasible), sieve);
}

void cosh_tally_points(CoshTally *tally, CoshEvaluator *evaluator, uint64_t first, uint64_t end, const CoshSieve *sieve)
{
    while (first < end) {
        uint64_t numbers[COSH_BATCH];
        for (size_t i = 0; i < COSH_BATCH; i++)
            numbers[i] = first + i;
        first += cosh_evaluator_take(evaluator, numbers, MIN(end - first, COSH_BATCH));
        cosh_tally_batch(tally, &evaluator->batch, sieve);
    }
}

void cosh_tally_write(const CoshTally *tally, GString *bytes)
{
    CoshRows rows = cosh_front_rows(tally->front);
    g_string_append_len(bytes, (const char *)&tally->counts, sizeof tally->counts);
    g_string_append_len(bytes, (const char *)rows.values, (gssize)(rows.count * rows.stride * sizeof *rows.values));
}

bool cosh_tally_add(CoshTally *tally, const void *bytes, size_t size, uint64_t known)
{
    const CoshCounts *more = bytes;
    CoshRows rows = cosh_front_rows(tally->front);
    size_t row_bytes = rows.stride * sizeof *rows.values;
    if (size < sizeof *more || (size - sizeof *more) % row_bytes || more->evaluated > known - tally->counts.evaluated ||
        (more->miss_excess != INFINITY && more->miss_number >= known))
        return false;
    rows.values = (const double *)(more + 1);
    rows.count = (size - sizeof *more) / row_bytes;
    for (size_t row = 0; row < rows.count; row++)
        if (!cosh_member_is_valid(&tally->sweep->space, rows, row, known))
            return false;
    cosh_front_offer_rows(tally->front, rows);
    CoshCounts *counts = &tally->counts;
    counts->evaluated += more->evaluated;
    counts->feasible += more->feasible;
    for (size_t rule = 0; rule < COSH_MAX_RULES; rule++)
        counts->unbuildable[rule] += more->unbuildable[rule];
    for (size_t i = 0; i < tally->sweep->constraint_count; i++) {
        counts->rejected[i] += more->rejected[i];
        counts->best[i] = MIN(counts->best[i], more->best[i]);
    }
    note_miss(counts, more->miss_excess, more->miss_number);
    return true;
}
