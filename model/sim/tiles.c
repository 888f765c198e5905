#include "model/sim/tiles.h"

/* A tile's stages: after the load, a product and vector work for each step, and then the store. */
enum { STAGE_LOAD, STAGE_FIRST_PRODUCT, STAGE_STORE = STAGE_FIRST_PRODUCT + 2 * COSH_STEP_COUNT };

typedef struct {
    CoshTile tile;
    uint64_t number; /* of its tile; an older one goes first */
    uint64_t ready;  /* for its stage; COSH_NEVER once the tiles have run out */
    int stage;
} Slot;

typedef struct {
    CoshMachine *machine;
    CoshTileSource next_tile;
    void *context;
    CoshStepSpan *spans;
    Slot slots[COSH_TILE_SLOTS];
    uint64_t tile_count, held_words;
    uint64_t fp_free_at, fgp_free_at, end;
} Pipeline;

static int step_of(int stage)
{
    return (stage - STAGE_FIRST_PRODUCT) / 2;
}

static bool is_product(int stage)
{
    return stage % 2 == STAGE_FIRST_PRODUCT && stage != STAGE_STORE;
}

static bool has_work(const Slot *slot)
{
    if (slot->stage == STAGE_LOAD || slot->stage == STAGE_STORE)
        return true;
    const CoshTileStep *step = &slot->tile.steps[step_of(slot->stage)];
    return is_product(slot->stage) ? step->product.rows > 0 : step->vector_ops > 0;
}

static uint64_t earliest_start(const Pipeline *pipeline, const Slot *slot)
{
    if (slot->stage == STAGE_LOAD || slot->stage == STAGE_STORE)
        return slot->ready;
    return MAX(slot->ready, is_product(slot->stage) ? pipeline->fp_free_at : pipeline->fgp_free_at);
}

static uint64_t spilled_bytes(const CoshMachine *machine, const CoshTile *tile)
{
    uint64_t slot_words = cosh_tile_slot_words(machine->design);
    return (MAX(tile->held_words, slot_words) - slot_words) * COSH_WORD_BYTES;
}

static void hold(Pipeline *pipeline, const CoshTile *tile, bool taking)
{
    const CoshMachine *machine = pipeline->machine;
    uint64_t words = MIN(tile->held_words, cosh_tile_slot_words(machine->design));
    pipeline->held_words = taking ? pipeline->held_words + words : pipeline->held_words - words;
    cosh_observe_occupancy(machine, COSH_UNIT_AGG_BUFFER, pipeline->held_words);
}

static uint64_t load(CoshMachine *machine, const CoshTile *tile)
{
    CoshMemoryPort *port = &machine->port;
    uint64_t weights = cosh_port_read(port, machine->now, COSH_REGION_WEIGHTS, 0, tile->weight_bytes);
    uint64_t rows = cosh_port_read(port, machine->now, tile->source, tile->load_offset, tile->load_bytes);
    uint64_t spills = cosh_port_write(port, machine->now, COSH_REGION_SPILLS, 0, spilled_bytes(machine, tile));
    uint64_t written = cosh_banks_stream(&machine->agg_buffer.banks, machine->now, 0, tile->load_words);
    machine->events[COSH_EVENT_WEIGHT_WRITE] += cosh_ceil_div(tile->weight_bytes, COSH_WORD_BYTES);
    return MAX(MAX(weights, rows), MAX(spills, written));
}

/* All the FGPs share it evenly. */
static uint64_t run_vector_work(CoshMachine *machine, const CoshTileStep *step)
{
    const CoshDesign *design = machine->design;
    uint64_t lanes = (uint64_t)(design->fa_count * design->fgp_simd_units * design->simd_lanes);
    uint64_t cycles = cosh_ceil_div(step->vector_ops, lanes);
    uint64_t served =
        cosh_banks_stream(&machine->agg_buffer.banks, machine->now, step->vector_reads, step->vector_writes);
    uint64_t end = MAX(machine->now + cycles, served);
    machine->busy.fgp_dense += cycles * machine->fa_count;
    for (uint32_t fa = 0; fa < machine->fa_count; fa++)
        cosh_observe_activity(machine, COSH_UNIT_FGP, fa, "dense", machine->now, end);
    return end;
}

static uint64_t store(CoshMachine *machine, const CoshTile *tile)
{
    CoshAggBuffer *buffer = &machine->agg_buffer;
    uint64_t spills = cosh_port_read(&machine->port, machine->now, COSH_REGION_SPILLS, 0, spilled_bytes(machine, tile));
    uint64_t read = cosh_banks_stream(&buffer->banks, machine->now, tile->stored_vectors * machine->vector_words, 0);
    uint64_t done = MAX(spills, read);
    if (!tile->projected) {
        uint64_t written =
            cosh_port_write(&machine->port, machine->now, COSH_REGION_OUTPUTS,
                            tile->first_stored * machine->vector_bytes, tile->stored_vectors * machine->vector_bytes);
        return MAX(done, written);
    }
    for (uint64_t vector = tile->first_stored; vector < tile->first_stored + tile->stored_vectors; vector++) {
        uint64_t written = cosh_feature_buffer_put(&machine->feature_buffer, machine->now, (uint32_t)vector);
        done = MAX(done, written);
    }
    cosh_observe_occupancy(machine, COSH_UNIT_FEATURE_BUFFER, machine->feature_buffer.used * machine->vector_words);
    return done;
}

/* Gives the cycle at which the stage ends. */
static uint64_t run_stage(Pipeline *pipeline, Slot *slot)
{
    CoshMachine *machine = pipeline->machine;
    if (slot->stage == STAGE_LOAD) {
        if (!pipeline->next_tile(pipeline->context, &slot->tile)) {
            pipeline->end = MAX(pipeline->end, machine->now);
            return COSH_NEVER;
        }
        slot->number = pipeline->tile_count++;
        hold(pipeline, &slot->tile, true);
        return load(machine, &slot->tile);
    }
    if (slot->stage == STAGE_STORE) {
        hold(pipeline, &slot->tile, false);
        return store(machine, &slot->tile);
    }
    const CoshTileStep *step = &slot->tile.steps[step_of(slot->stage)];
    CoshStepSpan *span = &pipeline->spans[step_of(slot->stage)];
    uint64_t end;
    if (is_product(slot->stage)) {
        pipeline->fp_free_at = cosh_fp_multiply(machine, step->product);
        end = pipeline->fp_free_at + machine->weight_latency_cycles;
    } else {
        end = pipeline->fgp_free_at = run_vector_work(machine, step);
    }
    end += 2 * machine->agg_buffer.banks.latency_cycles;
    *span = (CoshStepSpan){span->end ? span->start : machine->now, MAX(span->end, end)};
    return end;
}

void cosh_run_tiles(CoshMachine *machine, CoshTileSource next_tile, void *context, CoshStepSpan spans[COSH_STEP_COUNT])
{
    Pipeline pipeline = {.machine = machine, .next_tile = next_tile, .context = context, .spans = spans};
    for (int step = 0; step < COSH_STEP_COUNT; step++)
        spans[step] = (CoshStepSpan){0};
    for (int i = 0; i < COSH_TILE_SLOTS; i++)
        pipeline.slots[i].ready = machine->now;
    for (;;) {
        Slot *first = &pipeline.slots[0];
        for (Slot *slot = first + 1; slot < pipeline.slots + COSH_TILE_SLOTS; slot++) {
            uint64_t start = earliest_start(&pipeline, slot), first_start = earliest_start(&pipeline, first);
            if (start < first_start || (start == first_start && slot->number < first->number))
                first = slot;
        }
        if (first->ready == COSH_NEVER)
            break;
        machine->now = earliest_start(&pipeline, first);
        first->ready = run_stage(&pipeline, first);
        do
            first->stage = first->stage == STAGE_STORE || first->ready == COSH_NEVER ? STAGE_LOAD : first->stage + 1;
        while (!has_work(first));
    }
    machine->now = pipeline.end;
}
