/* The aggregate phase: the units act in the order of the agenda until all sleep. */
#include "model/sim/machine.h"

#include <inttypes.h>

static uint64_t step(CoshMachine *machine, uint32_t process)
{
    if (process < machine->fa_count)
        return cosh_fgp_step(machine, process);
    if (process < 2 * machine->fa_count)
        return cosh_pa_step(machine, process - machine->fa_count);
    switch (process - 2 * machine->fa_count) {
    case COSH_PROCESS_DISPATCH:
        return cosh_dispatch_step(machine);
    case COSH_PROCESS_FETCH:
        return cosh_fetch_step(machine);
    case COSH_PROCESS_MERGE:
        return cosh_merge_step(machine);
    case COSH_PROCESS_FILTER:
        return cosh_filter_step(machine);
    default:
        return cosh_structure_step(machine);
    }
}

static bool report_stuck(const CoshMachine *machine, GError **error)
{
    g_autoptr(GString) waits = g_string_new(NULL);
    for (uint32_t fa = 0; fa < machine->fa_count; fa++) {
        const CoshTask *task = machine->aggregators[fa].tasks.head;
        if (task)
            g_string_append_printf(waits, "; FGP %u waits for its PA's token %u of vertex %u", fa,
                                   task->ops[machine->aggregators[fa].fgp.next_op].partial, task->vertex);
    }
    if (machine->dispatcher.input.head)
        g_string_append_printf(waits, "; the dispatcher waits for %s",
                               machine->dispatcher.room_wanted ? "room in the aggregation buffer" : "an aggregator");
    const CoshBatch *batch = machine->features.unfetched;
    if (batch)
        g_string_append_printf(waits, "; the loader's next batch waits for %s",
                               batch->sorted == COSH_NEVER ? "more tasks" : "the PAs to unpin feature buffer lines");
    if (machine->features.input.head)
        g_string_append(waits, "; the common-vertex array waits for a batch slot");
    if (machine->structure.next)
        g_string_append_printf(waits, "; the structure pipeline waits for %s", cosh_structure_waits_for(machine));
    return cosh_fail(error, "the simulation is stuck at cycle %" PRIu64 ", which is a fault of cosh%s", machine->now,
                     waits->str);
}

bool cosh_run_aggregation(CoshMachine *machine, GError **error)
{
    uint64_t start = machine->now;
    CoshAgenda *agenda = &machine->agenda;
    cosh_structure_begin(machine);
    while (cosh_agenda_next_cycle(agenda) != COSH_NEVER) {
        uint32_t process = cosh_agenda_next_process(agenda);
        machine->now = cosh_agenda_next_cycle(agenda);
        cosh_agenda_set(agenda, process, step(machine, process));
    }
    if (machine->error) {
        g_propagate_error(error, g_steal_pointer(&machine->error));
        return false;
    }
    if (machine->structure.tasks > 0 || machine->structure.next)
        return report_stuck(machine, error);
    g_assert(machine->agg_buffer.unreserved == machine->agg_buffer.capacity && machine->features.pinned_lines == 0);
    machine->now = cosh_port_finish_stores(&machine->port, machine->now);
    machine->stage_cycles[COSH_STAGE_AGGREGATE] += machine->now - start;
    return true;
}
