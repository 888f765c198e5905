#include "model/sim/agenda.h"
#include "tests/support/test.h"

TEST(the_earliest_process_is_on_top_and_the_lowest_among_equals)
{
    enum { PROCESSES = 21 };
    CoshAgenda agenda = cosh_agenda_new(PROCESSES);
    CHECK(cosh_agenda_next_cycle(&agenda) == COSH_NEVER);
    uint64_t cycles[PROCESSES];
    for (int i = 0; i < PROCESSES; i++)
        cycles[i] = COSH_NEVER;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int step = 0; step < 2000; step++) {
        uint32_t process = g_rand_int(random) % PROCESSES, first = 0;
        uint64_t cycle = (UINT64_C(1) << 40) + g_rand_int(random) % 30;
        if (g_rand_boolean(random)) {
            cosh_agenda_set(&agenda, process, cycles[process] = cycle);
        } else {
            cosh_agenda_wake(&agenda, process, cycle);
            cycles[process] = MIN(cycles[process], cycle);
        }
        for (uint32_t i = 0; i < PROCESSES; i++)
            first = cycles[i] < cycles[first] ? i : first;
        CHECK(cosh_agenda_next_process(&agenda) == first && cosh_agenda_next_cycle(&agenda) == cycles[first]);
    }
    g_free(agenda.keys);
}
