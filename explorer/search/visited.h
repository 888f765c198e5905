/* Distinct points in the order of their arrival, packed into a few bytes each. */
#pragma once

#include "explorer/search/space.h"
#include "model/error.h"

typedef struct {
    const CoshSpace *space;
    size_t point_bytes;
    uint8_t *points;
    uint64_t count, capacity;
    uint32_t *slots; /* a hash table of positions plus 1 */
    uint64_t slot_mask;
} CoshVisited;

/* `capacity` is below 2^32. */
bool cosh_visited_init(CoshVisited *visited, const CoshSpace *space, uint64_t capacity, GError **error);
void cosh_visited_clear(CoshVisited *visited);

/* False if the point is there already. */
bool cosh_visited_add(CoshVisited *visited, const CoshPoint *point);
bool cosh_visited_find(const CoshVisited *visited, const CoshPoint *point, uint64_t *position);
void cosh_visited_get(const CoshVisited *visited, uint64_t position, CoshPoint *point);

/* Fills an empty set from the `points` of another; false if these are not distinct points of the space. */
bool cosh_visited_load(CoshVisited *visited, const uint8_t *points, size_t bytes);
