#include "explorer/cli/command.h"
#include "explorer/evaluate/evaluate.h"

static bool run(const CoshOptions *options, GError **error)
{
    return (options->points ? cosh_evaluate_points : cosh_evaluate_single)(options, COSH_ENGINE_SIMULATOR, error);
}

const CoshCommand cosh_command_simulate = {
    .name = "simulate",
    .operands = "WORKLOAD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Run a design through the cycle-level simulator",
    .example = "cosh simulate social --check --trace timeline.json",
    .options = COSH_TAKES_TO_EVALUATE | COSH_TAKES(CHECK) | COSH_TAKES(TRACE) | COSH_TAKES(DRAM_TRACE),
    .run = run,
};
