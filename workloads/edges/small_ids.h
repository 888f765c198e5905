/* Most edge lists number their vertices from 0 or 1. For those a bitmap, which fits in the cache, replaces hashing. */
#pragma once

#include "model/graph/mask.h"

#define COSH_SMALL_ID_BITS 26
#define COSH_SMALL_ID_TYPES 32

/* A set of ids below 1 << COSH_SMALL_ID_BITS. Zeroed, it is empty. */
typedef struct {
    uint64_t *words;
    uint32_t *before; /* for each word with an id, the ids in earlier words; made by cosh_small_ids_count */
    uint32_t word_count;
} CoshSmallIds;

void cosh_small_ids_clear(CoshSmallIds *ids);
void cosh_small_ids_make_room(CoshSmallIds *ids, uint32_t id);

/* Counts the ids, and makes their ranks known. */
uint32_t cosh_small_ids_count(CoshSmallIds *ids);

static inline bool cosh_small_ids_has(const CoshSmallIds *ids, uint32_t id)
{
    return id / 64 < ids->word_count && ids->words[id / 64] >> id % 64 & 1;
}

static inline void cosh_small_ids_prefetch(const CoshSmallIds *ids, uint32_t id)
{
    if (id / 64 < ids->word_count)
        __builtin_prefetch(&ids->words[id / 64]);
}

/* Whether the id is new. */
static inline bool cosh_small_ids_add(CoshSmallIds *ids, uint32_t id)
{
    if (id / 64 >= ids->word_count)
        cosh_small_ids_make_room(ids, id);
    uint64_t word = ids->words[id / 64];
    ids->words[id / 64] = word | UINT64_C(1) << id % 64;
    return !(word >> id % 64 & 1);
}

static inline uint32_t cosh_small_ids_rank(const CoshSmallIds *ids, uint32_t id)
{
    return ids->before[id / 64] + cosh_mask_count(ids->words[id / 64] & ~(UINT64_MAX << id % 64));
}
