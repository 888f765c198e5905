/* When each process acts next. A tournament tree keeps the earliest on top, and the lowest number among equals. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define COSH_PROCESS_BITS 12
#define COSH_NEVER (UINT64_MAX >> COSH_PROCESS_BITS)

typedef struct {
    uint32_t leaves;
    uint64_t *keys; /* cycle, then process; node i has the children 2i and 2i + 1. Free it with g_free */
} CoshAgenda;

static inline CoshAgenda cosh_agenda_new(uint32_t process_count)
{
    g_assert(process_count <= 1U << COSH_PROCESS_BITS);
    CoshAgenda agenda = {.leaves = 1U << g_bit_storage(process_count - 1)};
    agenda.keys = g_new(uint64_t, 2 * (size_t)agenda.leaves);
    for (uint32_t node = 0; node < 2 * agenda.leaves; node++)
        agenda.keys[node] = UINT64_MAX;
    return agenda;
}

static inline void cosh_agenda_set(CoshAgenda *agenda, uint32_t process, uint64_t cycle)
{
    uint64_t *keys = agenda->keys, key = cycle << COSH_PROCESS_BITS | process;
    for (size_t node = agenda->leaves + process; node > 1; node /= 2) {
        keys[node] = key;
        key = MIN(key, keys[node ^ 1]);
    }
    keys[1] = key;
}

/* Makes a process act at `cycle`, unless it will earlier. */
static inline void cosh_agenda_wake(CoshAgenda *agenda, uint32_t process, uint64_t cycle)
{
    if (cycle < agenda->keys[agenda->leaves + process] >> COSH_PROCESS_BITS)
        cosh_agenda_set(agenda, process, cycle);
}

/* COSH_NEVER when all sleep. */
static inline uint64_t cosh_agenda_next_cycle(const CoshAgenda *agenda)
{
    return agenda->keys[1] >> COSH_PROCESS_BITS;
}

static inline uint32_t cosh_agenda_next_process(const CoshAgenda *agenda)
{
    return agenda->keys[1] & ((1U << COSH_PROCESS_BITS) - 1);
}
