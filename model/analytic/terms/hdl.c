/* The loader's feature pipeline: how tasks fill batches, what merging and sorting those costs, and which wait. */
#include "model/analytic/terms/packing.h"
#include "model/analytic/terms/terms.h"

#define STRAGGLING_ROWS 16.0 /* misses in so many rows have half the delay of the slowest of very many */
#define FILL_SPREAD 0.5      /* the fuller batches lie within this share above the mean size */
#define FILL_SKEW 6.0        /* and the emptier ones so many times as far below it */
#define CAP_COUPLING 0.02    /* between closing a batch by its entries and by its tasks */
#define MOST_SHARED 0.95

/* Of one batch. */
typedef struct {
    double entries, tasks, partials;
} Limits;

typedef struct {
    double count, entries;
    double sorted, sorted_entries; /* those with several tasks */
} Batches;

/* The share of a small task's references that are new to its batch. That depends on the size of the batch, which
 * depends on it in turn where something else than the array closes batches. */
static double new_share(const CoshCoefficients *fit, const CoshStratum *stratum, Limits limits)
{
    double closings = 0, references = 0, share = 1;
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        /* Tasks from half a batch to one and a half fit less and less often. One that does not closes two. */
        double fitting = kind->count * smaller(excess(1.5, kind->references * (1 / limits.entries)), 1);
        closings += fitting * (1 / limits.tasks) + 2 * (kind->count - fitting);
        references += fitting * (kind->references - kind->repeats);
    }
    for (int round = 0; round < 3; round++) {
        double entries = soft_smaller(limits.entries, per(references * share, closings));
        double shared = smaller(fit->sharing * cosh_curve_at(&stratum->reuse->shared, entries), MOST_SHARED);
        share = mix(share, 1 - shared, round ? 0.7 : 1); /* damped, as the two swing about their fixed point */
    }
    return share;
}

/* A task's entries: in a batch of its own, what it adds to one, and what it adds beyond that if it is the first. */
typedef struct {
    double alone, added, kept;
} Entries;

static Entries entries_of(const CoshTaskKind *kind, double unshared, double limit)
{
    /* The longer a split visit is, the less likely it is that its earlier tasks are in the same batch. */
    double near = limit / (limit + kind->split_partials), distinct = kind->references - kind->duplicates * near;
    /* The visit before is still there, unless it fills a batch by itself. */
    double follows = kind->visit_repeats < limit ? distinct / kind->references : 0;
    return (Entries){.alone = kind->split_partials > 0 ? kind->references : distinct,
                     .added = excess(distinct, follows * kind->repeats) *
                              mix(1, unshared, kind->piece ? excess(1, kind->partials / limit) : 1),
                     .kept = follows * kind->visit_repeats};
}

/* A task's size as a share of a batch. */
static double batch_share(const CoshTaskKind *kind, Entries entries, Limits limits)
{
    if (entries.alone >= limits.entries)
        return entries.alone / limits.entries;
    double size = larger(entries.added / (limits.entries + 0.5 - entries.kept),
                         kind->partials / (limits.partials + kind->partials));
    /* The pieces of a group follow one another, and two of over half a batch never share one. */
    return kind->piece && size > 0.5 ? 2 * size : size;
}

static Batches fill_batches(const CoshCoefficients *fit, const CoshStratum *stratum, Limits limits)
{
    double unshared = new_share(fit, stratum, limits), kept_by_first = 0;
    CoshPacking packing = {0};
    Batches batches = {0};
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        Entries entries = entries_of(kind, unshared, limits.entries);
        double size = batch_share(kind, entries, limits);
        double scale = size / kind->partials;
        double oversize = cosh_packing_add(&packing, kind->count, scale * kind->fewest, scale * kind->most);
        batches.entries += oversize * entries.alone;
        batches.sorted_entries += (kind->count - oversize) * entries.added;
        kept_by_first += (kind->count - oversize) * entries.kept * (size + 1 / limits.tasks);
    }
    double capped = packing.items / limits.tasks;
    double unbroken = overlap_queued(cosh_packing_filled(&packing, fit->batch_waste), capped, CAP_COUPLING);
    double shared = smaller(overlap(unbroken, cosh_packing_runs(&packing), fit->run_coupling), packing.items);
    batches.count = packing.oversize + shared;
    batches.sorted_entries += shared * per(kept_by_first, packing.load + capped);
    batches.entries += batches.sorted_entries;

    /* A batch is left with one task if the next opens another. */
    double opening = per(shared, packing.items), several = 1 - opening * mix(opening, 1, fit->lonely_batches);
    batches.sorted = shared * several;
    batches.sorted_entries *= several;
    return batches;
}

typedef struct {
    double stages, cycles;
} Sort;

/* The mean bitonic sort of batches with `least` to `most` entries. */
static Sort sort_between(double least, double most)
{
    const double width = 2 * COSH_SORTER_EXCHANGES;
    double span = most - least;
    Sort sort = {0};
    for (uint32_t levels = g_bit_storage((gulong)least); least < most; levels++) {
        double top = smaller((double)(UINT64_C(1) << levels), most);
        double stages = (top - least) / span * levels * (levels + 1) / 2;
        sort.stages += stages;
        sort.cycles += stages * mean_ceil(least / width, top / width);
        least = top;
    }
    return sort;
}

/* Most batches are nearer to full than the mean one, and a few are far emptier. */
static Sort mean_sort(const Batches *batches, double most_entries)
{
    double mean = smaller(larger(per(batches->sorted_entries, batches->sorted), 2), larger(most_entries, 2)) - 0.5;
    double above = larger(smaller(most_entries - mean, FILL_SPREAD * mean), 0.5),
           below = smaller(FILL_SKEW * above, mean - 1);
    Sort emptier = sort_between(mean - below, mean), fuller = sort_between(mean, mean + above);
    double fuller_share = below / (above + below);
    return (Sort){mix(emptier.stages, fuller.stages, fuller_share), mix(emptier.cycles, fuller.cycles, fuller_share)};
}

static double merge_cycles(const CoshStratum *stratum)
{
    double cycles = 0;
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        double own = kind->references - kind->partials;
        cycles += kind->count * mean_ceil((own + kind->fewest - 1) / COSH_LOADER_IDS_PER_CYCLE,
                                          (own + kind->most) / COSH_LOADER_IDS_PER_CYCLE);
    }
    return cycles;
}

/* An on-demand loader makes a batch of each task. */
static Batches lone_tasks(const CoshStratum *stratum)
{
    Batches batches = {0};
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        batches.count += kind->count;
        batches.entries += kind->count * kind->references;
    }
    return batches;
}

static void count_waiting_batches(const CoshCoefficients *fit, uint32_t k, CoshSlots *slots)
{
    double batches = slots->hdl.batches[k], per_batch = slots->hdl.per_batch[k];
    double misses = slots->cache.misses[k] * per_batch, rows = slots->cache.miss_rows[k] * per_batch;
    slots->hdl.missing[k] = batches * misses / (misses + fit->miss_clustering);
    slots->hdl.straggling[k] = batches * rows / (rows + STRAGGLING_ROWS);
}

void cosh_hdl_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshDesign *design = input->design;
    double max_tasks = (double)design->max_tasks, max_partials = max_tasks * COSH_WAITING_ENTRIES_PER_TASK,
           admitted = 0;
    Limits limits = {(double)cosh_batch_limit(design, &model->workload->network),
                     (double)cosh_share_of((uint64_t)max_tasks), (double)cosh_share_of((uint64_t)max_partials)};
    slots->hdl.sort_steps = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        Batches batches =
            design->hierarchical_loader ? fill_batches(&model->fit, stratum, limits) : lone_tasks(stratum);
        Sort sort = mean_sort(&batches, limits.entries);
        double held = larger(slots->td.dispatched[k] / max_tasks, stratum->visits.partials / max_partials);
        slots->hdl.batches[k] = batches.count;
        slots->hdl.per_batch[k] = per(batches.count > 0, batches.count);
        slots->hdl.entries[k] = batches.entries;
        slots->hdl.merge_cycles[k] = design->hierarchical_loader ? merge_cycles(stratum) : 0;
        slots->hdl.sort_cycles[k] = batches.sorted * sort.cycles;
        slots->hdl.held_share[k] = smaller(held * slots->hdl.per_batch[k], 1);
        slots->hdl.sort_steps += sort.stages * batches.sorted_entries / 2;
        count_waiting_batches(&model->fit, k, slots);
        admitted += slots->td.admitted[k];
    }
    double lead = smaller(per(max_tasks, admitted), per(max_partials, input->plan->partials));
    slots->hdl.lead_share = smaller(model->profile->aggregate_phases * lead, 1);
    slots->hdl.max_tasks = max_tasks;
    slots->hdl.per_max_task = 1 / max_tasks;
    slots->hdl.hierarchical = design->hierarchical_loader;
}
