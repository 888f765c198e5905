/* The loader and the filter in one stratum of the aggregate phases. Cycles are sums over all tasks or batches. */
#pragma once

#include "model/analytic/combine/memory.h"

/* After each pass but its last, the filter waits for the update buffer to be written and read back: a row miss, and
 * its first row on one bus in each direction. */
static inline double cosh_filter_cycles(CoshPlace at, CoshMemoryTime memory)
{
    double flushes = PART(cvf.flushes), accesses = PART(td.share) * SLOT(cvf.flushed_accesses),
           ns = SLOT(hbm.cycles_per_ns);
    double first_rows_ns =
        COSH_ROW_MISS_NS * flushes + 2 * COSH_BUS_NS * smaller(accesses, COSH_ROW_ACCESSES * flushes);
    double transfers =
        accesses * FIT(flush_access_ns) * (SLOT(hbm.channel_cycles) + SLOT(hbm.slot_cycles) * COSH_ROW_ACCESSES / 2);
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
           overlap_queued(bus + unevenness, FIT(own_slot_share) * memory.vector_slots, 0.6);
}

/* From the look-up to the arrival of the last vector. The misses meet the other traffic in the HBM, and the PAs' reads
 * in the feature buffer's banks. */
static inline double cosh_fetch_cycles(CoshPlace at, CoshMemoryTime memory)
{
    double per_slot = SLOT(widths.per_batch_slot), missing = PART(hdl.missing), misses = cosh_miss_cycles(at, memory);
    double exposed =
        FIT(miss_exposure) * misses + FIT(round_exposure_ns) * SLOT(hbm.cycles_per_ns) * (1 - per_slot) * missing;
    double quiet = (PART(hdl.merge_cycles) + PART(hdl.sort_cycles) + misses) * per_slot;
    double loaded = misses + per(exposed * memory.others, under_load(quiet, exposed * per_slot, memory.others));
    double fills = PART(cache.misses) + PART(cache.write_backs) +
                   FIT(fill_conflicts) * PART(hdl.entries) * missing * PART(hdl.per_batch);
    return larger(larger(cosh_look_up_cycles(PART(hdl.entries), PART(hdl.batches)),
                         fills * at.model->vector_words * SLOT(feature_buffer.per_bank)),
                  loaded);
}
