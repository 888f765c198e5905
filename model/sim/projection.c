/* The project phase: z = W_type x for every version that is new in this window and layer. */
#include "model/sim/tiles.h"

typedef struct {
    CoshMachine *machine;
    int64_t input_dim;
    uint64_t row_words, tile_rows;
    uint32_t next_vertex; /* an index into the traversal's vertices: the first of the next type */
    uint32_t type;
    uint64_t rows_left; /* of that type */
    uint64_t next_vector, input_offset;
} Projection;

static void start_type(Projection *projection)
{
    const CoshVersions *versions = projection->machine->versions;
    const CoshGraph *graph = versions->workload->graph;
    const CoshTraversal *traversal = versions->traversal;
    projection->type = cosh_graph_vertex_type(graph, traversal->vertices[projection->next_vertex]);
    while (projection->next_vertex < traversal->vertex_count &&
           traversal->vertices[projection->next_vertex] < graph->first_vertex[projection->type + 1])
        projection->rows_left += cosh_versions_new_count(versions, traversal->vertices[projection->next_vertex++]);
}

static bool next_tile(void *context, CoshTile *tile)
{
    Projection *projection = context;
    CoshMachine *machine = projection->machine;
    if (projection->next_vector == machine->versions->end_vector)
        return false;
    bool first_tile = projection->rows_left == 0;
    while (projection->rows_left == 0)
        start_type(projection);
    uint64_t rows = MIN(projection->rows_left, projection->tile_rows);
    uint64_t weight_bytes = (uint64_t)projection->input_dim * machine->hidden_dim * COSH_VALUE_BYTES;
    *tile = (CoshTile){.source = machine->versions->layer == 0 ? COSH_REGION_INPUTS : COSH_REGION_OUTPUTS,
                       .load_offset = projection->input_offset,
                       .load_bytes = rows * cosh_stored_bytes(projection->input_dim),
                       .load_words = rows * cosh_buffer_words(projection->input_dim),
                       .weight_bytes = cosh_fp_weights_to_fetch(machine, projection->type, weight_bytes, first_tile),
                       .held_words = rows * projection->row_words,
                       .steps[0].product = {rows, projection->input_dim, (int64_t)machine->hidden_dim},
                       .stored_vectors = rows,
                       .projected = true,
                       .first_stored = projection->next_vector};
    projection->rows_left -= rows;
    projection->next_vector += rows;
    projection->input_offset += tile->load_bytes;
    return true;
}

void cosh_run_projection(CoshMachine *machine)
{
    const CoshVersions *versions = machine->versions;
    Projection projection = {.machine = machine,
                             .input_dim = cosh_layer_input_dim(&machine->workload->network, versions->layer),
                             .next_vector = versions->first_vector,
                             .input_offset = versions->layer == 0 ? machine->input_offset : 0};
    projection.row_words = cosh_buffer_words(projection.input_dim) + machine->vector_words;
    uint64_t fitting_rows = MAX(cosh_tile_slot_words(machine->design) / projection.row_words, 1);
    projection.tile_rows = MIN(fitting_rows, cosh_tile_row_limit(versions->end_vector - versions->first_vector));

    uint64_t start = machine->now;
    CoshStepSpan spans[COSH_STEP_COUNT];
    cosh_run_tiles(machine, next_tile, &projection, spans);
    machine->stage_cycles[COSH_STAGE_PROJECT] += machine->now - start;
    if (versions->layer == 0)
        machine->input_offset = projection.input_offset;
}
