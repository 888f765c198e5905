/* The time of the dense phases, in which four tiles circulate between the HBM, the projector and the FGPs. The unit
 * that sets the pace waits for the first tile to reach it, and the last tile goes on after it. */
#include "model/analytic/combine/run.h"
#include "model/design/capacity.h"

/* In cycles, summed over all tiles. A step that waits for the banks holds its unit meanwhile. */
typedef struct {
    double load, products, vectors, store;
    double hbm, banks;
    double latency;
} Stages;

/* The port accepts in order, so loads and stores take turns in it. */
static inline Stages stages_of(CoshPlace at, double write_backs, double feature_words, CoshRun *run)
{
    double per_bank = SLOT(agg_buffer.per_bank);
    double reads = PART(tiles.reads), writes = PART(tiles.writes) + write_backs * at.model->vector_accesses;
    double read = reads * SLOT(hbm.stream_cycles);
    double written = writes * (COSH_BUS_NS * COSH_REFRESH_FACTOR) * SLOT(hbm.channel_cycles);
    double words = PART(tiles.loaded_words) + PART(fp.words) + PART(tiles.vector_words) + PART(tiles.stored_words);
    double feature_banks = (feature_words + write_backs * at.model->vector_words) * SLOT(feature_buffer.per_bank);
    double read_ns = COSH_ROW_MISS_NS + COSH_BUS_NS * COSH_ROW_ACCESSES / 2;
    run->sums.reads[at.design] += reads;
    run->sums.writes[at.design] += writes;
    run->sums.activates[at.design] += (reads + writes) * (COSH_REFRESH_FACTOR / COSH_ROW_ACCESSES);
    return (Stages){
        .load = larger(read, PART(tiles.loaded_words) * per_bank),
        .products = larger(PART(fp.cycles), PART(fp.words) * per_bank),
        .vectors = larger(PART(tiles.vector_ops) * SLOT(widths.per_lane), PART(tiles.vector_words) * per_bank),
        .store = larger(larger(written, feature_banks), PART(tiles.stored_words) * per_bank),
        .hbm = read + written,
        .banks = larger(words * per_bank, feature_banks),
        .latency = PART(tiles.count) * (read_ns * SLOT(hbm.cycles_per_ns) + 2 * SLOT(agg_buffer.latency_cycles) +
                                        SLOT(weight_buffer.latency_cycles)),
    };
}

/* No phase is shorter than its first tile's trip, nor than the trips of all over the few that are under way. */
static inline double trip_cycles(CoshPlace at, Stages stages, double least_share)
{
    double trips = stages.load + stages.products + stages.vectors + stages.store + stages.latency;
    return trips * larger(PART(tiles.first_share), least_share);
}

static inline void time_projection(CoshPlace at, CoshRun *run)
{
    Stages stages = stages_of(at, PART(cache.projection_write_backs), PART(tiles.stored_words), run);
    double first = PART(tiles.first_share), last = PART(tiles.last_share);
    double fp = first * (stages.load + stages.latency) + stages.products + last * stages.store;
    double hbm = first * stages.latency + stages.hbm + (first + last) / 2 * stages.products;
    /* Its tiles are all alike, so they couple less than a pass's. */
    double units = larger(overlap_queued(fp, hbm, FIT(tile_coupling) / 4), stages.banks + first * stages.latency);
    run->dense_cycles[at.part][at.design] = larger(units, trip_cycles(at, stages, 1.0 / COSH_TILE_SLOTS));
}

static inline void time_pass(CoshPlace at, CoshRun *run)
{
    Stages stages = stages_of(at, 0, 0, run);
    double first = PART(tiles.first_share), first_load = first * (stages.load + stages.latency);
    double ends = first_load + PART(tiles.last_share) * stages.store;
    double fp = ends + stages.products + FIT(product_drain) * first * stages.vectors;
    double fgp = ends + stages.vectors + FIT(vector_fill) * first * stages.products;
    double work = stages.products + stages.vectors;
    double hbm = stages.hbm + first * (stages.latency + FIT(load_drain) * work);
    /* The first tiles are loaded together and take each step in turn, so none is stored until all are well on. */
    double stores = first_load + FIT(store_fill) * smaller(COSH_TILE_SLOTS * first, 1) * work + stages.store;
    /* The fewer the tiles, the less one unit can work on some while the other works on the rest. */
    double coupling = FIT(step_coupling) + FIT(few_tiles_coupling) * first;
    double units = larger(overlap(square(fp), square(fgp), coupling), square(stages.banks + first * stages.latency));
    double steady = sqrt(overlap(units, square(larger(hbm, stores)), FIT(tile_coupling)));
    run->dense_cycles[at.part][at.design] = FIT(pass_scale) * larger(steady, trip_cycles(at, stages, FIT(trip_share)));
}

COSH_VECTORISED void cosh_time_dense_phases(const CoshModel *model, const CoshColumns *slots, size_t count,
                                            CoshRun *run)
{
    for (int shape = 0; shape < COSH_DENSE_SHAPES; shape++)
        memset(run->dense_cycles[shape], 0, count * sizeof(double));
    for (int shape = 0; shape < COSH_PROJECTIONS; shape++) {
        size_t designs = cosh_has_shape(model, shape) ? count : 0;
#pragma omp simd
        for (size_t i = 0; i < designs; i++)
            time_projection((CoshPlace){model, slots, i, shape}, run);
    }
    for (int shape = COSH_PROJECTIONS; shape < COSH_DENSE_SHAPES; shape++) {
        size_t designs = cosh_has_shape(model, shape) ? count : 0;
#pragma omp simd
        for (size_t i = 0; i < designs; i++)
            time_pass((CoshPlace){model, slots, i, shape}, run);
    }
}
