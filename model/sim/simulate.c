#include "model/sim/simulate.h"

#include "model/design/feasibility.h"
#include "model/sim/machine.h"
#include "model/tech/price.h"

static bool run_layer(CoshMachine *machine, GError **error)
{
    if (machine->check && !cosh_check_begin_layer(machine->check, error))
        return false;
    cosh_run_projection(machine);
    if (!cosh_run_aggregation(machine, error))
        return false;
    cosh_run_dense_passes(machine);
    return !machine->check || cosh_check_end_layer(machine->check, error);
}

bool cosh_simulate(const CoshWorkload *workload, const CoshTechnology *technology, const CoshDesign *design,
                   const CoshSimOptions *options, CoshResult *result, GError **error)
{
    *result =
        (CoshResult){.engine = COSH_ENGINE_SIMULATOR, .reason = cosh_infeasible_reason(workload, technology, design)};
    if (result->reason)
        return true;
    g_autoptr(CoshMachine) machine = cosh_machine_new(workload, technology, design, options, error);
    if (!machine)
        return false;
    while (cosh_versions_advance(machine->versions))
        if (!run_layer(machine, error))
            return false;
    cosh_machine_summarise(machine, result);
    cosh_price_run(technology, design, result);
    return true;
}
