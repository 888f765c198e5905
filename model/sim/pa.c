/* A partial aggregator: it turns its task's G_all into partials, a burst at a time, and sends a token for each. */
#include "model/flag/score.h"
#include "model/sim/machine.h"

static void finish_task(CoshMachine *machine, uint32_t fa)
{
    cosh_features_unpin(machine, g_steal_pointer(&machine->aggregators[fa].pa.task));
    machine->structure.unproduced_tasks--;
    cosh_structure_resume(machine);
    cosh_dispatcher_offer(machine, fa);
}

static uint64_t read_operands(CoshMachine *machine, const CoshReference *reference, const CoshReference *end)
{
    uint64_t done = machine->now;
    for (; reference < end; reference++) {
        if (reference->line == COSH_LINE_MULTICAST)
            continue;
        uint64_t read = cosh_banks_read(&machine->feature_buffer.banks, machine->now, reference->line);
        done = MAX(done, read);
    }
    return done;
}

/* Without feature vectors the guard still needs weights of the right spread, so that re-sums cost their cycles. */
static void seed_weights(const CoshMachine *machine, uint32_t dst, const CoshPartial *partial, float *weights)
{
    float spread = (float)machine->workload->network.attention_spread;
    for (uint32_t head = 0; head < machine->heads; head++) {
        float dst_score = cosh_seeded_dst_score(dst, partial->dst_vector, partial->relation, head);
        weights[head] =
            cosh_seeded_weight(spread, dst_score, partial->src, partial->src_vector, partial->relation, head);
    }
}

static uint64_t write_partials(CoshMachine *machine, CoshTask *task, uint32_t end)
{
    uint64_t done = machine->now;
    for (uint32_t i = task->produced; i < end; i++) {
        uint32_t place = cosh_agg_take(&machine->agg_buffer, &task->room, COSH_MAX_WINDOW + i);
        uint64_t written = cosh_agg_write(&machine->agg_buffer, machine->now, place);
        done = MAX(done, written);
        task->tokens[i].place = place;
        float *weights = &task->weights[i * machine->heads];
        if (machine->check)
            cosh_check_partial(machine->check, &task->partials[i], place, weights);
        else if (task->subtracts)
            seed_weights(machine, task->vertex, &task->partials[i], weights);
    }
    task->held += end - task->produced;
    return done;
}

static void send_tokens(CoshMachine *machine, uint32_t fa, uint32_t end, uint64_t issued)
{
    CoshAggregator *aggregator = &machine->aggregators[fa];
    CoshTask *task = aggregator->pa.task;
    uint64_t arrives = issued + machine->feature_buffer.banks.latency_cycles + COSH_PA_DEPTH_CYCLES +
                       (task->buffered ? 2 * machine->agg_buffer.banks.latency_cycles : 0);
    for (; task->produced < end; task->produced++)
        task->tokens[task->produced].cycle = arrives;
    if (aggregator->fgp.starved) {
        aggregator->fgp.starved = false;
        cosh_wake_fgp(machine, fa, arrives);
    }
}

uint64_t cosh_pa_step(CoshMachine *machine, uint32_t fa)
{
    CoshPartialAggregator *pa = &machine->aggregators[fa].pa;
    CoshTask *task = pa->task;
    if (task->produced == task->partial_count) {
        finish_task(machine, fa);
        return COSH_NEVER;
    }
    if (task->produced == task->g_all.end)
        return cosh_list_array_refill(&task->g_all, &machine->port, machine->now, machine->design->gall_array_bytes);

    /* The first burst also reads the target and fills the partial register. */
    uint32_t first = task->produced, end = MIN(first + COSH_BURST, task->g_all.end);
    uint64_t macs = (2 * (uint64_t)(end - first) + (first ? 0 : task->register_fills)) * machine->hidden_dim;
    uint64_t exponentials = (end - first) * machine->heads;
    uint64_t mac_cycles = cosh_beat_cycles(&pa->macs, macs, (uint64_t)machine->design->pa_macs);
    uint64_t exponential_cycles =
        cosh_beat_cycles(&pa->exponentials, exponentials, cosh_pa_exponential_units(machine->design));
    uint64_t cycles = MAX(mac_cycles, exponential_cycles);
    const CoshReference *sources = task->references + task->target_vectors;
    uint64_t read = read_operands(machine, first ? sources + first : task->references, sources + end);
    uint64_t written = task->buffered ? write_partials(machine, task, end) : machine->now;
    uint64_t issued = MAX(machine->now + cycles, MAX(read, written));
    send_tokens(machine, fa, end, issued);

    machine->busy.pa += cycles;
    machine->events[COSH_EVENT_PA_MAC] += macs;
    machine->events[COSH_EVENT_PA_EXPONENTIAL] += exponentials;
    machine->events[COSH_EVENT_PA_PARTIAL] += end - first;
    cosh_observe_activity(machine, COSH_UNIT_PA, fa, "partials", machine->now, issued);
    return issued;
}
