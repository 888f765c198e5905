/* The shared buffers: the feature buffer's misses, the room in the aggregation buffer, and each one's banks. */
#include "model/analytic/terms/terms.h"

#include "model/tech/price.h"

/* The projector leaves the buffer full of lines that the HBM has no copy of, and misses evict those first. What it
 * evicts itself is every vector that is neither among them nor still there at the end. */
static void count_write_backs(const CoshModel *model, double lines, CoshSlots *slots)
{
    double phases = model->profile->aggregate_phases, vectors = (double)model->workload->vector_count, misses = 0;
    for (uint32_t k = 0; k < COSH_STRATA; k++)
        misses += slots->cache.misses[k];
    double evicted = soft_smaller(misses, smaller(phases * lines, vectors));
    for (uint32_t k = 0; k < COSH_STRATA; k++)
        slots->cache.write_backs[k] = evicted * per(slots->cache.misses[k], misses);
    double while_projecting = excess(vectors, lines + evicted * per(excess(phases, 1), phases));
    for (int shape = 0; shape < COSH_PROJECTIONS; shape++)
        slots->cache.projection_write_backs[shape] =
            while_projecting * per(model->profile->dense.projections[shape].rows, vectors);
}

void cosh_cache_term(const CoshTermInput *input, CoshSlots *slots)
{
    double lines = larger((double)cosh_feature_buffer_lines(input->design, &input->model->workload->network), 1);
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        /* A target that falls back finds its neighbours of the snapshot before still there. */
        double references = stratum->visits.partials + stratum->visits.target_vectors - stratum->visits.repeats;
        slots->cache.misses[k] = references * cosh_curve_at(&stratum->reuse->missed, lines);
        slots->cache.miss_rows[k] = references * cosh_curve_at(&stratum->reuse->missed_rows, lines);
    }
    slots->cache.per_line = 1 / lines;
    count_write_backs(input->model, lines, slots);
}

/* A task holds its share of the buffer, at most all of it, for a time in proportion to its partials. */
void cosh_room_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshCoefficients *fit = &input->model->fit;
    double capacity = larger((double)cosh_agg_buffer_slots(input->design, &input->model->workload->network), 1);
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        const CoshStratum *stratum = &input->strata[k];
        double held = 0, spills = 0;
        for (const CoshTaskKind *kind = stratum->kinds; kind < stratum->end; kind++) {
            double wanted = (kind->buffered ? kind->partials : 0) + (kind->piece ? kind->results : 0);
            double share = wanted * (1 / capacity);
            held += kind->count * kind->partials * smaller(share * (fit->room_held + fit->room_waste * share), 1);
            spills += kind->count * excess(wanted * fit->live_partials, capacity);
        }
        slots->room.fills[k] = per(held, slots->td.long_share[k] * stratum->visits.partials);
        slots->room.spills[k] = spills;
    }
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
