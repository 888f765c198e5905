/* The PAs and the FGPs: their cycles on tasks, and the refills of their arrays. */
#include "model/analytic/terms/terms.h"

/* The banks serve n vectors that are asked for at once in about first + (n - 1) each cycles. */
typedef struct {
    double first, each;
} Banks;

/* With G groups of banks that each hold whole vectors, the fullest gets about 1 + (n - 1) G^(-11/16) of n vectors:
 * within 4% for n = 8 and G up to 64. */
static Banks banks_of(double vector_words, int64_t count)
{
    double per_group = vector_words / (double)count;
    if (per_group >= 1)
        return (Banks){per_group, per_group};
    double root = sqrt(per_group), eighth_root = sqrt(sqrt(root));
    return (Banks){1, root * eighth_root * sqrt(eighth_root)};
}

static double bank_cycles(Banks banks, double bursts, double vectors)
{
    return banks.first * smaller(bursts, vectors) + banks.each * excess(vectors, bursts);
}

/* Of a task that takes so many steps on average. */
static double burst_count(const CoshTaskKind *kind, double steps)
{
    double bursts_per_partial = steps / (kind->partials * COSH_BURST);
    return mean_ceil(excess(kind->fewest * bursts_per_partial, 1.0 / COSH_BURST), kind->most * bursts_per_partial);
}

/* Sums over the tasks that one of the two units works on. */
typedef struct {
    double cycles, partial_cycles, refills; /* of the stratum; the second weighs each task by its partials */
    double busy_cycles, longest_cycles, overflow_entries;
} Sums;

static inline void add_tasks(Sums *sums, const CoshTaskKind *kind, double busy_cycles, double banks_cycles,
                             double list_length, double array_entries)
{
    double cycles = larger(busy_cycles, banks_cycles);
    sums->cycles += kind->count * cycles;
    sums->partial_cycles += kind->count * kind->partials * cycles;
    sums->refills += kind->count * cosh_refills(kind, list_length, array_entries);
    sums->busy_cycles += kind->count * busy_cycles;
    sums->longest_cycles = larger(sums->longest_cycles, cycles * smaller(kind->count, 1));
    sums->overflow_entries += kind->count * excess(list_length, array_entries);
}

static void end_stratum(Sums *sums, const CoshTermInput *input, uint32_t k, CoshAggregatorSlots *slots)
{
    slots->cycles[k] = sums->cycles;
    slots->long_cycles[k] = per(sums->partial_cycles, input->strata[k].visits.partials);
    slots->refills[k] = sums->refills;
    slots->busy_cycles = sums->busy_cycles;
    slots->longest_cycles = sums->longest_cycles;
    slots->overflow_accesses = cosh_entry_accesses(sums->overflow_entries);
    sums->cycles = sums->partial_cycles = sums->refills = 0;
}

/* A partial costs one pass over a vector for its score and one to scale it, and an exponential for each head. */
void cosh_pa_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshDesign *design = input->design;
    double pass_cycles = model->hidden_dim / (double)design->pa_macs;
    double weight_cycles = model->heads / (double)cosh_pa_exponential_units(design);
    double entries = cosh_array_entries(design->gall_array_bytes);
    Banks feature_banks = banks_of(model->vector_words, design->feature_buffer_banks);
    Banks agg_banks = banks_of(model->partial_words, design->agg_buffer_banks);
    Sums sums = {0};
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        for (const CoshTaskKind *kind = input->strata[k].kinds; kind < input->strata[k].end; kind++) {
            double busy = larger(rounded_cycles(2 * kind->partials + kind->register_fills, pass_cycles),
                                 rounded_cycles(kind->partials, weight_cycles));
            double bursts = burst_count(kind, kind->partials);
            double reads = excess(kind->references, kind->repeats) * model->fit.own_reads;
            double writes = kind->buffered ? kind->partials * model->fit.write_conflicts : 0;
            double banks = larger(bank_cycles(feature_banks, bursts, reads), bank_cycles(agg_banks, bursts, writes));
            add_tasks(&sums, kind, busy, banks, kind->partials, entries);
        }
        end_stratum(&sums, input, k, &slots->pa);
    }
}

/* A join, a leave or a piece's sum costs one pass over a vector, and a result two. */
void cosh_fgp_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshDesign *design = input->design;
    double pass_cycles = model->hidden_dim / (double)(design->fgp_simd_units * design->simd_lanes);
    double entries = cosh_array_entries(design->delta_array_bytes);
    Banks banks = banks_of(model->partial_words, design->agg_buffer_banks);
    Sums sums = {0};
    for (uint32_t k = 0; k < COSH_STRATA; k++) {
        for (const CoshTaskKind *kind = input->strata[k].kinds; kind < input->strata[k].end; kind++) {
            double adds = kind->gathers + kind->sums_added, bursts = burst_count(kind, adds + kind->results);
            add_tasks(&sums, kind, rounded_cycles(adds + 2 * kind->results, pass_cycles),
                      bank_cycles(banks, bursts, adds + kind->sums_added), kind->deltas, entries);
        }
        end_stratum(&sums, input, k, &slots->fgp);
    }
}
