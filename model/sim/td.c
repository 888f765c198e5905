/* The task dispatcher: it hands tasks to aggregators in order, once the aggregation buffer has room for them. */
#include "model/sim/machine.h"

static uint64_t next_cycle(const CoshDispatcher *dispatcher)
{
    return dispatcher->available_count ? cosh_queue_next_cycle(&dispatcher->input, dispatcher->free_at) : COSH_NEVER;
}

void cosh_dispatcher_offer(CoshMachine *machine, uint32_t fa)
{
    CoshDispatcher *dispatcher = &machine->dispatcher;
    CoshAggregator *aggregator = &machine->aggregators[fa];
    uint32_t most_tasks = machine->design->coordinated_aggregator ? COSH_FA_TASKS : 1;
    if (!aggregator->available && !aggregator->pa.task && aggregator->task_count < most_tasks) {
        uint32_t end = dispatcher->first_available + dispatcher->available_count++;
        dispatcher->available[end < machine->fa_count ? end : end - machine->fa_count] = fa;
        aggregator->available = true;
    }
    if (!dispatcher->room_wanted || dispatcher->tasks_in_aggregators == 0)
        cosh_wake(machine, COSH_PROCESS_DISPATCH, next_cycle(dispatcher));
}

void cosh_dispatcher_return_room(CoshMachine *machine, uint32_t slots)
{
    uint32_t wanted = machine->dispatcher.room_wanted;
    machine->agg_buffer.unreserved += slots;
    if (wanted && machine->agg_buffer.unreserved >= wanted)
        cosh_wake(machine, COSH_PROCESS_DISPATCH, machine->now);
}

void cosh_dispatcher_retire(CoshMachine *machine, CoshTask *task)
{
    cosh_task_free(task);
    machine->structure.tasks--;
    cosh_structure_resume(machine);
}

/* Spill positions: a cut group's sums, by snapshot, and then a task's partials. Only one task spills at a time. */
static void place_sums(CoshAggBuffer *buffer, CoshTask *task)
{
    for (CoshSnapshotMask left = task->merge->results; left; left &= left - 1)
        task->merge->places[cosh_mask_first(left)] = cosh_agg_take(buffer, &task->room, cosh_mask_first(left));
    task->merge->placed = true;
}

/* A task that is too large for the buffer waits until it is alone, and takes what there is. */
static bool reserve_room(CoshMachine *machine, CoshTask *task)
{
    CoshDispatcher *dispatcher = &machine->dispatcher;
    CoshAggBuffer *buffer = &machine->agg_buffer;
    bool needs_sums = task->merge && !task->merge->placed;
    uint32_t wanted =
        (task->buffered ? task->partial_count : 0) + (needs_sums ? cosh_mask_count(task->merge->results) : 0);
    if (dispatcher->room_wanted)
        machine->busy.room_waits += machine->now - dispatcher->waits_since;
    dispatcher->room_wanted = wanted > buffer->unreserved && dispatcher->tasks_in_aggregators > 0 ? wanted : 0;
    dispatcher->waits_since = machine->now;
    if (dispatcher->room_wanted)
        return false;
    task->room = MIN(wanted, buffer->unreserved);
    buffer->unreserved -= task->room;
    if (needs_sums)
        place_sums(buffer, task);
    cosh_observe_occupancy(machine, COSH_UNIT_AGG_BUFFER, cosh_agg_reserved_words(buffer));
    return true;
}

uint64_t cosh_dispatch_step(CoshMachine *machine)
{
    CoshDispatcher *dispatcher = &machine->dispatcher;
    if (!dispatcher->available_count || !reserve_room(machine, dispatcher->input.head))
        return COSH_NEVER;
    CoshTask *task = cosh_queue_pop(&dispatcher->input);
    uint32_t fa = dispatcher->available[dispatcher->first_available];
    dispatcher->first_available =
        dispatcher->first_available + 1 == machine->fa_count ? 0 : dispatcher->first_available + 1;
    dispatcher->available_count--;
    dispatcher->tasks_in_aggregators++;
    task->g_all =
        cosh_list_array_load(&machine->port, machine->now, machine->design->gall_array_bytes, task->partial_count);
    task->deltas =
        cosh_list_array_load(&machine->port, machine->now, machine->design->delta_array_bytes, task->delta_count);

    CoshAggregator *aggregator = &machine->aggregators[fa];
    cosh_queue_push(&aggregator->tasks, task);
    aggregator->task_count++;
    aggregator->available = false;
    aggregator->pa = (CoshPartialAggregator){.task = task};
    cosh_wake_pa(machine, fa);

    machine->events[COSH_EVENT_TD_TASK]++;
    machine->structure.waiting_partials -= task->partial_count;
    cosh_structure_resume(machine);
    dispatcher->free_at = machine->now + 1;
    cosh_observe_activity(machine, COSH_UNIT_TD, 0, "dispatch", machine->now, dispatcher->free_at);
    return next_cycle(dispatcher);
}
