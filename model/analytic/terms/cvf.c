/* The filter: its comparators, and the round trips to HBM of a task that overflows the update buffer. */
#include "model/analytic/terms/terms.h"

/* Idle visits are known only by their mean. Long ones leave half a cycle unused, and short ones take a whole one. */
static double idle_cycles(const CoshStratum *stratum, double id_cycles)
{
    double cycles = stratum->idle_ids * id_cycles;
    return larger(overlap_queued(stratum->idle_visits, cycles, 1),
                  cycles + stratum->idle_visits * excess(1, id_cycles) / 2);
}

/* A task that overflows flushes all but its last pass, which fills half the buffer on average. */
static double flushed_entries(const CoshTaskKind *kind, double entries)
{
    double overflowing = share_above(kind->fewest, kind->most, entries);
    return overflowing * (larger(kind->fewest, entries) + kind->most - entries) / 2;
}

void cosh_cvf_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDesign *design = input->design;
    double id_cycles = design->parallel_filter ? 1 / (double)design->cvf_comparators : 2;
    double entries = cosh_array_entries(design->update_buffer_bytes), flushed = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        double cycles = idle_cycles(stratum, id_cycles), flushes = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            cycles += kind->count * kind->filtered * rounded_cycles(per(kind->filtered_ids, kind->filtered), id_cycles);
            if (kind->buffered && kind->most > entries) {
                flushes += kind->count * cosh_refills(kind, kind->partials, entries);
                flushed += kind->count * flushed_entries(kind, entries);
            }
        }
        slots->cvf.cycles[k] = cycles;
        slots->cvf.flushes[k] = flushes;
    }
    slots->cvf.flushed_accesses = cosh_entry_accesses(flushed);
}
