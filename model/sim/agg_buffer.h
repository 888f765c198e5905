/* The aggregation buffer: a pool of slots that hold a partial or a sum each, and its spill area in HBM.
 * A vector's place is its slot or, from `capacity` up, its position in the spill area. */
#pragma once

#include "model/sim/banks.h"
#include "model/sim/memory_port.h"

typedef struct {
    CoshBanks banks;
    CoshMemoryPort *port;
    uint64_t spill_bytes; /* of a place in HBM */
    uint32_t capacity;
    uint32_t unreserved;
    uint32_t *returned; /* a stack of slots, which are used before those never used */
    uint32_t returned_count, first_unused;
} CoshAggBuffer;

/* A place for a vector: a slot, if the caller has reserved `room` left, and otherwise the spill position. */
static inline uint32_t cosh_agg_take(CoshAggBuffer *buffer, uint32_t *room, uint32_t spill_position)
{
    if (*room == 0)
        return buffer->capacity + spill_position;
    --*room;
    return buffer->returned_count ? buffer->returned[--buffer->returned_count] : buffer->first_unused++;
}

/* Whether the place was a slot, whose room the caller now holds. */
static inline bool cosh_agg_release(CoshAggBuffer *buffer, uint32_t place)
{
    if (place >= buffer->capacity)
        return false;
    buffer->returned[buffer->returned_count++] = place;
    return true;
}

/* Both give the cycle by which the banks, or the HBM, have served the vector. */
static inline uint64_t cosh_agg_read(CoshAggBuffer *buffer, uint64_t now, uint32_t place)
{
    if (place < buffer->capacity)
        return cosh_banks_read(&buffer->banks, now, place);
    return cosh_port_read(buffer->port, now, COSH_REGION_SPILLS, (place - buffer->capacity) * buffer->spill_bytes,
                          buffer->spill_bytes);
}

static inline uint64_t cosh_agg_write(CoshAggBuffer *buffer, uint64_t now, uint32_t place)
{
    if (place < buffer->capacity)
        return cosh_banks_write(&buffer->banks, now, place);
    return cosh_port_write(buffer->port, now, COSH_REGION_SPILLS, (place - buffer->capacity) * buffer->spill_bytes,
                           buffer->spill_bytes);
}

static inline uint64_t cosh_agg_reserved_words(const CoshAggBuffer *buffer)
{
    return (uint64_t)(buffer->capacity - buffer->unreserved) * buffer->banks.slot_words;
}

/* `port` must outlive it. */
bool cosh_agg_buffer_init(CoshAggBuffer *buffer, const CoshWorkload *workload, const CoshDesign *design,
                          int64_t latency_cycles, CoshMemoryPort *port, GError **error);
void cosh_agg_buffer_clear(CoshAggBuffer *buffer);
