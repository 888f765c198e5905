#include "explorer/sweep/engine/tally.h"

#include "explorer/sweep/verdict.h"

#include <math.h>

static void merge_members(const void *context, void *kept_payload, const void *other_payload)
{
    const CoshSpace *space = context;
    CoshMember *kept = kept_payload;
    const CoshMember *other = other_payload;
    if (other->defaults > kept->defaults || (other->defaults == kept->defaults && other->number < kept->number)) {
        kept->number = other->number;
        kept->defaults = other->defaults;
    }
    kept->ties += other->ties;
    for (size_t i = 0; i < space->axis_count; i++) {
        const double *values = space->axes[i].values;
        CoshSpread *spread = &kept->spreads[i], more = other->spreads[i];
        if (!cosh_axis_is_ordered(&space->axes[i])) {
            spread->low |= more.low;
            continue;
        }
        spread->low = values[more.low] < values[spread->low] ? more.low : spread->low;
        spread->high = values[more.high] > values[spread->high] ? more.high : spread->high;
    }
}

CoshTally *cosh_tally_new(const CoshSweep *sweep)
{
    CoshTally *tally = g_new0(CoshTally, 1);
    tally->sweep = sweep;
    tally->counts.miss_excess = INFINITY;
    for (size_t i = 0; i < sweep->constraint_count; i++)
        tally->counts.best[i] = INFINITY;
    size_t member_bytes = sizeof(CoshMember) + sweep->space.axis_count * sizeof(CoshSpread);
    tally->front = cosh_front_new(
        (CoshFrontKind){sweep->objective_count, member_bytes, .merge = merge_members, .context = &sweep->space});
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

/* Lists the lanes whose designs can be built for every workload, and counts the others. */
static size_t list_built(CoshTally *tally, const CoshBatch *batch, uint8_t *lanes)
{
    size_t count = 0;
    for (size_t lane = 0; lane < batch->count; lane++) {
        uint8_t broken = batch->workloads[0].broken[lane];
        for (size_t i = 1; i < tally->sweep->workload_count && !broken; i++)
            broken = batch->workloads[i].broken[lane];
        if (broken)
            tally->counts.unbuildable[broken - 1]++;
        else
            lanes[count++] = (uint8_t)lane;
    }
    return count;
}

/* Raises each listed lane's `excess` to that over one constraint, on its worst workload. */
static void apply_constraint(CoshTally *tally, size_t index, const CoshBatch *batch, const uint8_t *lanes, size_t count,
                             double *excess)
{
    const CoshConstraint constraint = tally->sweep->constraints[index];
    double sign = constraint.is_max ? 1 : -1, best = tally->counts.best[index];
    uint64_t rejected = 0;
    for (size_t i = 0; i < count; i++) {
        double worst = -INFINITY;
        for (size_t workload = 0; workload < tally->sweep->workload_count; workload++)
            worst = MAX(worst, sign * batch->workloads[workload].results.figures[constraint.figure][lanes[i]]);
        best = MIN(best, worst);
        rejected += cosh_constraint_breaks(&constraint, sign * worst);
        excess[i] = MAX(excess[i], cosh_constraint_excess(&constraint, sign * worst));
    }
    tally->counts.best[index] = best;
    tally->counts.rejected[index] += rejected;
}

/* Leaves the lanes that meet every constraint in the list. */
static size_t keep_feasible(CoshTally *tally, const CoshBatch *batch, uint8_t *lanes, size_t count)
{
    if (tally->sweep->constraint_count == 0)
        return count;
    double excess[COSH_BATCH] = {0};
    for (size_t index = 0; index < tally->sweep->constraint_count; index++)
        apply_constraint(tally, index, batch, lanes, count, excess);
    for (size_t i = 0; tally->counts.feasible == 0 && i < count; i++)
        note_miss(&tally->counts, excess[i], batch->numbers[lanes[i]] + batch->number_shift);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        lanes[kept] = lanes[i];
        kept += excess[i] == 0;
    }
    return kept;
}

static double mean_over_workloads(const CoshSweep *sweep, const CoshBatch *batch, CoshFigure figure, size_t lane)
{
    double values[COSH_MAX_WORKLOADS];
    for (size_t i = 0; i < sweep->workload_count; i++)
        values[i] = batch->workloads[i].results.figures[figure][lane];
    return cosh_mean_figure(figure, values, sweep->workload_count);
}

static void describe_member(const CoshSpace *space, const CoshBatch *batch, size_t lane, CoshMember *member)
{
    *member = (CoshMember){.number = batch->numbers[lane] + batch->number_shift, .ties = 1};
    for (size_t i = 0; i < space->axis_count; i++) {
        const CoshAxis *axis = &space->axes[i];
        uint32_t at = cosh_batch_at(batch, lane, i);
        member->defaults += axis->key->kind != COSH_KIND_TEXT && axis->values[at] == axis->key->default_value;
        member->spreads[i] = cosh_axis_is_ordered(axis) ? (CoshSpread){at, at} : (CoshSpread){UINT32_C(1) << at, 0};
    }
}

void cosh_tally_batch(CoshTally *tally, const CoshBatch *batch, const CoshSieve *sieve)
{
    const CoshSweep *sweep = tally->sweep;
    uint8_t lanes[COSH_BATCH];
    size_t count = keep_feasible(tally, batch, lanes, list_built(tally, batch, lanes));
    tally->counts.evaluated += batch->count;
    tally->counts.feasible += count;
    for (const uint8_t *lane = lanes; lane < lanes + count; lane++) {
        double objectives[COSH_FIGURE_COUNT];
        for (size_t i = 0; i < sweep->objective_count; i++)
            objectives[i] = sweep->workload_count == 1 ? batch->workloads->results.figures[sweep->objectives[i]][*lane]
                                                       : mean_over_workloads(sweep, batch, sweep->objectives[i], *lane);
        if (sieve && cosh_sieve_rejects(sieve, objectives))
            continue;
        CoshMember *member = cosh_front_offer(tally->front, objectives);
        if (member)
            describe_member(&sweep->space, batch, *lane, member);
    }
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

static bool is_member(const CoshSpace *space, CoshRows rows, size_t row, uint64_t known)
{
    const CoshMember *member = cosh_front_payload(rows, row);
    bool valid = member->number < known;
    for (size_t i = 0; i < rows.dimensions; i++)
        valid &= isfinite(cosh_rows_at(rows, row)[i]) != 0;
    for (size_t i = 0; i < space->axis_count; i++)
        valid &= !cosh_axis_is_ordered(&space->axes[i]) ||
                 MAX(member->spreads[i].low, member->spreads[i].high) < space->axes[i].count;
    return valid;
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
        if (!is_member(&tally->sweep->space, rows, row, known))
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

static void append_value(GString *text, const char *before, const CoshAxis *axis, uint32_t at)
{
    g_autofree char *value = cosh_axis_text(axis, at);
    g_string_append(g_string_append(text, before), value);
}

char *cosh_member_ranges(const CoshMember *member, const CoshSpace *space)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < space->axis_count; i++) {
        const CoshAxis *axis = &space->axes[i];
        CoshSpread spread = member->spreads[i];
        bool ordered = cosh_axis_is_ordered(axis);
        if (ordered ? spread.low == spread.high : __builtin_popcount(spread.low) < 2)
            continue;
        g_string_append_printf(text, "%s%s", text->len ? " " : "", axis->key->name);
        if (ordered) {
            append_value(text, "=", axis, spread.low);
            append_value(text, "..", axis, spread.high);
        }
        for (uint32_t at = 0; !ordered && at < axis->count; at++)
            if (spread.low >> at & 1)
                append_value(text, spread.low % (UINT32_C(1) << at) ? "|" : "=", axis, at);
    }
    return g_string_free(text, FALSE);
}
