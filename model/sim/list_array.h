/* A G_all or delta array: a view of a task's list, of which the rest waits in HBM. */
#pragma once

#include "model/sim/memory_port.h"

/* Moves *end, the first of the list's `entries` that is not in the array, on by the array's size. Gives the cycle from
 * which they are there: at once for the first, which came with the task. */
static inline uint64_t cosh_list_array_fill(CoshMemoryPort *port, uint64_t now, int64_t array_bytes, uint32_t entries,
                                            uint32_t *end)
{
    uint64_t first = *end, count = MIN((uint64_t)array_bytes / COSH_ID_BYTES, entries - first);
    *end += (uint32_t)count;
    return first ? cosh_port_read(port, now, COSH_REGION_SPILLS, first * COSH_ID_BYTES, count * COSH_ID_BYTES) : now;
}
