/* The loader's feature pipeline: tasks are merged into batches in the common-vertex array, sorted, and fetched. */
#include "model/sim/machine.h"

/* Trace tracks of the loader. */
enum { TRACK_MERGE, TRACK_SORT, TRACK_FIRST_SLOT };

bool cosh_features_init(CoshMachine *machine, GError **error)
{
    const CoshDesign *design = machine->design;
    CoshFeaturePipeline *features = &machine->features;
    bool merges = design->hierarchical_loader;
    features->entry_limit = cosh_batch_limit(design, &machine->workload->network);
    features->task_limit = merges ? cosh_share_of((uint64_t)design->max_tasks) : 1;
    features->partial_limit = cosh_share_of((uint64_t)design->max_tasks * COSH_WAITING_ENTRIES_PER_TASK);
    features->slot_count = (uint32_t)(merges ? design->prefetch_depth : design->fa_count);
    features->slot_free_at = g_new0(uint64_t, features->slot_count);
    features->last_wanted = cosh_try_array(machine->workload->vector_count, sizeof *features->last_wanted, error);
    return features->last_wanted != NULL;
}

void cosh_features_clear(CoshFeaturePipeline *features)
{
    while (features->oldest) {
        CoshBatch *batch = features->oldest;
        features->oldest = batch->next;
        cosh_queue_clear(&batch->tasks);
        g_free(batch);
    }
    cosh_queue_clear(&features->input);
    g_free(features->slot_free_at);
    g_free(features->last_wanted);
}

void cosh_features_expect(const CoshMachine *machine, const CoshTask *task)
{
    for (uint32_t i = 0, count = cosh_task_references(task); i < count; i++) {
        __builtin_prefetch(&machine->features.last_wanted[task->references[i].vector]);
        __builtin_prefetch(&machine->feature_buffer.line_of[task->references[i].vector]);
    }
}

static CoshBatch *open_batch(const CoshFeaturePipeline *features)
{
    return features->newest && features->newest->sorted == COSH_NEVER ? features->newest : NULL;
}

static CoshBatch *start_batch(CoshFeaturePipeline *features)
{
    CoshBatch *batch = g_new(CoshBatch, 1);
    *batch = (CoshBatch){.slot = features->next_slot, .first_serial = features->serial + 1, .sorted = COSH_NEVER};
    features->slot_free_at[batch->slot] = COSH_NEVER;
    features->next_slot = batch->slot + 1 == features->slot_count ? 0 : batch->slot + 1;
    *(features->newest ? &features->newest->next : &features->oldest) = batch;
    features->newest = batch;
    if (!features->unfetched)
        features->unfetched = batch;
    return batch;
}

/* Serials may wrap around, so they are compared by their distance. */
static bool in_array(const CoshFeaturePipeline *features, const CoshBatch *batch, uint32_t vector)
{
    return features->last_wanted[vector] - batch->first_serial <= features->serial - batch->first_serial;
}

static bool fits(const CoshFeaturePipeline *features, const CoshBatch *batch, const CoshTask *task)
{
    uint32_t count = cosh_task_references(task);
    uint64_t entries = batch->entries;
    if (entries + count <= features->entry_limit)
        return true;
    for (uint32_t i = 0; i < count && entries <= features->entry_limit; i++)
        entries += !in_array(features, batch, task->references[i].vector);
    return entries <= features->entry_limit;
}

/* Gives the cycles that it takes. */
static uint64_t merge(CoshMachine *machine, CoshBatch *batch, CoshTask *task)
{
    CoshFeaturePipeline *features = &machine->features;
    bool merges = machine->design->hierarchical_loader;
    uint32_t count = cosh_task_references(task), entries = 0;
    features->serial++;
    for (CoshReference *reference = task->references; reference < task->references + count; reference++) {
        bool found = merges && in_array(features, batch, reference->vector);
        reference->line = found ? COSH_LINE_MULTICAST : COSH_LINE_PRIVATE;
        entries += !found;
        features->last_wanted[reference->vector] = features->serial;
    }
    task->batch = batch;
    cosh_queue_push(&batch->tasks, task);
    batch->entries += entries;
    batch->partials += task->partial_count;
    batch->unproduced_tasks = ++batch->task_count;
    machine->events[COSH_EVENT_HDL_MERGE] += merges ? count : 0;
    return merges ? cosh_ceil_div(count, COSH_LOADER_IDS_PER_CYCLE) : 0;
}

/* A bitonic network, folded onto the sorter's cells. Gives the cycle at which it ends. */
static uint64_t sort(CoshMachine *machine, const CoshBatch *batch, uint64_t from)
{
    CoshFeaturePipeline *features = &machine->features;
    uint32_t serial = batch->first_serial;
    for (CoshTask *task = batch->tasks.head; task->next; task = task->next, serial++) {
        for (uint32_t i = 0, count = cosh_task_references(task); i < count; i++) {
            CoshReference *reference = &task->references[i];
            bool shared = reference->line == COSH_LINE_PRIVATE && features->last_wanted[reference->vector] != serial;
            reference->line = shared ? COSH_LINE_SHARED : reference->line;
        }
    }
    uint64_t levels = g_bit_storage(batch->entries - 1), stages = levels * (levels + 1) / 2;
    uint64_t pairs = cosh_ceil_div(batch->entries, 2), cycles = stages * cosh_ceil_div(pairs, COSH_SORTER_EXCHANGES);
    uint64_t start = MAX(from, features->sorter_free_at);
    features->sorter_free_at = start + cycles;
    machine->busy.sort += cycles;
    machine->events[COSH_EVENT_HDL_SORT] += stages * pairs;
    cosh_observe_activity(machine, COSH_UNIT_HDL, TRACK_SORT, "sort", start, features->sorter_free_at);
    return features->sorter_free_at;
}

static void close_batch(CoshMachine *machine, CoshBatch *batch, uint64_t merged)
{
    batch->sorted = batch->task_count > 1 ? sort(machine, batch, merged) : merged;
    if (batch == machine->features.unfetched)
        cosh_wake(machine, COSH_PROCESS_FETCH, MAX(batch->sorted, machine->features.fetcher_free_at));
}

uint64_t cosh_merge_step(CoshMachine *machine)
{
    CoshFeaturePipeline *features = &machine->features;
    CoshTask *task = features->input.head;
    CoshBatch *batch = open_batch(features);
    if (task->partial_count == 0) { /* a RACE visit that found no change */
        if (batch && task->last)
            close_batch(machine, batch, machine->now);
        cosh_dispatcher_retire(machine, cosh_queue_pop(&features->input));
        return cosh_queue_next_cycle(&features->input, machine->now);
    }
    if (batch && !fits(features, batch, task)) {
        close_batch(machine, batch, machine->now);
        batch = NULL;
    }
    if (!batch && features->slot_free_at[features->next_slot] > machine->now)
        return features->slot_free_at[features->next_slot];
    if (!batch)
        batch = start_batch(features);

    uint64_t cycles = merge(machine, batch, cosh_queue_pop(&features->input));
    features->merger_free_at = machine->now + cycles;
    machine->busy.merge += cycles;
    cosh_observe_activity(machine, COSH_UNIT_HDL, TRACK_MERGE, "merge", machine->now, features->merger_free_at);
    if (task->last || batch->entries >= features->entry_limit || batch->task_count >= features->task_limit ||
        batch->partials >= features->partial_limit)
        close_batch(machine, batch, features->merger_free_at);
    return cosh_queue_next_cycle(&features->input, features->merger_free_at);
}

/* Fetches the batch's entries of one kind, and delays each task until those that it is the first to want are in.
 * Tasks are dispatched in order, which delays the others too. */
static void fetch_entries(CoshMachine *machine, const CoshBatch *batch, uint32_t kind)
{
    for (CoshTask *task = batch->tasks.head; task; task = task->next) {
        for (uint32_t i = 0, count = cosh_task_references(task); i < count; i++) {
            CoshReference *reference = &task->references[i];
            if (reference->line != kind)
                continue;
            uint64_t arrives =
                cosh_feature_buffer_fetch(&machine->feature_buffer, machine->now, reference->vector, &reference->line);
            task->ready = MAX(task->ready, arrives);
        }
    }
}

static uint64_t next_fetch_cycle(const CoshMachine *machine)
{
    const CoshFeaturePipeline *features = &machine->features;
    const CoshBatch *batch = features->unfetched;
    if (!batch || features->pinned_lines + batch->entries > machine->feature_buffer.capacity)
        return COSH_NEVER;
    return MAX(batch->sorted, features->fetcher_free_at);
}

uint64_t cosh_fetch_step(CoshMachine *machine)
{
    if (next_fetch_cycle(machine) > machine->now)
        return next_fetch_cycle(machine);
    CoshFeaturePipeline *features = &machine->features;
    CoshBatch *batch = features->unfetched;
    uint64_t cycles = cosh_ceil_div(batch->entries, COSH_LOADER_IDS_PER_CYCLE);
    uint64_t misses = machine->feature_buffer.misses;
    features->unfetched = batch->next;
    features->pinned_lines += batch->entries;
    features->fetcher_free_at = machine->now + cycles;
    if (batch->task_count > 1)
        fetch_entries(machine, batch, COSH_LINE_SHARED);
    fetch_entries(machine, batch, COSH_LINE_PRIVATE);
    machine->busy.look_up += cycles;
    machine->busy.missing_batches += machine->feature_buffer.misses > misses;

    uint64_t arrives = features->fetcher_free_at;
    while (batch->tasks.head) {
        CoshTask *task = cosh_queue_pop(&batch->tasks);
        arrives = MAX(arrives, task->ready);
        cosh_hand_on(machine, task, arrives, &machine->dispatcher.input, COSH_PROCESS_DISPATCH,
                     machine->dispatcher.free_at);
    }
    features->slot_free_at[batch->slot] = arrives;
    if (features->input.head && batch->slot == features->next_slot && !open_batch(features))
        cosh_wake(machine, COSH_PROCESS_MERGE,
                  MAX(arrives, cosh_queue_next_cycle(&features->input, features->merger_free_at)));
    cosh_observe_activity(machine, COSH_UNIT_HDL, TRACK_FIRST_SLOT + batch->slot, "fetch", machine->now, arrives);
    cosh_observe_occupancy(machine, COSH_UNIT_FEATURE_BUFFER, machine->feature_buffer.used * machine->vector_words);
    return next_fetch_cycle(machine);
}

/* Batches give their lines back in order, so the least recently used line is never one that a PA has yet to read. */
void cosh_features_unpin(CoshMachine *machine, const CoshTask *task)
{
    CoshFeaturePipeline *features = &machine->features;
    if (--task->batch->unproduced_tasks > 0)
        return;
    while (features->oldest && features->oldest->unproduced_tasks == 0) {
        CoshBatch *batch = features->oldest;
        features->pinned_lines -= batch->entries;
        features->oldest = batch->next;
        if (batch == features->newest)
            features->newest = NULL;
        g_free(batch);
    }
    cosh_wake(machine, COSH_PROCESS_FETCH, next_fetch_cycle(machine));
}
