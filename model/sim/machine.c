#include "model/sim/machine.h"

#include "model/tech/price.h"

static void add_aggregators(CoshMachine *machine)
{
    machine->aggregators = g_new0(CoshAggregator, machine->fa_count);
    machine->dispatcher.available = g_new(uint32_t, machine->fa_count);
    for (uint32_t fa = 0; fa < machine->fa_count; fa++) {
        machine->aggregators[fa].fgp = (CoshGatherProcessor){.starved = true,
                                                             .guards = g_new0(CoshGuard, machine->heads),
                                                             .add_only_weights = g_new0(float, machine->heads)};
        cosh_dispatcher_offer(machine, fa);
    }
}

static bool add_memories(CoshMachine *machine, const CoshTechnology *technology, GError **error)
{
    const CoshWorkload *workload = machine->workload;
    const CoshDesign *design = machine->design;
    size_t weight_sets =
        (size_t)workload->network.layers * (workload->graph->vertex_type_count + COSH_MAX_DENSE_PASSES);
    machine->weights_fetched = g_new0(bool, weight_sets);
    machine->weight_latency_cycles = (uint64_t)cosh_buffer_latency_cycles(technology, design, COSH_UNIT_WEIGHT_BUFFER);
    return cosh_port_init(&machine->port, workload, design, &machine->options, error) &&
           cosh_feature_buffer_init(&machine->feature_buffer, workload, design,
                                    cosh_buffer_latency_cycles(technology, design, COSH_UNIT_FEATURE_BUFFER),
                                    &machine->port, error) &&
           cosh_agg_buffer_init(&machine->agg_buffer, workload, design,
                                cosh_buffer_latency_cycles(technology, design, COSH_UNIT_AGG_BUFFER), &machine->port,
                                error);
}

CoshMachine *cosh_machine_new(const CoshWorkload *workload, const CoshTechnology *technology, const CoshDesign *design,
                              const CoshSimOptions *options, GError **error)
{
    g_autoptr(CoshMachine) machine = g_new0(CoshMachine, 1);
    machine->workload = workload;
    machine->design = design;
    machine->options = options ? *options : (CoshSimOptions){0};
    machine->hidden_dim = (uint64_t)workload->network.hidden_dim;
    machine->heads = (uint64_t)workload->network.heads;
    machine->vector_words = cosh_buffer_words(workload->network.hidden_dim);
    machine->vector_bytes = cosh_stored_bytes(workload->network.hidden_dim);
    machine->fa_count = (uint32_t)design->fa_count;
    machine->agenda = cosh_agenda_new(2 * machine->fa_count + COSH_FRONT_PROCESSES);
    add_aggregators(machine);
    if (!add_memories(machine, technology, error) || !cosh_features_init(machine, error) ||
        !(machine->versions = cosh_versions_new(workload, error)) ||
        !(machine->neighbourhood = cosh_neighbourhood_new(machine->versions, error)) ||
        !cosh_task_splitter_init(&machine->splitter, machine->neighbourhood, design, error))
        return NULL;
    if (machine->options.check && !(machine->check = cosh_check_new(machine->versions, machine->fa_count, error)))
        return NULL;
    return g_steal_pointer(&machine);
}

void cosh_machine_free(CoshMachine *machine)
{
    for (uint32_t fa = 0; fa < machine->fa_count; fa++) {
        cosh_queue_clear(&machine->aggregators[fa].tasks);
        g_free(machine->aggregators[fa].fgp.guards);
        g_free(machine->aggregators[fa].fgp.add_only_weights);
    }
    g_free(machine->aggregators);
    g_free(machine->dispatcher.available);
    cosh_queue_clear(&machine->dispatcher.input);
    cosh_features_clear(&machine->features);
    cosh_queue_clear(&machine->filter.input);
    cosh_task_free(machine->structure.next);
    cosh_task_splitter_clear(&machine->splitter);
    g_free(machine->weights_fetched);
    cosh_agg_buffer_clear(&machine->agg_buffer);
    cosh_feature_buffer_clear(&machine->feature_buffer);
    g_clear_pointer(&machine->port.hbm, cosh_hbm_free);
    g_clear_pointer(&machine->check, cosh_check_free);
    cosh_neighbourhood_free(machine->neighbourhood);
    cosh_versions_free(machine->versions);
    g_free(machine->agenda.keys);
    g_clear_error(&machine->error);
    g_free(machine);
}
