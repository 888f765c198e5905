/* The dispatcher: how it splits visits into tasks, and the sums over those tasks that need no other key. */
#include "model/analytic/terms.h"

/* Groups are known only by their mean size, and are taken to lie within this share of it. */
#define GROUP_SPREAD 0.25

typedef struct {
    CoshStratum *stratum;
    const CoshVisits *cell; /* visits of one size class */
    bool buffered;
    double task_limit;
} Splitter;

/* Tasks with so many partials each, and the cell's counts in proportion. */
static CoshTaskKind *add_kind(const Splitter *splitter, double count, double partials, double most)
{
    const CoshVisits *cell = splitter->cell;
    double share = partials / cell->partials;
    CoshTaskKind *kind = splitter->stratum->end++;
    *kind = (CoshTaskKind){.count = count,
                           .partials = partials,
                           .fewest = excess(2 * partials, most),
                           .most = most,
                           .references = partials + cell->target_vectors / cell->visits,
                           .repeats = share * cell->repeats,
                           .filtered = cell->filtered / cell->visits,
                           .filtered_ids = share * cell->filtered_ids,
                           .deltas = share * cell->deltas,
                           .gathers = share * cell->gathers,
                           .buffered = splitter->buffered};
    return kind;
}

static void add_whole_visits(const Splitter *splitter, double count, double partials, double most)
{
    const CoshVisits *cell = splitter->cell;
    CoshTaskKind *kind = add_kind(splitter, count, partials, larger(most, partials));
    kind->register_fills = cell->register_fills / cell->visits;
    kind->results = cell->results / cell->visits;
    kind->duplicates = splitter->stratum->reuse->duplicated * kind->references;
}

/* Those groups that are within the limit are a task each, and the others are cut into equal pieces. */
static void add_groups(const Splitter *splitter, double count, double fewest, double most)
{
    const CoshVisits *cell = splitter->cell;
    double limit = splitter->task_limit, results = cell->results / cell->groups;
    double cut_share = most <= limit ? 0 : fewest >= limit ? 1 : (most - limit) / (most - fewest);
    if (cut_share < 1) {
        double top = smaller(most, limit);
        CoshTaskKind *kind = add_kind(splitter, count * (1 - cut_share), (fewest + top) / 2, top);
        kind->register_fills = cell->register_fills / cell->groups;
        kind->results = results;
    }
    if (cut_share > 0) {
        double bottom = larger(fewest, limit), pieces = larger(mean_ceil(bottom / limit, most / limit), 2);
        double partials = (bottom + most) / 2 / pieces;
        CoshTaskKind *kind =
            add_kind(splitter, count * cut_share * pieces, partials, smaller(limit, partials * (1 + GROUP_SPREAD)));
        kind->register_fills = cell->register_fills / cell->groups;
        kind->results = results / pieces;
        kind->sums_added = results;
        kind->piece = true;
    }
}

/* A visit is its largest group and others of equal size. */
static void add_split_visits(const Splitter *splitter, double count, double fewest, double most)
{
    const CoshVisits *cell = splitter->cell;
    double largest_share = cell->largest_group / cell->partials, others = cell->groups / cell->visits - 1;
    add_groups(splitter, count, fewest * largest_share, most * largest_share);
    if (others > 1e-6) {
        double size = (fewest + most) / 2 * (1 - largest_share) / others;
        add_groups(splitter, count * others, size * (1 - GROUP_SPREAD), size * (1 + GROUP_SPREAD));
    }
}

/* A class's sizes are taken to be spread evenly about their mean, as far as its bounds allow; one visit has no spread.
 */
static void add_cell(const Splitter *splitter, uint32_t size_class)
{
    const CoshVisits *cell = splitter->cell;
    double mean = cell->partials / cell->visits, limit = splitter->task_limit;
    double reach =
        smaller(excess(cosh_size_class_end(size_class), mean), excess(mean, cosh_size_class_end(size_class - 1) + 1));
    reach *= excess(1, 1 / cell->visits);
    double fewest = mean - reach, most = mean + reach;
    if (most <= limit) {
        add_whole_visits(splitter, cell->visits, mean, most);
    } else if (fewest >= limit) {
        add_split_visits(splitter, cell->visits, fewest, most);
    } else {
        double split_share = (most - limit) / (most - fewest);
        add_whole_visits(splitter, cell->visits * (1 - split_share), (fewest + limit) / 2, limit);
        add_split_visits(splitter, cell->visits * split_share, limit, most);
    }
}

static void add_part(CoshStratum *stratum, const struct CoshPlanPart *part, uint32_t k, bool buffered,
                     double task_limit)
{
    const CoshVisits *first = part->histograms[0]->cells[k], *second = part->histograms[1]->cells[k];
    CoshVisits cell;
    Splitter splitter = {stratum, &cell, buffered, task_limit};
    for (uint32_t size = 0; size < COSH_SIZE_CLASSES && part->weights[0] + part->weights[1] > 0; size++) {
        if (part->weights[0] * first[size].visits + part->weights[1] * second[size].visits == 0)
            continue;
        for (int i = 0; i < COSH_VISIT_COUNTS; i++) {
            cell.all[i] = part->weights[0] * first[size].all[i] + part->weights[1] * second[size].all[i];
            stratum->visits.all[i] += cell.all[i];
        }
        if (size > 0) {
            add_cell(&splitter, size);
        } else {
            stratum->idle_visits += cell.visits;
            stratum->idle_ids += cell.filtered_ids;
        }
    }
}

void cosh_split_tasks(const CoshModel *model, const CoshDesign *design, const CoshPlan *plan,
                      CoshStratum strata[COSH_STRATA])
{
    double task_limit = (double)cosh_task_limit(design, &model->workload->network);
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        CoshStratum *stratum = &strata[k];
        stratum->visits = (CoshVisits){0};
        stratum->idle_visits = stratum->idle_ids = 0;
        stratum->reuse = &model->profile->streams[plan->order].reuse[k];
        stratum->end = stratum->kinds;
        add_part(stratum, &plan->buffered, k, true, task_limit);
        add_part(stratum, &plan->direct, k, false, task_limit);
    }
}

/* A target that falls back finds its neighbours of the snapshot before still there, unless they are too many. */
static double count_misses(const CoshStratum *stratum, const CoshCurve *curve, double lines)
{
    double first_uses = stratum->visits.partials + stratum->visits.target_vectors - stratum->visits.repeats;
    return first_uses * cosh_curve_at(curve, lines);
}

/* The projector leaves the buffer full of lines that the HBM has no copy of. Misses evict them first. */
static void count_write_backs(const CoshModel *model, double lines, CoshSlots *slots)
{
    const CoshProjectionProfile *projections = model->profile->dense.projections;
    double phases = model->profile->aggregate_phases, vectors = (double)model->workload->vector_count, misses = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++)
        misses += slots->tasks.misses[k];
    double dirty = smaller(phases * lines, vectors) * model->fit.dirty_share;
    double evicted = per(misses * dirty, sqrt(square(misses) + square(dirty)));
    for (uint32_t k = 0; k < COSH_STRATA; k++)
        slots->tasks.write_backs[k] = evicted * per(slots->tasks.misses[k], misses);
    double while_projecting = excess(vectors, lines + evicted * per(phases - 1, phases));
    for (int shape = 0; shape < COSH_PROJECTIONS; shape++)
        slots->tasks.projection_write_backs[shape] = while_projecting * per(projections[shape].rows, vectors);
}

void cosh_tasks_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    double lines = larger((double)cosh_feature_buffer_lines(input->design, &model->workload->network), 1);
    double buffered_partials = 0, register_fills = 0, references = 0, sums_added = 0, agg_writes = 0;
    CoshVisits all = {0};
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        double tasks = 0, buffered = 0, added = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            tasks += kind->count;
            buffered += kind->buffered ? kind->count * kind->partials : 0;
            added += kind->count * kind->sums_added;
            register_fills += kind->count * kind->register_fills;
            references += kind->count * kind->references;
        }
        slots->tasks.admitted[k] = tasks + stratum->idle_visits;
        slots->tasks.dispatched[k] = tasks;
        slots->tasks.partials[k] = stratum->visits.partials;
        slots->tasks.list_words[k] = stratum->visits.list_words;
        slots->tasks.list_accesses[k] = stratum->visits.list_accesses;
        slots->tasks.list_rows[k] = stratum->visits.list_rows;
        slots->tasks.results[k] = stratum->visits.results;
        slots->tasks.agg_words[k] = (buffered + stratum->visits.gathers + 2 * added) * model->vector_words;
        slots->tasks.misses[k] = count_misses(stratum, &stratum->reuse->missed, lines);
        slots->tasks.miss_rows[k] = excess(
            slots->tasks.misses[k], model->fit.row_runs * count_misses(stratum, &stratum->reuse->missed_in_row, lines));
        buffered_partials += buffered;
        sums_added += added;
        agg_writes += (buffered + added) * model->vector_words;
        for (int i = 0; i < COSH_VISIT_COUNTS; i++)
            all.all[i] += stratum->visits.all[i];
    }
    slots->tasks.buffered_share = per(buffered_partials, all.partials);
    slots->tasks.pa_macs = (2 * input->plan->partials + register_fills) * model->hidden_dim;
    slots->tasks.deltas = all.deltas;
    slots->tasks.filtered_ids = all.filtered_ids;
    slots->tasks.references = references;
    slots->tasks.gathers = all.gathers;
    slots->tasks.sums_added = sums_added;
    slots->tasks.agg_writes = agg_writes;
    slots->tasks.lines = lines;
    count_write_backs(model, lines, slots);
}

void cosh_counts_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDesign *design = input->design;
    slots->counts.per_aggregator = 1 / (double)design->fa_count;
    slots->counts.coordinated = design->coordinated_aggregator;
    slots->counts.per_batch_slot =
        1 / (double)(design->hierarchical_loader ? design->prefetch_depth : design->fa_count);
}
