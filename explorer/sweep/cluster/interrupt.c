#include "explorer/sweep/cluster/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

static atomic_llong first_signal_ms; /* 0 until then; a signal handler has no other way to speak */

/* Launchers such as timeout send one request both to the process and to its group, so a quick repeat is no insistence.
 */
static void note_signal(int number)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long now_ms = now.tv_sec * 1000LL + now.tv_nsec / 1000000 + 1, first_ms = 0;
    if (!atomic_compare_exchange_strong(&first_signal_ms, &first_ms, now_ms) && now_ms - first_ms >= 1000) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void cosh_catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool cosh_was_interrupted(void)
{
    return first_signal_ms != 0;
}
