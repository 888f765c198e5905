/* The cross-snapshot vertex filter's timing. cvf_lists.c has what it computes. */
#include "model/sim/machine.h"

/* Odd and even comparators take turns on the update buffer, one set reading while the other writes, so that each takes
 * an id every cycle. A comparator on its own must read and write in turn. */
static uint64_t compare_cycles(const CoshDesign *design, uint64_t ids)
{
    return design->parallel_filter ? cosh_ceil_div(ids, (uint64_t)design->cvf_comparators) : 2 * ids;
}

static uint64_t pass_count(const CoshDesign *design, const CoshTask *task)
{
    uint64_t entries = (uint64_t)design->update_buffer_bytes / COSH_ID_BYTES;
    return task->buffered && task->partial_count > entries ? cosh_ceil_div(task->partial_count, entries) : 1;
}

/* The update buffer is full before the task is done: its entries make a round trip through the HBM. */
static uint64_t flush(CoshMachine *machine)
{
    uint64_t bytes = (uint64_t)machine->design->update_buffer_bytes;
    uint64_t offset = cosh_port_overflow(&machine->port, machine->now, bytes / COSH_ID_BYTES);
    return cosh_port_read(&machine->port, machine->now, COSH_REGION_OVERFLOW, offset, bytes);
}

uint64_t cosh_filter_step(CoshMachine *machine)
{
    CoshFilter *filter = &machine->filter;
    if (filter->flushing) {
        filter->flushing = false;
        filter->free_at = flush(machine);
        return filter->free_at;
    }
    CoshTask *task = filter->input.head;
    uint64_t passes = pass_count(machine->design, task);
    uint64_t ids = task->filtered_ids;
    if (passes > 1)
        ids = ids * (filter->passes_done + 1) / passes - ids * filter->passes_done / passes;
    uint64_t cycles = compare_cycles(machine->design, ids);
    filter->free_at = machine->now + cycles;
    machine->busy.cvf += cycles;
    machine->events[COSH_EVENT_CVF_COMPARE] += ids;
    cosh_observe_activity(machine, COSH_UNIT_CVF, 0, "filter", machine->now, filter->free_at);
    if (++filter->passes_done < passes) {
        filter->flushing = true;
        return filter->free_at;
    }
    filter->passes_done = 0;
    machine->structure.queued_words -= task->word_count;
    cosh_structure_resume(machine);
    cosh_queue_pop(&filter->input);
    cosh_hand_on(machine, task, filter->free_at + (ids > 0), &machine->features.input, COSH_PROCESS_MERGE,
                 machine->features.merger_free_at);
    return cosh_queue_next_cycle(&filter->input, filter->free_at);
}
