/* The semantic and temporal stages: the results of whole targets, a tile at a time, in the order of the traversal. */
#include "model/sim/tiles.h"

typedef struct {
    CoshMachine *machine;
    const CoshDensePass *shape;
    uint32_t weight_set;
    uint32_t position; /* in the order */
    uint64_t loaded_vectors, stored_vectors;
} Pass;

/* At least one target, and then as many as fit. */
static CoshDenseWork take_targets(Pass *pass)
{
    CoshMachine *machine = pass->machine;
    const CoshVersions *versions = machine->versions;
    uint64_t row_limit = cosh_tile_row_limit(versions->traversal->lists);
    uint64_t fitting_vectors = cosh_tile_slot_words(machine->design) / machine->vector_words;
    CoshDenseWork work = {0};
    for (; pass->position < versions->window->target_count && work.loaded_vectors < row_limit; pass->position++) {
        uint32_t target = versions->traversal->order[pass->position];
        CoshDenseWork larger = work;
        cosh_neighbourhood_load_first(machine->neighbourhood, versions->traversal->order + pass->position,
                                      versions->window->target_count - pass->position,
                                      versions->constant ? 0 : versions->snapshots);
        cosh_dense_work_add(&larger, pass->shape, machine->neighbourhood,
                            cosh_walk_mode(&machine->splitter.walk, target) != COSH_MODE_SNAPSHOT);
        if (larger.held_vectors > fitting_vectors && work.held_vectors > 0)
            break;
        work = larger;
    }
    return work;
}

static bool next_tile(void *context, CoshTile *tile)
{
    Pass *pass = context;
    CoshMachine *machine = pass->machine;
    if (pass->position == machine->versions->window->target_count)
        return false;
    bool first_tile = pass->position == 0;
    CoshDenseWork work = take_targets(pass);
    uint64_t words = machine->vector_words, bytes = machine->vector_bytes;
    uint64_t weight_bytes = 0;
    *tile = (CoshTile){.source = COSH_REGION_RESULTS,
                       .load_offset = pass->loaded_vectors * bytes,
                       .load_bytes = work.loaded_vectors * bytes,
                       .load_words = work.loaded_vectors * words,
                       .held_words = work.held_vectors * words,
                       .stored_vectors = work.stored_vectors,
                       .first_stored = pass->stored_vectors};
    for (int i = 0; i < COSH_STEP_COUNT; i++) {
        const CoshStepWork *step = &work.steps[i];
        int64_t cols = pass->shape->product_cols[i];
        tile->steps[i] = (CoshTileStep){.product = {step->product_rows, (int64_t)machine->hidden_dim, cols},
                                        .vector_ops = step->adds + step->macs + step->specials,
                                        .vector_reads = step->product_rows * cosh_buffer_words(cols) +
                                                        (i == COSH_STEP_SEMANTIC ? tile->load_words : 0),
                                        .vector_writes = work.stored_vectors * words};
        weight_bytes += machine->hidden_dim * (uint64_t)cols * COSH_VALUE_BYTES;
        machine->events[COSH_EVENT_FGP_ADD] += step->adds;
        machine->events[COSH_EVENT_FGP_MAC] += step->macs;
        machine->events[COSH_EVENT_FGP_SPECIAL] += step->specials;
    }
    tile->weight_bytes = cosh_fp_weights_to_fetch(machine, pass->weight_set, weight_bytes, first_tile);
    pass->loaded_vectors += work.loaded_vectors;
    pass->stored_vectors += work.stored_vectors;
    return true;
}

void cosh_run_dense_passes(CoshMachine *machine)
{
    CoshDensePass shapes[COSH_MAX_DENSE_PASSES];
    uint32_t count = cosh_dense_passes(&machine->workload->network, machine->versions->layer, shapes);
    for (uint32_t i = 0; i < count; i++) {
        Pass pass = {
            .machine = machine, .shape = &shapes[i], .weight_set = machine->workload->graph->vertex_type_count + i};
        uint64_t start = machine->now;
        CoshStepSpan spans[COSH_STEP_COUNT];
        cosh_run_tiles(machine, next_tile, &pass, spans);
        bool attended = spans[COSH_STEP_TEMPORAL].end > 0;
        machine->stage_cycles[COSH_STAGE_SEMANTIC] += (attended ? spans[COSH_STEP_SEMANTIC].end : machine->now) - start;
        machine->stage_cycles[COSH_STAGE_TEMPORAL] += attended ? machine->now - spans[COSH_STEP_TEMPORAL].start : 0;
    }
}
