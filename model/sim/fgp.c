/* A feature gather processor: it runs its tasks' programs as their tokens come in, a burst at a time. */
#include "model/sim/machine.h"

#define RELEASED UINT32_MAX /* in a token's place */

/* One step's worth of operations. */
typedef struct {
    CoshMachine *machine;
    uint32_t fa;
    CoshGatherProcessor *fgp;
    CoshTask *task;
    uint32_t ops;
    uint64_t passes; /* of the lanes over a vector */
    uint64_t served; /* the cycle by which the buffer has done its part */
} Burst;

static void read_and_add(Burst *burst, uint32_t place, CoshCheckGather how)
{
    CoshMachine *machine = burst->machine;
    uint64_t read = cosh_agg_read(&machine->agg_buffer, machine->now, place);
    burst->served = MAX(burst->served, read);
    machine->events[COSH_EVENT_FGP_ADD] += machine->hidden_dim;
    machine->events[COSH_EVENT_FGP_MAC] += machine->heads; /* the guard's S */
    burst->passes++;
    if (machine->check)
        cosh_check_gather(machine->check, burst->fa, place, how);
}

static void gather(Burst *burst, uint32_t partial, CoshCheckGather how)
{
    read_and_add(burst, burst->task->tokens[partial].place, how);
    if (!burst->task->subtracts)
        return;
    uint64_t heads = burst->machine->heads;
    for (uint64_t head = 0; head < heads; head++) {
        float weight = burst->task->weights[partial * heads + head];
        cosh_guard_add(&burst->fgp->guards[head], how == COSH_CHECK_SUBTRACT ? -weight : weight);
        burst->fgp->add_only_weights[head] += how == COSH_CHECK_ADD_FOR_GOOD ? weight : 0;
    }
}

/* A slot goes back to the dispatcher, unless the task has fewer than it has partials to come. */
static void release(CoshMachine *machine, CoshTask *task, uint32_t partial)
{
    uint32_t place = task->tokens[partial].place;
    task->tokens[partial].place = RELEASED;
    task->held--;
    if (!cosh_agg_release(&machine->agg_buffer, place))
        return;
    if (task->room < task->partial_count - task->produced)
        task->room++;
    else
        cosh_dispatcher_return_room(machine, 1);
}

static void clear_sums(Burst *burst, bool keep_add_only)
{
    CoshGatherProcessor *fgp = burst->fgp;
    for (uint64_t head = 0; burst->task->subtracts && head < burst->machine->heads; head++) {
        fgp->add_only_weights[head] = keep_add_only ? fgp->add_only_weights[head] : 0;
        fgp->guards[head] = (CoshGuard){0};
        cosh_guard_add(&fgp->guards[head], fgp->add_only_weights[head]);
    }
    fgp->subtracted = false;
    if (burst->machine->check)
        cosh_check_clear(burst->machine->check, burst->fa, keep_add_only);
}

static bool guard_trips(const Burst *burst)
{
    for (uint64_t head = 0; burst->fgp->subtracted && head < burst->machine->heads; head++)
        if (cosh_guard_trips(&burst->fgp->guards[head]))
            return true;
    return false;
}

/* The add-only sum has no error to shed; every other present neighbour is still in the buffer. */
static void sum_afresh(Burst *burst, CoshGatherOp result)
{
    CoshMachine *machine = burst->machine;
    const CoshTask *task = burst->task;
    clear_sums(burst, true);
    for (uint32_t i = result.partial; i < task->produced; i++) {
        const CoshPartial *partial = &task->partials[i];
        if (machine->workload->group_of[partial->relation] != result.group ||
            cosh_mask_first(partial->present) > result.snapshot)
            break;
        if (partial->present >> result.snapshot & 1 && task->tokens[i].place != RELEASED)
            gather(burst, i, COSH_CHECK_ADD);
    }
    machine->resums++;
}

/* ELU(F / k) */
static void divide(Burst *burst, uint16_t group, uint32_t snapshot)
{
    CoshMachine *machine = burst->machine;
    burst->passes += 2;
    burst->fgp->unstored_results++;
    machine->events[COSH_EVENT_FGP_MAC] += machine->hidden_dim;
    machine->events[COSH_EVENT_FGP_SPECIAL] += machine->hidden_dim + machine->heads;
    if (machine->check)
        cosh_check_result(machine->check, burst->fa, burst->task->vertex, group, snapshot);
}

/* A piece adds its sums to those of its group. */
static void accumulate(Burst *burst, uint32_t snapshot)
{
    CoshMachine *machine = burst->machine;
    CoshMerge *merge = burst->task->merge;
    uint32_t place = merge->places[snapshot];
    bool first = !(merge->written >> snapshot & 1);
    uint64_t read = first ? machine->now : cosh_agg_read(&machine->agg_buffer, machine->now, place);
    uint64_t written = cosh_agg_write(&machine->agg_buffer, machine->now, place);
    burst->served = MAX(burst->served, MAX(read, written));
    burst->passes++;
    merge->written |= cosh_mask_only(snapshot);
    machine->events[COSH_EVENT_FGP_ADD] += machine->hidden_dim;
    if (machine->check)
        cosh_check_accumulate(machine->check, burst->fa, place, first);
}

/* The last piece to finish divides the group's sums. */
static void merge_pieces(Burst *burst)
{
    CoshMachine *machine = burst->machine;
    const CoshMerge *merge = burst->task->merge;
    for (CoshSnapshotMask left = merge->results; left; left &= left - 1) {
        uint32_t place = merge->places[cosh_mask_first(left)];
        uint64_t read = cosh_agg_read(&machine->agg_buffer, machine->now, place);
        burst->served = MAX(burst->served, read);
        if (machine->check) {
            cosh_check_clear(machine->check, burst->fa, false);
            cosh_check_gather(machine->check, burst->fa, place, COSH_CHECK_ADD);
        }
        divide(burst, burst->task->ops[0].group, cosh_mask_first(left));
        cosh_dispatcher_return_room(machine, cosh_agg_release(&machine->agg_buffer, place));
    }
}

static void leave(Burst *burst, CoshGatherOp op)
{
    if (op.kind == COSH_OP_LEAVE) {
        gather(burst, op.partial, COSH_CHECK_SUBTRACT);
        burst->fgp->subtracted = true;
        burst->ops++;
    }
    bool last_use = burst->task->partials[op.partial].present >> op.snapshot == 0;
    if (last_use && burst->machine->design->coordinated_aggregator)
        release(burst->machine, burst->task, op.partial);
}

static void execute(Burst *burst, const CoshGatherOp *op)
{
    CoshTask *task = burst->task;
    switch ((CoshOpKind)op->kind) {
    case COSH_OP_CLEAR:
        clear_sums(burst, false);
        break;
    case COSH_OP_JOIN:
        gather(burst, op->partial, COSH_CHECK_ADD);
        burst->ops++;
        break;
    case COSH_OP_JOIN_FOR_GOOD:
        gather(burst, op->partial, COSH_CHECK_ADD_FOR_GOOD);
        release(burst->machine, task, op->partial);
        burst->ops++;
        break;
    case COSH_OP_LEAVE:
    case COSH_OP_DROP:
        leave(burst, *op);
        break;
    case COSH_OP_TAKE_SUMS: /* follows its group's clear */
        if (burst->machine->check)
            cosh_check_sum(burst->machine->check, burst->fa, &task->partials[op[-1].partial],
                           op->partial + 1 - op[-1].partial);
        break;
    case COSH_OP_RESULT:
        if (guard_trips(burst))
            sum_afresh(burst, *op);
        if (task->merge)
            accumulate(burst, op->snapshot);
        else
            divide(burst, op->group, op->snapshot);
        burst->ops++;
        break;
    }
}

/* The cycle from which an operation's token is in; COSH_NEVER if the PA has not sent it yet. */
static uint64_t token_cycle(const Burst *burst, const CoshGatherOp *op)
{
    const CoshTask *task = burst->task;
    uint32_t partial = op->partial;
    if (!burst->machine->design->coordinated_aggregator)
        partial = MAX(partial, task->partial_count - 1);
    return partial < task->produced ? task->tokens[partial].cycle : COSH_NEVER;
}

static bool is_delta(const CoshGatherOp *op)
{
    return op->snapshot > 0 && op->kind >= COSH_OP_JOIN && op->kind <= COSH_OP_DROP;
}

/* Executes what can be now, and gives the cycle from which the next operation can be. */
static uint64_t fill_burst(Burst *burst)
{
    CoshMachine *machine = burst->machine;
    CoshGatherProcessor *fgp = burst->fgp;
    CoshTask *task = burst->task;
    for (; fgp->next_op < task->op_count && burst->ops < COSH_BURST; fgp->next_op++) {
        const CoshGatherOp *op = &task->ops[fgp->next_op];
        uint64_t possible = token_cycle(burst, op);
        if (possible > machine->now)
            return possible;
        if (is_delta(op) && fgp->deltas_done == task->deltas.end)
            return burst->ops > 0 ? machine->now
                                  : cosh_list_array_refill(&task->deltas, &machine->port, machine->now,
                                                           machine->design->delta_array_bytes);
        fgp->deltas_done += is_delta(op);
        execute(burst, op);
    }
    return machine->now;
}

static void finish_task(CoshMachine *machine, uint32_t fa)
{
    CoshAggregator *aggregator = &machine->aggregators[fa];
    CoshTask *task = cosh_queue_pop(&aggregator->tasks);
    for (uint32_t partial = 0; task->held > 0; partial++)
        if (task->tokens[partial].place != RELEASED)
            release(machine, task, partial);
    machine->events[COSH_EVENT_PA_DELTA] += task->delta_count;
    aggregator->fgp.next_op = aggregator->fgp.deltas_done = 0;
    aggregator->fgp.beat = (CoshBeat){0};
    aggregator->task_count--;
    machine->dispatcher.tasks_in_aggregators--;
    cosh_dispatcher_retire(machine, task);
    cosh_dispatcher_offer(machine, fa);
    cosh_observe_occupancy(machine, COSH_UNIT_AGG_BUFFER, cosh_agg_reserved_words(&machine->agg_buffer));
}

/* Gives the cycle at which it ends. */
static uint64_t charge(const Burst *burst, const char *what)
{
    CoshMachine *machine = burst->machine;
    uint64_t lanes = (uint64_t)(machine->design->fgp_simd_units * machine->design->simd_lanes);
    uint64_t cycles = cosh_beat_cycles(&burst->fgp->beat, burst->passes * machine->hidden_dim, lanes);
    uint64_t end = MAX(machine->now + cycles, burst->served);
    machine->busy.fgp_tasks += cycles;
    cosh_observe_activity(machine, COSH_UNIT_FGP, burst->fa, what, machine->now, end);
    return end;
}

uint64_t cosh_fgp_step(CoshMachine *machine, uint32_t fa)
{
    CoshAggregator *aggregator = &machine->aggregators[fa];
    CoshGatherProcessor *fgp = &aggregator->fgp;
    if (fgp->unstored_results > 0) {
        uint64_t taken = cosh_port_store(&machine->port, machine->now, fgp->unstored_results * machine->vector_bytes);
        fgp->unstored_results = 0;
        if (taken > machine->now)
            return taken;
    }
    Burst burst = {.machine = machine, .fa = fa, .fgp = fgp, .task = aggregator->tasks.head};
    if (fgp->next_op == burst.task->op_count) {
        CoshMerge *merge = burst.task->merge;
        if (merge && merge->pieces_left > 0 && --merge->pieces_left == 0) {
            merge_pieces(&burst);
            return charge(&burst, "merge");
        }
        finish_task(machine, fa);
        burst.task = aggregator->tasks.head;
    }
    uint64_t possible = burst.task ? fill_burst(&burst) : COSH_NEVER;
    if (burst.ops > 0)
        return charge(&burst, "gather");
    fgp->starved = possible == COSH_NEVER;
    return possible;
}
