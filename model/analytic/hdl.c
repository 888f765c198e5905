/* The loader's feature pipeline: how tasks fill batches, and what merging and sorting those costs. */
#include "model/analytic/packing.h"
#include "model/analytic/terms.h"

typedef struct {
    double count, entries;         /* of all batches */
    double sorted, sorted_entries; /* of those with several tasks */
    double shortfall;              /* by how much the mean sorted batch misses being full, as a share of its entries */
} Batches;

typedef struct {
    double entries, tasks, partials;
} Limits;

static Batches fill_batches(const CoshFit *fit, const CoshStratum *stratum, Limits limits)
{
    double tasks = 0, first_uses = 0;
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        tasks += kind->count;
        first_uses += kind->count * (kind->references - kind->repeats);
    }
    double typical = smaller(limits.entries, limits.tasks * per(first_uses, tasks));
    double unshared = 1 - smaller(fit->sharing * cosh_curve_at(&stratum->reuse->shared, typical), 0.9);

    CoshPacking packing = {0};
    Batches batches = {0};
    double repeats = 0;
    for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
        double alone = kind->references - kind->duplicates;
        double kept = smaller(kind->repeats, alone), added = (alone - kept) * unshared;
        double size = larger(added / larger(limits.entries + fit->half - kept, 1e-3),
                             kind->partials / (limits.partials + kind->partials) * fit->partial_cap);
        size = alone >= limits.entries ? larger(size, alone / limits.entries) : size;
        /* Pieces of a group follow one another, and two of over half a batch never share one. */
        size *= kind->piece && size > 0.5 ? 2 : 1;
        double scale = size / kind->partials;
        double oversize =
            kind->count * cosh_packing_add(&packing, kind->count, scale * kind->fewest, scale * kind->most);
        batches.entries += oversize * alone;
        batches.sorted_entries += (kind->count - oversize) * added;
        repeats += (kind->count - oversize) * kept * (size + 1 / limits.tasks);
    }
    double shared = cosh_packing_shared(&packing, limits.tasks, fit->run_coupling, fit->batch_waste, fit->cap_coupling);
    batches.count = packing.oversize + shared;
    batches.sorted_entries += per(repeats, packing.load + packing.items / limits.tasks) * shared;
    batches.entries += batches.sorted_entries;
    /* A batch has one task if the next does not fit beside it. */
    double lonely = smaller((fit->lonely1 + fit->lonely * per(shared, packing.items)) * per(shared, packing.items), 1);
    batches.sorted = shared * (1 - lonely);
    batches.sorted_entries *= 1 - lonely * fit->lonely_size;
    return batches;
}

/* The mean stages and cycles of a bitonic sort of `least` to `most` entries. */
static double sort_cycles(double least, double most, double *stages)
{
    double cycles = 0, span = most - least;
    *stages = 0;
    for (uint32_t levels = g_bit_storage((gulong)least); least < most; levels++) {
        double top = smaller((double)(UINT64_C(1) << levels), most), level_stages = levels * (levels + 1) / 2.0;
        double weight = (top - least) / span * level_stages, width = 2 * COSH_SORTER_EXCHANGES;
        *stages += weight;
        cycles += weight * mean_ceil(least / width, top / width);
        least = top;
    }
    return cycles;
}

void cosh_hdl_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDesign *design = input->design;
    const CoshFit *fit = &input->model->fit;
    Limits limits = {(double)cosh_batch_limit(design, &input->model->workload->network),
                     (double)cosh_share_of((uint64_t)design->max_tasks),
                     (double)cosh_share_of((uint64_t)design->max_tasks * COSH_WAITING_ENTRIES_PER_TASK)};
    slots->hdl.sort_steps = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        Batches batches = {0};
        double merge_cycles = 0, stages = 0, cycles = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            merge_cycles +=
                kind->count *
                mean_ceil((kind->references - kind->partials + kind->fewest - 1) / COSH_LOADER_IDS_PER_CYCLE,
                          (kind->references - kind->partials + kind->most) / COSH_LOADER_IDS_PER_CYCLE);
            batches.count += kind->count;
            batches.entries += kind->count * kind->references;
        }
        if (design->hierarchical_loader)
            batches = fill_batches(fit, stratum, limits);
        if (batches.sorted > 0) {
            double mean = smaller(larger(batches.sorted_entries / batches.sorted, 2), limits.entries) - 0.5;
            double above = smaller(limits.entries - mean, fit->fill_spread * mean),
                   below = smaller(above * fit->fill_skew, mean - 1), other;
            double share = below / (above + below);
            cycles = mix(sort_cycles(mean - below, mean, &stages), sort_cycles(mean, mean + above, &other), share);
            stages = mix(stages, other, share);
        }
        slots->hdl.batches[k] = batches.count;
        slots->hdl.entries[k] = batches.entries;
        slots->hdl.merge_cycles[k] = design->hierarchical_loader ? merge_cycles : 0;
        slots->hdl.sort_cycles[k] = batches.sorted * cycles;
        slots->hdl.sort_steps += stages * batches.sorted_entries / 2;
    }
    slots->hdl.max_tasks = (double)design->max_tasks;
    slots->hdl.hierarchical = design->hierarchical_loader;
}
