#include "workloads/edges/small_ids.h"

void cosh_small_ids_clear(CoshSmallIds *ids)
{
    g_free(ids->words);
    g_free(ids->before);
}

void cosh_small_ids_make_room(CoshSmallIds *ids, uint32_t id)
{
    uint32_t count = 1U << g_bit_storage(id / 64);
    ids->words = g_renew(uint64_t, ids->words, count);
    memset(ids->words + ids->word_count, 0, (count - ids->word_count) * sizeof *ids->words);
    ids->word_count = count;
}

uint32_t cosh_small_ids_count(CoshSmallIds *ids)
{
    uint32_t count = 0;
    ids->before = g_new(uint32_t, ids->word_count);
    for (uint32_t word = 0; word < ids->word_count; word++) {
        if (!ids->words[word])
            continue;
        ids->before[word] = count;
        count += cosh_mask_count(ids->words[word]);
    }
    return count;
}
