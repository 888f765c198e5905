/* The loader and the filter in one stratum of the aggregate phases. Cycles are sums over all tasks or batches. */
#pragma once

#include "model/analytic/combine/memory.h"

#define PORT_COUPLING 0.6 /* between the channels and max_outstanding, for one batch's misses */

/* After each pass but its last, the filter waits for the update buffer to be written and read back: a row miss, and
 * its first row on one bus in each direction. */
static inline double cosh_filter_cycles(CoshPlace at, CoshMemoryTime memory)
{
    double flushes = PART(cvf.flushes), accesses = PART(td.share) * SLOT(cvf.flushed_accesses),
           ns = SLOT(hbm.cycles_per_ns);
    double first_rows_ns =
        COSH_ROW_MISS_NS * flushes + 2 * COSH_BUS_NS * smaller(accesses, COSH_ROW_ACCESSES * flushes);
    double transfers = accesses * (COSH_BUS_NS * SLOT(hbm.channel_cycles) + SLOT(hbm.stream_cycles));
    return under_load(PART(cvf.cycles) + first_rows_ns * ns + transfers, FIT(flush_exposure_ns) * ns * flushes,
                      memory.cycles);
}

static inline double cosh_look_up_cycles(double entries, double batches)
{
    return entries * (1.0 / COSH_LOADER_IDS_PER_CYCLE) + batches / 2;
}

/* With no other traffic, a batch waits for one read, for the slowest of many, and for its busiest channel. That has
 * more than the mean by about the root of it, and at most as much again. */
static inline double cosh_miss_cycles(CoshPlace at, CoshMemoryTime memory)
{
    double ns = SLOT(hbm.cycles_per_ns), missing = PART(hdl.missing), bus = FIT(own_bus_share) * memory.vector_bus;
    double read_cycles = FIT(channel_scatter) * at.model->vector_accesses * SLOT(hbm.channel_cycles);
    double unevenness = SLOT(hbm.scatter) * smaller(sqrt(memory.vector_bus * missing * read_cycles), bus);
    return missing * memory.vector_latency + PART(hdl.straggling) * FIT(slowest_miss_ns) * ns +
           overlap_queued(bus + unevenness, FIT(own_slot_share) * memory.vector_slots, PORT_COUPLING);
}

/* From the look-up to the arrival of the last vector. */
typedef struct {
    double cycles;  /* with no other traffic */
    double exposed; /* what other traffic lengthens; see under_load */
} CoshFetch;

/* A miss also takes its turn in the feature buffer's banks, as does the line that it evicts. */
static inline CoshFetch cosh_fetch(CoshPlace at, CoshMemoryTime memory)
{
    double misses = cosh_miss_cycles(at, memory), look_up = cosh_look_up_cycles(PART(hdl.entries), PART(hdl.batches));
    double fills =
        (PART(cache.misses) + PART(cache.write_backs)) * at.model->vector_words * SLOT(feature_buffer.per_bank);
    return (CoshFetch){larger(larger(look_up, fills), misses), FIT(miss_exposure) * misses};
}

/* prefetch_depth. A batch holds its slot from the merge to the end of the fetch. Slots come free in order, so it is
 * also exposed to what delays the batches in the others. */
static inline double cosh_batch_slot_cycles(CoshPlace at, CoshMemoryTime memory, CoshFetch fetch)
{
    double per_slot = SLOT(widths.per_batch_slot), held = PART(hdl.merge_cycles) + PART(hdl.sort_cycles) + fetch.cycles;
    double in_order = FIT(round_exposure_ns) * SLOT(hbm.cycles_per_ns) * (1 - per_slot) * PART(hdl.missing);
    return SLOT(hdl.hierarchical) * under_load(held * per_slot, (fetch.exposed + in_order) * per_slot, memory.others);
}
