/* The state of one simulated accelerator, and how its units call on each other. docs/simulator.md has the diagram.
 *
 * A unit's step function acts at machine->now and gives the cycle of its next step: COSH_NEVER if it waits for another
 * unit, which then wakes it. */
#pragma once

#include "model/flag/guard.h"
#include "model/sim/agenda.h"
#include "model/sim/agg_buffer.h"
#include "model/sim/check.h"
#include "model/sim/feature_buffer.h"
#include "model/sim/td_split.h"

/* hdl_structure.c: admits tasks and fetches their neighbour lists. */
typedef struct {
    CoshTask *next;
    uint64_t free_at;
    uint64_t tasks, unproduced_tasks, waiting_partials, queued_words; /* in flight, each against its limit */
    uint64_t work_list_bytes, records;                                /* the phase's list; records taken of it */
    uint64_t block_arrives[2];                                        /* the current block and the next */
    uint64_t last_access, last_access_arrives;
    uint64_t window_word, work_list_offset; /* where the window's lists and its work list start */
} CoshStructurePipeline;

/* cvf.c */
typedef struct {
    CoshTaskQueue input;
    uint64_t free_at;
    uint64_t passes_done; /* of the first task */
    bool flushing;
} CoshFilter;

/* hdl_features.c: the common-vertex array and the loading of features. */
typedef struct CoshBatch {
    struct CoshBatch *next;
    CoshTaskQueue tasks; /* until it is fetched */
    uint32_t slot, first_serial;
    uint64_t task_count, unproduced_tasks, entries, partials;
    uint64_t sorted; /* the cycle from which it can be fetched; COSH_NEVER while it is open */
} CoshBatch;

typedef struct {
    CoshTaskQueue input;
    uint64_t merger_free_at, sorter_free_at, fetcher_free_at;
    uint64_t entry_limit, task_limit, partial_limit; /* of a batch */
    uint64_t *slot_free_at;
    uint32_t slot_count, next_slot;
    uint32_t serial;                        /* of the task being merged */
    uint32_t *last_wanted;                  /* by vector: the serial of the latest task that referred to it */
    CoshBatch *oldest, *unfetched, *newest; /* one list, from the oldest that pins lines */
    uint64_t pinned_lines;
} CoshFeaturePipeline;

/* td.c */
typedef struct {
    CoshTaskQueue input;
    uint64_t free_at;
    uint32_t *available; /* a ring of aggregators, longest available first */
    uint32_t first_available, available_count;
    uint32_t tasks_in_aggregators;
    uint32_t room_wanted; /* by the first task, while it waits for room; otherwise 0 */
    uint64_t waits_since;
} CoshDispatcher;

/* Work that is spread over a unit's width and rounded up to cycles once a task, so that narrow vectors share a beat. */
typedef struct {
    uint64_t spare; /* operations left in the last cycle that was charged */
} CoshBeat;

/* pa.c */
typedef struct {
    CoshTask *task; /* NULL when idle */
    CoshBeat macs, exponentials;
} CoshPartialAggregator;

/* fgp.c */
typedef struct {
    uint32_t next_op, deltas_done;
    uint32_t unstored_results;
    bool starved;    /* asleep until the PA sends a token */
    bool subtracted; /* since the sums were last made afresh */
    CoshBeat beat;
    CoshGuard *guards;       /* by head */
    float *add_only_weights; /* by head */
} CoshGatherProcessor;

typedef struct {
    CoshTaskQueue tasks; /* the FGP works on the first, and the PA on the last */
    uint32_t task_count;
    bool available;
    CoshPartialAggregator pa;
    CoshGatherProcessor fgp;
} CoshAggregator;

/* Cycles of work, without stalls, summed over a unit's copies. */
typedef struct {
    uint64_t merge, sort, look_up, cvf, fp, pa, fgp_tasks, fgp_dense;
    uint64_t admitted_tasks, missing_batches, room_waits;
} CoshBusy;

typedef struct {
    const CoshWorkload *workload;
    const CoshDesign *design;
    CoshSimOptions options;
    uint64_t hidden_dim, heads;
    uint64_t vector_words, vector_bytes; /* of hidden_dim values, in a buffer and in HBM */
    GError *error;                       /* a lack of memory for tasks; those in flight finish first */

    uint64_t now;
    CoshAgenda agenda;
    CoshVersions *versions;
    CoshNeighbourhood *neighbourhood;
    CoshCheck *check; /* NULL unless the run is checked */

    CoshMemoryPort port;
    CoshFeatureBuffer feature_buffer;
    CoshAggBuffer agg_buffer;
    uint64_t weight_latency_cycles;
    bool *weights_fetched; /* by layer, then by vertex type or dense pass */
    uint64_t input_offset; /* of the first layer's next input */

    CoshTaskSplitter splitter;
    CoshStructurePipeline structure;
    CoshFilter filter;
    CoshFeaturePipeline features;
    CoshDispatcher dispatcher;
    uint32_t fa_count;
    CoshAggregator *aggregators;

    uint64_t events[COSH_EVENT_COUNT]; /* but for those that the banks and the HBM count */
    uint64_t stage_cycles[COSH_STAGE_COUNT];
    uint64_t resums;
    CoshBusy busy;
} CoshMachine;

/* Everything that it is given must outlive it. The design is feasible. */
CoshMachine *cosh_machine_new(const CoshWorkload *workload, const CoshTechnology *technology, const CoshDesign *design,
                              const CoshSimOptions *options, GError **error);
void cosh_machine_free(CoshMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshMachine, cosh_machine_free)

/* The phases of the layer at which machine->versions stands. Each runs from machine->now, and leaves it at its end. */
void cosh_run_projection(CoshMachine *machine);
bool cosh_run_aggregation(CoshMachine *machine, GError **error);
void cosh_run_dense_passes(CoshMachine *machine);

/* Fills all of a finished run's result that model/tech does not. */
void cosh_machine_summarise(CoshMachine *machine, CoshResult *result);

/* The processes of the agenda, last stage first: the FGPs, the PAs, and then these. */
typedef enum {
    COSH_PROCESS_DISPATCH,
    COSH_PROCESS_FETCH,
    COSH_PROCESS_MERGE,
    COSH_PROCESS_FILTER,
    COSH_PROCESS_STRUCTURE,
    COSH_FRONT_PROCESSES
} CoshFrontProcess;

static inline void cosh_wake(CoshMachine *machine, CoshFrontProcess process, uint64_t cycle)
{
    cosh_agenda_wake(&machine->agenda, 2 * machine->fa_count + process, MAX(cycle, machine->now));
}

static inline void cosh_wake_pa(CoshMachine *machine, uint32_t fa)
{
    cosh_agenda_wake(&machine->agenda, machine->fa_count + fa, machine->now);
}

static inline void cosh_wake_fgp(CoshMachine *machine, uint32_t fa, uint64_t cycle)
{
    cosh_agenda_wake(&machine->agenda, fa, cycle);
}

/* When a unit that is free from `free_at` can take the first task of its queue. */
static inline uint64_t cosh_queue_next_cycle(const CoshTaskQueue *queue, uint64_t free_at)
{
    return queue->head ? MAX(queue->head->ready, free_at) : COSH_NEVER;
}

/* Queues a task, from cycle `ready`, for a process that is free from `free_at`. */
static inline void cosh_hand_on(CoshMachine *machine, CoshTask *task, uint64_t ready, CoshTaskQueue *queue,
                                CoshFrontProcess process, uint64_t free_at)
{
    task->ready = ready;
    cosh_queue_push(queue, task);
    if (queue->head == task)
        cosh_wake(machine, process, MAX(ready, free_at));
}

static inline uint64_t cosh_beat_cycles(CoshBeat *beat, uint64_t operations, uint64_t width)
{
    uint64_t cycles = (operations + width - 1 - beat->spare) / width;
    beat->spare += cycles * width - operations;
    return cycles;
}

static inline void cosh_observe_activity(const CoshMachine *machine, CoshUnit unit, uint32_t instance, const char *what,
                                         uint64_t start, uint64_t end)
{
    const CoshSimObserver *observer = &machine->options.observer;
    if (observer->activity && end > start)
        observer->activity(observer->context, unit, instance, what, start, end);
}

static inline void cosh_observe_occupancy(const CoshMachine *machine, CoshUnit buffer, uint64_t words)
{
    const CoshSimObserver *observer = &machine->options.observer;
    if (observer->occupancy)
        observer->occupancy(observer->context, buffer, machine->now, words * COSH_WORD_BYTES);
}

void cosh_structure_begin(CoshMachine *machine);
uint64_t cosh_structure_step(CoshMachine *machine);
/* What keeps it from admitting its next task, or NULL. */
const char *cosh_structure_waits_for(const CoshMachine *machine);
/* To be called after lowering one of its counts. */
void cosh_structure_resume(CoshMachine *machine);

uint64_t cosh_filter_step(CoshMachine *machine);

bool cosh_features_init(CoshMachine *machine, GError **error);
void cosh_features_clear(CoshFeaturePipeline *features);
/* Starts the host's caches on what the task will need there; nothing that is simulated changes. */
void cosh_features_expect(const CoshMachine *machine, const CoshTask *task);
uint64_t cosh_merge_step(CoshMachine *machine);
uint64_t cosh_fetch_step(CoshMachine *machine);
/* A PA has read the last of the task's vectors. */
void cosh_features_unpin(CoshMachine *machine, const CoshTask *task);

uint64_t cosh_dispatch_step(CoshMachine *machine);
/* To be called when an aggregator's PA or FGP has finished a task. */
void cosh_dispatcher_offer(CoshMachine *machine, uint32_t fa);
void cosh_dispatcher_return_room(CoshMachine *machine, uint32_t slots);
/* Frees a task that has nothing left to do, and its place among those in flight. */
void cosh_dispatcher_retire(CoshMachine *machine, CoshTask *task);

uint64_t cosh_pa_step(CoshMachine *machine, uint32_t fa);
uint64_t cosh_fgp_step(CoshMachine *machine, uint32_t fa);
