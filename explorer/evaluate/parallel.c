#include "explorer/evaluate/parallel.h"

#include "explorer/output/progress.h"

#include <stdatomic.h>

bool cosh_run_in_parallel(const char *what, size_t count, CoshTaskFunction *task, void *context, GError **error)
{
    g_auto(CoshProgress) progress = cosh_progress_start(what, 0, count);
    atomic_size_t first_failed = count;
    GError *first_failure = NULL;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GError) failure = NULL;
        if (i > first_failed || task(context, i, &failure)) {
            cosh_progress_add(&progress, 1);
            continue;
        }
#pragma omp critical(cosh_first_failure)
        if (i < first_failed) {
            first_failed = i;
            g_clear_error(&first_failure);
            first_failure = g_steal_pointer(&failure);
        }
    }
    if (first_failure)
        g_propagate_error(error, first_failure);
    return first_failed == count;
}
