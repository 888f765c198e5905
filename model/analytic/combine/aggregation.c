/* The time of the aggregate phases. In each stratum the units work at once, so the slowest sets the pace, unless a
 * bound on what is in flight does; by Little's law such a bound costs the time that things are held, over its size. */
#include "model/analytic/combine/aggregators.h"
#include "model/analytic/combine/loader.h"

/* What the steps of a stratum take. */
typedef struct {
    CoshMemoryTime memory;
    double filter;
    CoshFetch fetch;
    CoshAggregatorTime aggregator;
} Steps;

/* The square of the time of the loader's stages and its batch slots. */
static inline double loader_squared(CoshPlace at, const Steps *steps)
{
    double stages =
        larger(larger(PART(td.admitted), steps->filter), larger(PART(hdl.merge_cycles), PART(hdl.sort_cycles)));
    double coupling = FIT(queue_coupling) + FIT(slot_coupling) * (1 - SLOT(widths.per_batch_slot));
    return overlap(square(stages), square(cosh_batch_slot_cycles(at, steps->memory, steps->fetch)), coupling);
}

/* The filter takes tasks in order, so each waits for the slowest of the list reads in flight: 1 / per_task of them. */
static inline double list_cycles(CoshPlace at, double per_task)
{
    double opens = PART(td.list_rows) * SLOT(hbm.list_opens);
    double slow_share = per(opens, opens + 2 * PART(td.admitted) * per_task);
    return (COSH_ROW_HIT_NS + FIT(slowest_list_ns) * slow_share) * SLOT(hbm.cycles_per_ns);
}

/* max_tasks. A task is in flight while its whole batch is loaded, and then while an aggregator has it. */
static inline double task_window_cycles(CoshPlace at, const Steps *steps)
{
    double admitted = PART(td.admitted), ns = SLOT(hbm.cycles_per_ns), per_task = SLOT(hdl.per_max_task);
    double list = list_cycles(at, per_task);
    double loading = PART(hdl.batches) * list + steps->filter + PART(hdl.merge_cycles) +
                     FIT(loading_share) * (PART(hdl.sort_cycles) + steps->fetch.cycles);
    double idle = (admitted - PART(td.dispatched)) * list * FIT(idle_share);
    double alone = idle + steps->aggregator.pa + steps->aggregator.fgp + steps->aggregator.tokens;
    double exposed = FIT(list_exposure_ns) * ns * admitted * per_task;
    return under_load(loading * PART(hdl.held_share) + alone * per_task, exposed, steps->memory.cycles);
}

/* Without the hierarchical loader, each PA takes one task at a time from its list to its last partial. */
static inline double on_demand_cycles(CoshPlace at, const Steps *steps)
{
    double tasks = PART(td.dispatched), per_aggregator = SLOT(widths.per_aggregator);
    double share = (1 - SLOT(hdl.hierarchical)) * per_aggregator;
    double lists = tasks * FIT(demand_latency) * list_cycles(at, per_aggregator * per(tasks, PART(td.admitted)));
    double exposed = steps->fetch.exposed + FIT(list_exposure_ns) * SLOT(hbm.cycles_per_ns) * tasks;
    return under_load((lists + steps->filter + steps->fetch.cycles + steps->aggregator.pa) * share, exposed * share,
                      steps->memory.others);
}

/* The feature buffer's lines, which are pinned from the fetch until the PAs are done with the batch and all before. */
static inline double pin_cycles(CoshPlace at, const Steps *steps)
{
    double fills = PART(hdl.entries) * SLOT(cache.per_line), batch_share = fills * PART(hdl.per_batch);
    return under_load(steps->fetch.cycles * batch_share + FIT(pin_time) * steps->aggregator.long_pa * fills,
                      steps->fetch.exposed * batch_share, steps->memory.others);
}

/* The times are combined as by overlap_queued, but stay squared until the end. */
static inline void add_stratum(CoshPlace at, CoshRunSums *run)
{
    CoshTraffic traffic = cosh_traffic(at);
    CoshMemoryTime memory = cosh_memory_time(at, traffic);
    Steps steps = {memory, cosh_filter_cycles(at, memory), cosh_fetch(at, memory), cosh_aggregator_time(at)};
    double room = PART(room.fills) * steps.aggregator.long_task;
    double buffers = larger(room, pin_cycles(at, &steps));
    double tasks = larger(task_window_cycles(at, &steps), on_demand_cycles(at, &steps));

    double front = overlap(loader_squared(at, &steps), square(memory.cycles), FIT(queue_coupling));
    /* A buffer holds many tasks, and so binds more sharply than max_tasks, which holds as few as four batches. */
    double back = overlap(cosh_aggregators_squared(at, steps.aggregator), square(buffers), FIT(window_coupling) / 4);
    double units = overlap(front, back, FIT(queue_coupling));
    run->aggregate_cycles[at.design] += sqrt(overlap(units, square(tasks), FIT(window_coupling)));
    run->room_waits[at.design] += room;
    run->reads[at.design] += traffic.list_reads + traffic.vector_reads;
    run->writes[at.design] += traffic.stream_writes + traffic.write_backs;
    run->activates[at.design] += traffic.list_opens + traffic.vector_opens + traffic.write_opens;
}

/* A phase starts with two reads in a row, of the work list and of a list, and lasts at least its longest task. */
static inline void add_ends(CoshPlace at, CoshRunSums *run)
{
    double phases = at.model->profile->aggregate_phases, steady = run->aggregate_cycles[at.design];
    double longest = FIT(longest_task) * phases * larger(SLOT(pa.longest_cycles), SLOT(fgp.longest_cycles));
    double start = phases * 2 * COSH_ROW_MISS_NS * SLOT(hbm.cycles_per_ns);
    double serial = smaller(longest, SLOT(pa.busy_cycles) + SLOT(fgp.busy_cycles));
    run->aggregate_cycles[at.design] = FIT(aggregate_scale) * (start + overlap(steady, serial, FIT(tail_coupling)));
}

COSH_VECTORISED void cosh_time_aggregation(const CoshModel *model, const CoshColumns *slots, size_t count,
                                           CoshRunSums *run)
{
    for (size_t i = 0; i < count; i++)
        run->aggregate_cycles[i] = run->room_waits[i] = run->reads[i] = run->writes[i] = run->activates[i] = 0;
    for (int stratum = 0; stratum < COSH_STRATA; stratum++) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            add_stratum((CoshPlace){model, slots, i, stratum}, run);
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        add_ends((CoshPlace){model, slots, i, 0}, run);
}
