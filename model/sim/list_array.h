/* A PA's G_all or delta array: it holds part of a task's list, of which the rest waits in HBM. */
#pragma once

#include "model/sim/memory_port.h"

typedef struct {
    uint32_t length;          /* of the list */
    uint32_t end;             /* the first entry that has not been in the array yet */
    uint64_t overflow_offset; /* of that entry */
} CoshListArray;

/* Takes a list, and writes out what does not fit. */
static inline CoshListArray cosh_list_array_load(CoshMemoryPort *port, uint64_t now, int64_t array_bytes,
                                                 uint32_t length)
{
    uint32_t end = (uint32_t)MIN(length, array_bytes / COSH_ID_BYTES);
    return (CoshListArray){length, end, end < length ? cosh_port_overflow(port, now, length - end) : 0};
}

/* Reads the next entries into an array that is used up, and gives the cycle from which they are there. */
static inline uint64_t cosh_list_array_refill(CoshListArray *array, CoshMemoryPort *port, uint64_t now,
                                              int64_t array_bytes)
{
    uint32_t count = (uint32_t)MIN(array->length - array->end, array_bytes / COSH_ID_BYTES);
    uint64_t offset = array->overflow_offset, bytes = (uint64_t)count * COSH_ID_BYTES;
    array->end += count;
    array->overflow_offset += bytes;
    return cosh_port_read(port, now, COSH_REGION_OVERFLOW, offset, bytes);
}
