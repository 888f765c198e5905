/* The time of the aggregate phases. In each stratum the units work at once, so the slowest sets the pace, unless a
 * bound on what is in flight does; by Little's law such a bound costs the time that things are held, over its size. */
#include "model/analytic/combine/aggregators.h"
#include "model/analytic/combine/loader.h"

/* The loader's stages, and its batch slots. Squared, as overlap_queued would do it, like the next. */
static inline double loader_squared(CoshPlace at, double filter, double fetch)
{
    double merge = PART(hdl.merge_cycles), sort = PART(hdl.sort_cycles), per_slot = SLOT(widths.per_batch_slot);
    double slowest_stage = larger(larger(PART(td.admitted), filter), larger(merge, sort));
    return overlap(square(slowest_stage), square((merge + sort + fetch) * per_slot),
                   FIT(slot_coupling) * (1 - per_slot) + FIT(queue_coupling));
}

/* max_tasks. A task is in flight while its whole batch is loaded, and then while an aggregator has it. */
static inline double task_window_cycles(CoshPlace at, CoshMemoryTime memory, CoshAggregatorTime aggregator,
                                        double filter, double fetch)
{
    double list_latency = FIT(list_latency) * memory.list_latency, admitted = PART(td.admitted);
    double loading = PART(hdl.batches) * list_latency + PART(hdl.merge_cycles) +
                     FIT(loading_share) * (filter + PART(hdl.sort_cycles) + fetch);
    double alone = (admitted - PART(td.dispatched)) * list_latency + aggregator.pa + aggregator.fgp + aggregator.tokens;
    double exposed = FIT(list_exposure_ns) * SLOT(hbm.cycles_per_ns) * admitted * SLOT(hdl.per_max_task);
    return under_load(loading * PART(hdl.held_share) + alone * SLOT(hdl.per_max_task), exposed, memory.cycles);
}

/* Without the hierarchical loader, each PA takes one task at a time from its list to its last partial. */
static inline double on_demand_cycles(CoshPlace at, CoshMemoryTime memory, double pa, double filter, double fetch)
{
    double lists = PART(td.admitted) * FIT(demand_share) * FIT(list_latency) * memory.list_latency;
    return (1 - SLOT(hdl.hierarchical)) * (lists + filter + fetch + pa) * SLOT(widths.per_aggregator);
}

/* The feature buffer's lines, which are pinned from the fetch until the PAs are done with the batch and all before. */
static inline double pin_cycles(CoshPlace at, double long_pa, double fetch)
{
    return (fetch * PART(hdl.per_batch) + FIT(pin_time) * long_pa) * PART(hdl.entries) * SLOT(cache.per_line);
}

static inline void add_stratum(CoshPlace at, CoshRun *run)
{
    CoshTraffic traffic = cosh_traffic(at);
    CoshMemoryTime memory = cosh_memory_time(at, traffic);
    CoshAggregatorTime aggregator = cosh_aggregator_time(at);
    double filter = cosh_filter_cycles(at, memory), fetch = cosh_fetch_cycles(at, memory);
    double room = PART(room.fills) * aggregator.long_task;
    double buffers = larger(room, pin_cycles(at, aggregator.long_pa, fetch));
    double tasks = larger(task_window_cycles(at, memory, aggregator, filter, fetch),
                          on_demand_cycles(at, memory, aggregator.pa, filter, fetch));

    double front = overlap(loader_squared(at, filter, fetch), square(memory.cycles), FIT(queue_coupling));
    double back = overlap(cosh_aggregators_squared(at, aggregator), square(buffers), FIT(window_coupling) / 4);
    double units = overlap(front, back, FIT(queue_coupling));
    run->aggregate_cycles[at.design] += sqrt(overlap(units, square(tasks), FIT(window_coupling)));
    run->room_waits[at.design] += room;
    run->reads[at.design] += traffic.list_reads + traffic.vector_reads;
    run->writes[at.design] += traffic.stream_writes + traffic.write_backs;
    run->activates[at.design] += traffic.list_opens + traffic.vector_opens + traffic.write_opens;
}

/* A phase starts with two reads in a row, of the work list and of a list, and lasts at least its longest task. */
static inline void add_ends(CoshPlace at, CoshRun *run)
{
    double phases = at.model->profile->aggregate_phases, steady = run->aggregate_cycles[at.design];
    double longest = FIT(longest_task) * phases * larger(SLOT(pa.longest_cycles), SLOT(fgp.longest_cycles));
    double start = phases * 2 * COSH_ROW_MISS_NS * SLOT(hbm.cycles_per_ns);
    double serial = smaller(longest, SLOT(pa.busy_cycles) + SLOT(fgp.busy_cycles));
    run->aggregate_cycles[at.design] = FIT(aggregate_scale) * (start + overlap(steady, serial, FIT(tail_coupling)));
}

COSH_VECTORISED void cosh_time_aggregation(const CoshModel *model, const CoshColumns *slots, size_t count, CoshRun *run)
{
    for (size_t i = 0; i < count; i++)
        run->aggregate_cycles[i] = run->room_waits[i] = run->reads[i] = run->writes[i] = run->activates[i] = 0;
    for (int stratum = 0; stratum < COSH_STRATA; stratum++) {
#pragma GCC ivdep
        for (size_t i = 0; i < count; i++)
            add_stratum((CoshPlace){model, slots, i, stratum}, run);
    }
#pragma GCC ivdep
    for (size_t i = 0; i < count; i++)
        add_ends((CoshPlace){model, slots, i, 0}, run);
}
