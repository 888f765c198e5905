#include "model/analytic/terms/split.h"

/* Groups are known only by their mean size, and are taken to lie within this share of it. */
#define GROUP_SPREAD 0.25

typedef struct {
    CoshStratum *stratum;
    const CoshVisits *cell; /* visits of one size class */
    bool buffered;
    double task_limit;
} Splitter;

/* Only a neighbour in a second relation can be a duplicate. */
static double duplicable_share(const CoshVisits *cell)
{
    return excess(1, cell->target_vectors / cell->register_fills);
}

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
                           .duplicates = duplicable_share(cell) * partials, /* until the stratum is complete */
                           .split_partials = cell->partials / cell->visits,
                           .repeats = share * cell->repeats,
                           .visit_repeats = cell->repeats / cell->visits,
                           .filtered = cell->filtered / cell->visits,
                           .filtered_ids = share * cell->filtered_ids,
                           .deltas = share * cell->deltas,
                           .gathers = share * cell->gathers,
                           .buffered = splitter->buffered};
    return kind;
}

static void add_whole_visits(const Splitter *splitter, double count, double fewest, double most)
{
    const CoshVisits *cell = splitter->cell;
    CoshTaskKind *kind = add_kind(splitter, count, (fewest + most) / 2, most);
    kind->register_fills = cell->register_fills / cell->visits;
    kind->results = cell->results / cell->visits;
    kind->split_partials = 0;
}

/* Those groups that are within the limit are a task each, and the others are cut into equal pieces. */
static void add_groups(const Splitter *splitter, double count, double fewest, double most)
{
    const CoshVisits *cell = splitter->cell;
    double limit = splitter->task_limit, results = cell->results / cell->groups;
    double cut_share = share_above(fewest, most, limit);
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
    if (others > 1e-6 && largest_share < 1) {
        double size = (fewest + most) / 2 * (1 - largest_share) / others;
        add_groups(splitter, count * others, size * (1 - GROUP_SPREAD), size * (1 + GROUP_SPREAD));
    }
}

/* The fewer visits a class has, the nearer they lie to its mean. */
static void add_cell(const Splitter *splitter, uint32_t size_class)
{
    const CoshVisits *cell = splitter->cell;
    double mean = cell->partials / cell->visits, limit = splitter->task_limit;
    double reach = cosh_size_class_reach(size_class, mean) * excess(1, 1 / cell->visits);
    double fewest = mean - reach, most = mean + reach;
    double split_share = share_above(fewest, most, limit);
    if (split_share < 1)
        add_whole_visits(splitter, cell->visits * (1 - split_share), fewest, smaller(most, limit));
    if (split_share > 0)
        add_split_visits(splitter, cell->visits * split_share, larger(fewest, limit), most);
}

static void add_part(CoshStratum *stratum, const CoshPlanPart *part, uint32_t k, bool buffered, double task_limit)
{
    const CoshVisits *first = part->histograms[0]->cells[k], *second = part->histograms[1]->cells[k];
    CoshVisits cell;
    Splitter splitter = {stratum, &cell, buffered, task_limit};
    for (uint32_t size = 0; size < COSH_SIZE_CLASSES && part->weights[0] + part->weights[1] > 0; size++) {
        if (part->weights[0] * first[size].visits + part->weights[1] * second[size].visits == 0)
            continue;
        for (int i = 0; i < COSH_VISIT_COUNTS; i++)
            cell.all[i] = part->weights[0] * first[size].all[i] + part->weights[1] * second[size].all[i];
        cosh_visits_add(&stratum->visits, &cell);
        if (size > 0) {
            add_cell(&splitter, size);
            stratum->duplicable += duplicable_share(&cell) * cell.partials;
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
        stratum->idle_visits = stratum->idle_ids = stratum->duplicable = 0;
        stratum->reuse = &model->profile->streams[plan->order].reuse[k];
        stratum->end = stratum->kinds;
        add_part(stratum, &plan->buffered, k, true, task_limit);
        add_part(stratum, &plan->direct, k, false, task_limit);
        double duplicates = stratum->reuse->duplicated * (stratum->visits.partials + stratum->visits.target_vectors);
        double duplicated_share = smaller(per(duplicates, stratum->duplicable), 1);
        for (CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++)
            kind->duplicates *= duplicated_share;
    }
}
