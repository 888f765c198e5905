#include "explorer/search/visited.h"

#include "model/random/hash.h"

static unsigned bits_of(const CoshAxis *axis)
{
    return g_bit_storage(axis->count - 1);
}

static void pack(const CoshSpace *space, const CoshPoint *point, uint8_t *bytes)
{
    uint64_t pending = 0;
    unsigned pending_bits = 0;
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        pending |= (uint64_t)point->at[axis] << pending_bits;
        for (pending_bits += bits_of(&space->axes[axis]); pending_bits >= 8; pending_bits -= 8, pending >>= 8)
            *bytes++ = (uint8_t)pending;
    }
    *bytes = (uint8_t)pending;
}

static void unpack(const CoshSpace *space, const uint8_t *bytes, CoshPoint *point)
{
    uint64_t pending = 0;
    unsigned pending_bits = 0;
    for (size_t axis = 0; axis < space->axis_count; axis++) {
        unsigned bits = bits_of(&space->axes[axis]);
        for (; pending_bits < bits; pending_bits += 8)
            pending |= (uint64_t)*bytes++ << pending_bits;
        point->at[axis] = (uint32_t)(pending & ((UINT64_C(1) << bits) - 1));
        pending >>= bits;
        pending_bits -= bits;
    }
}

bool cosh_visited_init(CoshVisited *visited, const CoshSpace *space, uint64_t capacity, GError **error)
{
    size_t bits = 0;
    for (size_t axis = 0; axis < space->axis_count; axis++)
        bits += bits_of(&space->axes[axis]);
    *visited = (CoshVisited){.space = space, .point_bytes = bits / 8 + 1, .capacity = capacity};
    visited->slot_mask = (UINT64_C(1) << g_bit_storage(capacity + capacity / 2)) - 1;
    return (visited->points = cosh_try_array(capacity, visited->point_bytes, error)) &&
           (visited->slots = cosh_try_array(visited->slot_mask + 1, sizeof *visited->slots, error));
}

void cosh_visited_clear(CoshVisited *visited)
{
    g_free(visited->points);
    g_free(visited->slots);
}

/* The slot that holds the packed point, or the empty one where it belongs. */
static uint32_t *probe(const CoshVisited *visited, const uint8_t *packed)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < visited->point_bytes; i++)
        hash = cosh_mix(hash + packed[i]);
    for (;; hash++) {
        uint32_t *slot = &visited->slots[hash & visited->slot_mask];
        if (!*slot || memcmp(visited->points + (*slot - 1) * visited->point_bytes, packed, visited->point_bytes) == 0)
            return slot;
    }
}

bool cosh_visited_add(CoshVisited *visited, const CoshPoint *point)
{
    g_assert(visited->count < visited->capacity);
    uint8_t *packed = visited->points + visited->count * visited->point_bytes;
    pack(visited->space, point, packed);
    uint32_t *slot = probe(visited, packed);
    if (*slot)
        return false;
    *slot = (uint32_t)++visited->count;
    return true;
}

bool cosh_visited_find(const CoshVisited *visited, const CoshPoint *point, uint64_t *position)
{
    uint8_t packed[sizeof *point] = {0};
    pack(visited->space, point, packed);
    uint32_t slot = *probe(visited, packed);
    *position = slot - UINT64_C(1);
    return slot != 0;
}

void cosh_visited_get(const CoshVisited *visited, uint64_t position, CoshPoint *point)
{
    unpack(visited->space, visited->points + position * visited->point_bytes, point);
}

bool cosh_visited_load(CoshVisited *visited, const uint8_t *points, size_t bytes)
{
    if (bytes % visited->point_bytes || bytes / visited->point_bytes > visited->capacity)
        return false;
    for (size_t offset = 0; offset < bytes; offset += visited->point_bytes) {
        CoshPoint point = {0};
        unpack(visited->space, points + offset, &point);
        for (size_t axis = 0; axis < visited->space->axis_count; axis++)
            if (point.at[axis] >= visited->space->axes[axis].count)
                return false;
        if (!cosh_visited_add(visited, &point))
            return false;
    }
    return true;
}
