#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "explorer/sweep/conduct.h"

static bool run(const CoshOptions *options, GError **error)
{
    if (!options->output || !*options->output)
        return cosh_refuse(error, "sweep needs a folder for its results; add -o DIR");
    g_auto(CoshCluster) cluster = {0};
    if (!cosh_cluster_join(&cluster, options->threads, options->threads_text != NULL, error))
        return false;
    if (cosh_conduct_sweep(options, &cluster, error))
        return true;
    if (cluster.rank != 0) /* the root has the same error, and speaks for all */
        g_clear_error(error);
    return cluster.rank != 0;
}

const CoshCommand cosh_command_sweep = {
    .name = "sweep",
    .operands = "SWEEP.yaml -o DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Explore a design space, verify its front and recommend a design\n"
               "Running it again resumes it. Under mpirun the ranks share the work.",
    .example = "cosh sweep sweeps/mac-balance.yaml -o mac-balance",
    .options = COSH_TAKES_KEYS | COSH_TAKES(OUTPUT) | COSH_TAKES(FORCE) | COSH_TAKES(THREADS) | COSH_TAKES(TECHNOLOGY) |
               COSH_TAKES(CALIBRATION) | COSH_TAKES(FORMAT),
    .run = run,
};
