/* The pipeline of the dense phases: tiles of rows pass through the aggregation buffer, the FP and the FGPs. */
#pragma once

#include "model/sim/fp.h"

typedef struct {
    CoshProduct product;                  /* none if it has no rows */
    uint64_t vector_ops;                  /* on the FGPs, after the product */
    uint64_t vector_reads, vector_writes; /* words */
} CoshTileStep;

typedef struct {
    CoshRegion source;
    uint64_t load_offset, load_bytes, load_words;
    uint64_t weight_bytes; /* to fetch with it */
    uint64_t held_words;   /* in the aggregation buffer at once */
    CoshTileStep steps[COSH_STEP_COUNT];
    uint64_t stored_vectors;
    bool projected;        /* its vectors go to the feature buffer, and otherwise to the outputs in HBM */
    uint64_t first_stored; /* the vector number, or the position among the outputs, of the first */
} CoshTile;

/* Fills in the next tile, or is false after the last. */
typedef bool (*CoshTileSource)(void *context, CoshTile *tile);

/* When a step's work began, and when it ended; both 0 if there was none. */
typedef struct {
    uint64_t start, end;
} CoshStepSpan;

/* What one tile may hold without spilling. */
static inline uint64_t cosh_tile_slot_words(const CoshDesign *design)
{
    return (uint64_t)design->agg_buffer_bytes / COSH_TILE_SLOTS / COSH_WORD_BYTES;
}

/* Runs all the tiles, from machine->now, and leaves that at the end of the last. */
void cosh_run_tiles(CoshMachine *machine, CoshTileSource next_tile, void *context, CoshStepSpan spans[COSH_STEP_COUNT]);
