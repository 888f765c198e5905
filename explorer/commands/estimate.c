#include "explorer/cli/command.h"
#include "explorer/evaluate/evaluate.h"

static bool run(const CoshOptions *options, GError **error)
{
    return (options->points ? cosh_evaluate_points : cosh_evaluate_single)(options, COSH_ENGINE_MODEL, error);
}

const CoshCommand cosh_command_estimate = {
    .name = "estimate",
    .operands = "WORKLOAD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Price a design with the analytical model",
    .example = "cosh estimate social --set fa_count=16 --set agg_buffer_bytes=2MiB",
    .options = COSH_TAKES_TO_EVALUATE,
    .run = run,
};
