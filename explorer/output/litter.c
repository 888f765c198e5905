#include "explorer/output/litter.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* A signal handler can reach nothing but a global. No command has more files open at once than this holds. */
static _Atomic(const char *) paths[8];

static void remove_all_and_end(int number)
{
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *path = paths[i];
        if (path)
            unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void replace_first(const char *old, const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&paths[i], &expected, path))
            return;
    }
}

void cosh_litter_note(const char *path)
{
    replace_first(NULL, path);
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction now;
        if (sigaction(endings[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL)
            sigaction(endings[i], &(struct sigaction){.sa_handler = remove_all_and_end}, NULL);
    }
}

void cosh_litter_forget(const char *path)
{
    replace_first(path, NULL);
}
