/* The PAs and the FGPs: their cycles on tasks, summed over all aggregators, and the refills of their arrays. */
#include "model/analytic/terms.h"

static double burst_count(const CoshTaskKind *kind, double items)
{
    double scale = items / (kind->partials * COSH_BURST), half_item = 0.5 / COSH_BURST;
    return mean_ceil(excess(kind->fewest * scale, 2 * half_item), kind->most * scale);
}

static double bank_cycles(CoshBurstCycles banks, double bursts, double vectors)
{
    return banks.first * smaller(bursts, vectors) + banks.each * excess(vectors, bursts);
}

void cosh_pa_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshDesign *design = input->design;
    double pass_cycles = model->hidden_dim / (double)design->pa_macs;
    double entries = whole_part((double)design->gall_array_bytes / COSH_ID_BYTES);
    CoshBurstCycles feature_banks = cosh_burst_cycles(model, design->feature_buffer_banks);
    CoshBurstCycles agg_banks = cosh_burst_cycles(model, design->agg_buffer_banks);
    double busy = 0, longest = 0, overflow = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        double cycles = 0, moment = 0, refills = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            double macs = rounded_cycles(2 * kind->partials + kind->register_fills, pass_cycles);
            double bursts = burst_count(kind, kind->partials);
            double reads = bank_cycles(feature_banks, bursts, (kind->references - kind->repeats) * model->fit.pa_reads);
            double writes = kind->buffered ? bank_cycles(agg_banks, bursts, kind->partials * model->fit.pa_writes) : 0;
            double task = larger(macs, larger(reads, writes));
            busy += kind->count * macs;
            cycles += kind->count * task;
            moment += kind->count * kind->partials * task;
            longest = larger(longest, task * smaller(kind->count, 1));
            refills += kind->count * cosh_refills(kind, kind->partials, entries);
            overflow += kind->count * excess(kind->partials, entries);
        }
        slots->pa.cycles[k] = cycles;
        slots->pa.long_cycles[k] = per(moment, stratum->visits.partials);
        slots->pa.refills[k] = refills;
    }
    slots->pa.busy_cycles = busy;
    slots->pa.longest_cycles = longest;
    slots->pa.overflow_accesses = overflow * COSH_ID_BYTES / COSH_ACCESS_BYTES;
}

void cosh_fgp_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshDesign *design = input->design;
    double lanes = (double)(design->fgp_simd_units * design->simd_lanes), pass_cycles = model->hidden_dim / lanes;
    double entries = whole_part((double)design->delta_array_bytes / COSH_ID_BYTES);
    CoshBurstCycles banks = cosh_burst_cycles(model, design->agg_buffer_banks);
    double busy = 0, longest = 0, overflow = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        double cycles = 0, moment = 0, refills = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            double passes = rounded_cycles(kind->gathers + kind->sums_added + 2 * kind->results, pass_cycles);
            double bursts = burst_count(kind, kind->gathers + kind->sums_added + kind->results);
            double task = larger(
                passes, bank_cycles(banks, bursts, (kind->gathers + 2 * kind->sums_added) * model->fit.fgp_reads));
            busy += kind->count * passes;
            cycles += kind->count * task;
            moment += kind->count * kind->partials * task;
            longest = larger(longest, task * smaller(kind->count, 1));
            refills += kind->count * cosh_refills(kind, kind->deltas, entries);
            overflow += kind->count * excess(kind->deltas, entries);
        }
        slots->fgp.cycles[k] = cycles;
        slots->fgp.long_cycles[k] = per(moment, stratum->visits.partials);
        slots->fgp.refills[k] = refills;
    }
    slots->fgp.busy_cycles = busy;
    slots->fgp.longest_cycles = longest;
    slots->fgp.overflow_accesses = overflow * COSH_ID_BYTES / COSH_ACCESS_BYTES;
    slots->fgp.lanes = lanes;
}
