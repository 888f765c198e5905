/* The banks of a shared buffer. Each serves one word a cycle, first come first served. */
#pragma once

#include "model/design/capacity.h"

typedef struct {
    uint32_t count, slot_words;
    uint64_t latency_cycles;
    uint64_t *free_at;       /* by bank. Free it with g_free */
    uint64_t stream_free_at; /* of all banks together, in the dense phases */
    uint64_t reads, writes;  /* words */
} CoshBanks;

static inline CoshBanks cosh_banks_new(int64_t count, uint64_t slot_words, int64_t latency_cycles)
{
    return (CoshBanks){.count = (uint32_t)count,
                       .slot_words = (uint32_t)slot_words,
                       .latency_cycles = (uint64_t)latency_cycles,
                       .free_at = g_new0(uint64_t, (size_t)count)};
}

static inline uint64_t cosh_banks_book(CoshBanks *banks, uint64_t now, uint32_t slot)
{
    uint64_t done = now, *free_at = banks->free_at;
    uint32_t count = banks->count, bank = slot * banks->slot_words % count;
    for (uint32_t words = banks->slot_words; words > 0; words--) {
        uint64_t served = MAX(free_at[bank], now) + 1;
        free_at[bank] = served;
        done = MAX(done, served);
        bank = bank + 1 == count ? 0 : bank + 1;
    }
    return done;
}

/* Both give the cycle by which the banks have served every word of the vector in `slot`. */
static inline uint64_t cosh_banks_read(CoshBanks *banks, uint64_t now, uint32_t slot)
{
    banks->reads += banks->slot_words;
    return cosh_banks_book(banks, now, slot);
}

static inline uint64_t cosh_banks_write(CoshBanks *banks, uint64_t now, uint32_t slot)
{
    banks->writes += banks->slot_words;
    return cosh_banks_book(banks, now, slot);
}

/* Consecutive words, which spread evenly over the banks. */
static inline uint64_t cosh_banks_stream(CoshBanks *banks, uint64_t now, uint64_t reads, uint64_t writes)
{
    banks->reads += reads;
    banks->writes += writes;
    banks->stream_free_at = MAX(banks->stream_free_at, now) + cosh_ceil_div(reads + writes, banks->count);
    return banks->stream_free_at;
}
