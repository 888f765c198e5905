/* The shared buffers: their latency, their banks, and the room that tasks reserve in the aggregation buffer. */
#include "model/analytic/terms.h"

#include "model/tech/price.h"

/* With G groups of banks that each hold whole vectors, the fullest gets about 1 + (n - 1) G^(-11/16) of n vectors:
 * within 4% for n = 8 and G up to 64. */
CoshBurstCycles cosh_burst_cycles(const CoshModel *model, int64_t banks)
{
    double per_group = model->vector_words / (double)banks;
    if (per_group >= 1)
        return (CoshBurstCycles){larger(per_group, 1), per_group};
    double root = sqrt(per_group), eighth_root = sqrt(sqrt(root));
    return (CoshBurstCycles){1, root * eighth_root * sqrt(eighth_root)};
}

static double latency_cycles(const CoshTermInput *input, CoshUnit buffer)
{
    return (double)cosh_buffer_latency_cycles(input->model->technology, input->design, buffer);
}

void cosh_agg_buffer_term(const CoshTermInput *input, CoshSlots *slots)
{
    slots->agg_buffer.latency_cycles = latency_cycles(input, COSH_UNIT_AGG_BUFFER);
    slots->agg_buffer.per_bank = 1 / (double)input->design->agg_buffer_banks;
}

void cosh_feature_buffer_term(const CoshTermInput *input, CoshSlots *slots)
{
    slots->feature_buffer.latency_cycles = latency_cycles(input, COSH_UNIT_FEATURE_BUFFER);
    slots->feature_buffer.per_bank = 1 / (double)input->design->feature_buffer_banks;
}

void cosh_weight_buffer_term(const CoshTermInput *input, CoshSlots *slots)
{
    slots->weight_buffer.latency_cycles = latency_cycles(input, COSH_UNIT_WEIGHT_BUFFER);
    slots->weight_buffer.per_bank = 1 / (double)cosh_buffer_words(input->design->fp_cols);
}

void cosh_room_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshFit *fit = &input->model->fit;
    double capacity = larger((double)cosh_agg_buffer_slots(input->design, &input->model->workload->network), 1);
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        double held = 0, partials = 0, moment = 0, spills = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            double wanted = (kind->buffered ? kind->partials : 0) + kind->results * kind->piece;
            double weight = kind->count * kind->partials, share = wanted / capacity;
            held += weight * smaller(share * fit->room_held + fit->room_waste * share * share, 1);
            partials += weight;
            moment += weight * kind->partials;
            spills += kind->count * excess(wanted * fit->spill_held, capacity);
        }
        slots->room.fills[k] = per(held * partials, moment);
        slots->room.spills[k] = spills;
    }
}
