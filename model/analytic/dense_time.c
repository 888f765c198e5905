/* The time of the dense phases, in which four tiles circulate between the HBM, the projector and the FGPs. */
#include "model/analytic/hbm.h"
#include "model/analytic/run.h"

static inline void time_shape(const CoshModel *model, const CoshColumns *s, int shape, const double *write_backs,
                              size_t i, CoshRun *run)
{
    const CoshFit *fit = &model->fit;
    double tiles = s->tiles.count[shape][i], per_bank = s->agg_buffer.per_bank[i];
    double evicted = shape < COSH_PROJECTIONS ? write_backs[i] : 0,
           stored = shape < COSH_PROJECTIONS ? model->profile->dense.projections[shape].rows : 0;
    double reads = s->tiles.reads[shape][i], writes = s->tiles.writes[shape][i] + evicted * model->vector_accesses;
    double access_cycles = COSH_BUS_NS * COSH_REFRESH_FACTOR * s->hbm.channel_cycles[i];
    double load = overlap_queued(reads * access_cycles, reads * s->hbm.stream_slot_cycles[i], 0.03);
    double store = writes * access_cycles;
    double turns = smaller(tiles * s->hbm.channels[i], writes / COSH_ROW_ACCESSES) * s->hbm.channel_cycles[i];
    double hbm = larger(reads * access_cycles + store + fit->tile_turn_ns * turns, load + fit->store_blocking * store);

    double product_banks = s->fp.words[shape][i] * per_bank, vector_banks = s->tiles.vector_words[shape][i] * per_bank;
    double moved_banks = s->tiles.moved_words[shape][i] * per_bank;
    double banks = product_banks + vector_banks + moved_banks;
    double products = larger(s->fp.cycles[shape][i], product_banks);
    double vectors =
        larger(s->tiles.vector_ops[shape][i] * s->counts.per_aggregator[i] / s->fgp.lanes[i], vector_banks);
    double feature_banks = (stored + evicted) * model->vector_words * s->feature_buffer.per_bank[i];

    double steps = shape < COSH_PROJECTIONS ? 1 : 3;
    double latency = tiles * (fit->tile_latency_ns * s->hbm.cycles_per_ns[i] +
                              steps * 2 * s->agg_buffer.latency_cycles[i] + s->weight_buffer.latency_cycles[i]);
    double trip = larger(load + larger(store, feature_banks), moved_banks) + products + vectors + latency;

    double coupling = shape < COSH_PROJECTIONS ? fit->projection_coupling : fit->tile_coupling;
    double units = overlap(square(products), square(vectors), fit->step_coupling);
    units = overlap(units, square(larger(banks, feature_banks)),
                    shape < COSH_PROJECTIONS ? fit->projection_bank_coupling : fit->tile_bank_coupling);
    units = overlap(units, square(hbm), coupling);
    double steady = sqrt(overlap(units, square(trip * fit->trip_share),
                                 shape < COSH_PROJECTIONS ? fit->projection_trip_coupling : fit->trip_coupling));
    double edge =
        smaller(s->tiles.edge_share[shape][i] * (shape < COSH_PROJECTIONS ? fit->projection_edge : fit->pass_edge), 1);
    run->dense_cycles[shape][i] = mix(steady, larger(trip, steady), edge);
    run->reads[i] += reads;
    run->writes[i] += writes;
    run->activates[i] += (reads + writes) / COSH_ROW_ACCESSES * fit->stream_activates;
}

COSH_VECTORISED void cosh_time_dense_phases(const CoshModel *model, const CoshColumns *slots, size_t count,
                                            CoshRun *run)
{
    const CoshDenseProfile *dense = &model->profile->dense;
    for (int shape = 0; shape < COSH_DENSE_SHAPES; shape++) {
        bool projects = shape < COSH_PROJECTIONS;
        if ((projects ? dense->projections[shape].phases : dense->passes[shape - COSH_PROJECTIONS].phases) == 0) {
            memset(run->dense_cycles[shape], 0, count * sizeof(double));
            continue;
        }
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            time_shape(model, slots, shape, slots->tasks.projection_write_backs[projects ? shape : 0], i, run);
    }
}
