/* The loader's structure pipeline: it runs ahead of everything else, as far as the queues behind it have room. */
#include "model/sim/fault.h"
#include "model/sim/machine.h"

#define RECORDS_PER_BLOCK (COSH_WORK_LIST_BLOCK_BYTES / COSH_VISIT_BYTES)

static uint64_t read_block(CoshMachine *machine, uint64_t block)
{
    const CoshStructurePipeline *structure = &machine->structure;
    uint64_t offset = MIN(block * COSH_WORK_LIST_BLOCK_BYTES, structure->work_list_bytes);
    return cosh_port_read(&machine->port, machine->now, COSH_REGION_WORK_LIST, structure->work_list_offset + offset,
                          MIN(COSH_WORK_LIST_BLOCK_BYTES, structure->work_list_bytes - offset));
}

static CoshTask *plan_task(CoshMachine *machine)
{
    CoshTask *task = cosh_task_splitter_next(&machine->splitter, &machine->error);
    if (task && machine->options.fault && cosh_fault_inject(task, machine->options.fault))
        machine->options.fault = COSH_FAULT_NONE;
    return task;
}

void cosh_structure_begin(CoshMachine *machine)
{
    CoshStructurePipeline *structure = &machine->structure;
    const CoshVersions *versions = machine->versions;
    if (versions->layer == 0 && versions->window_index > 0) {
        const CoshTraversal *before = versions->traversal - 1;
        structure->window_word += before->edges_total + before->lists;
        structure->work_list_offset += before->lists * COSH_VISIT_BYTES;
    }
    structure->work_list_bytes = cosh_walk_begin(&machine->splitter.walk) * COSH_VISIT_BYTES;
    structure->records = 0;
    structure->last_access = UINT64_MAX;
    structure->block_arrives[0] = read_block(machine, 0);
    structure->next = plan_task(machine);
    structure->free_at = structure->block_arrives[0];
    cosh_structure_resume(machine);
}

const char *cosh_structure_waits_for(const CoshMachine *machine)
{
    const CoshStructurePipeline *structure = &machine->structure;
    const CoshDesign *design = machine->design;
    if (structure->tasks >= (uint64_t)design->max_tasks)
        return "a task to retire";
    if (structure->waiting_partials >= (uint64_t)design->max_tasks * COSH_WAITING_ENTRIES_PER_TASK)
        return "the dispatcher to hand out a task";
    if (structure->queued_words >= (uint64_t)design->cvf_comparators * COSH_LIST_WORDS_PER_COMPARATOR)
        return "the filter to take a task";
    if (!design->hierarchical_loader && structure->unproduced_tasks >= machine->fa_count)
        return "a PA to finish";
    return NULL;
}

void cosh_structure_resume(CoshMachine *machine)
{
    if (machine->structure.next && !cosh_structure_waits_for(machine))
        cosh_wake(machine, COSH_PROCESS_STRUCTURE, machine->structure.free_at);
}

/* Starting on a block asks for the next. */
static void take_record(CoshMachine *machine)
{
    CoshStructurePipeline *structure = &machine->structure;
    uint64_t block = structure->records / RECORDS_PER_BLOCK;
    if (structure->records++ % RECORDS_PER_BLOCK == 0)
        structure->block_arrives[(block + 1) % 2] = read_block(machine, block + 1);
}

/* A first access that is the previous task's last is coalesced with it. */
static uint64_t read_lists(CoshMachine *machine, const CoshTask *task)
{
    CoshStructurePipeline *structure = &machine->structure;
    uint64_t start = (structure->window_word + task->first_word) * COSH_ID_BYTES;
    uint64_t first = start / COSH_ACCESS_BYTES;
    uint64_t end = cosh_ceil_div(start + task->word_count * COSH_ID_BYTES, COSH_ACCESS_BYTES);
    uint64_t earlier = 0;
    if (first == structure->last_access && machine->design->hierarchical_loader) {
        earlier = structure->last_access_arrives;
        first++;
    }
    uint64_t arrives = cosh_port_read(&machine->port, machine->now, COSH_REGION_LISTS, first * COSH_ACCESS_BYTES,
                                      (end - first) * COSH_ACCESS_BYTES);
    structure->last_access = end - 1;
    structure->last_access_arrives = MAX(arrives, earlier);
    return structure->last_access_arrives;
}

uint64_t cosh_structure_step(CoshMachine *machine)
{
    CoshStructurePipeline *structure = &machine->structure;
    CoshTask *task = structure->next;
    if (task->opens_record)
        take_record(machine);
    structure->tasks++;
    structure->unproduced_tasks += task->partial_count > 0;
    structure->waiting_partials += task->partial_count;
    structure->queued_words += task->word_count;
    machine->busy.admitted_tasks++;
    machine->events[COSH_EVENT_HDL_ID] += task->word_count;
    cosh_features_expect(machine, task);
    cosh_hand_on(machine, task, read_lists(machine, task), &machine->filter.input, COSH_PROCESS_FILTER,
                 machine->filter.free_at);

    structure->next = plan_task(machine);
    task->last = !structure->next;
    structure->free_at = machine->now + 1;
    if (structure->next && structure->next->opens_record)
        structure->free_at =
            MAX(structure->free_at, structure->block_arrives[structure->records / RECORDS_PER_BLOCK % 2]);
    return structure->next && !cosh_structure_waits_for(machine) ? structure->free_at : COSH_NEVER;
}
