/* The filter: its comparators, and the round trips to HBM of a task that overflows the update buffer. */
#include "model/analytic/terms.h"

void cosh_cvf_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshDesign *design = input->design;
    double id_cycles = design->parallel_filter ? 1 / (double)design->cvf_comparators : 2;
    double entries = whole_part((double)design->update_buffer_bytes / COSH_ID_BYTES);
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        /* Idle visits are known only by their mean. The long ones leave half a cycle unused, and the short take one. */
        double idle_cycles = stratum->idle_ids * id_cycles, flushes = 0;
        double cycles = larger(overlap_queued(stratum->idle_visits, idle_cycles, input->model->fit.idle_rounding),
                               idle_cycles + stratum->idle_visits * excess(1, id_cycles) / 2);
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            cycles += kind->count * kind->filtered * rounded_cycles(per(kind->filtered_ids, kind->filtered), id_cycles);
            flushes += kind->buffered ? kind->count * cosh_refills(kind, kind->partials, entries) : 0;
        }
        slots->cvf.cycles[k] = cycles;
        slots->cvf.flushes[k] = flushes;
    }
    slots->cvf.flush_accesses = (double)design->update_buffer_bytes / COSH_ACCESS_BYTES;
    slots->cvf.queue_words = (double)(design->cvf_comparators * COSH_LIST_WORDS_PER_COMPARATOR);
}
