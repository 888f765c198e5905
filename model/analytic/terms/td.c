/* The dispatcher: the sums over its tasks that need no other key. */
#include "model/analytic/terms/terms.h"

/* Sums over the tasks of a stratum. */
typedef struct {
    double tasks, references, register_fills, sums_added;
    double buffered_partials, partials_squared;
} Sums;

static Sums sum_tasks(const CoshStratum *stratum)
{
    Sums sums = {0};
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        sums.tasks += kind->count;
        sums.references += kind->count * kind->references;
        sums.register_fills += kind->count * kind->register_fills;
        sums.sums_added += kind->count * kind->sums_added;
        sums.buffered_partials += kind->buffered ? kind->count * kind->partials : 0;
        sums.partials_squared += kind->count * square(kind->partials);
    }
    return sums;
}

void cosh_td_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    double partials = input->plan->partials;
    memset(&slots->td, 0, sizeof slots->td);
    slots->td.pa_macs = 2 * partials * model->hidden_dim;
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshVisits *visits = &input->strata[k].visits;
        Sums sums = sum_tasks(&input->strata[k]);
        /* A piece reads its group's sums and writes them back. */
        double written_words = (sums.buffered_partials + sums.sums_added) * model->partial_words;
        slots->td.admitted[k] = sums.tasks + input->strata[k].idle_visits;
        slots->td.dispatched[k] = sums.tasks;
        slots->td.share[k] = per(visits->partials, partials);
        slots->td.long_share[k] = per(sums.partials_squared, square(visits->partials));
        slots->td.list_accesses[k] = visits->list_accesses + visits->visits * COSH_VISIT_BYTES / COSH_ACCESS_BYTES;
        slots->td.list_rows[k] = visits->list_rows;
        slots->td.results[k] = visits->results;
        slots->td.agg_words[k] = written_words + (visits->gathers + sums.sums_added) * model->partial_words;
        slots->td.buffered_share += per(sums.buffered_partials, partials);
        slots->td.list_words += visits->list_words;
        slots->td.filtered_ids += visits->filtered_ids;
        slots->td.references += sums.references;
        slots->td.pa_macs += sums.register_fills * model->hidden_dim;
        slots->td.deltas += visits->deltas;
        slots->td.gathers += visits->gathers;
        slots->td.sums_added += sums.sums_added;
        slots->td.agg_writes += written_words;
    }
}

void cosh_widths_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDesign *design = input->design;
    slots->widths.per_aggregator = 1 / (double)design->fa_count;
    slots->widths.per_lane = 1 / (double)(design->fa_count * design->fgp_simd_units * design->simd_lanes);
    slots->widths.per_batch_slot = 1 / (double)design->prefetch_depth;
    slots->widths.coordinated = design->coordinated_aggregator;
}
