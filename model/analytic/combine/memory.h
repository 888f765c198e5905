/* The HBM in one stratum of the aggregate phases. */
#pragma once

#include "model/analytic/combine/run.h"

typedef struct {
    double list_reads, vector_reads; /* accesses */
    double stream_writes, write_backs;
    double list_opens, vector_opens, write_opens; /* rows */
} CoshTraffic;

/* Whatever overflows an array is written once and read once, like a spilled partial. */
static inline CoshTraffic cosh_traffic(CoshPlace at)
{
    double accesses = at.model->vector_accesses, spilled = PART(room.spills) * at.model->partial_accesses;
    double refills = PART(pa.refills) + PART(fgp.refills);
    double overflow =
        PART(td.share) * (SLOT(cvf.flushed_accesses) + SLOT(pa.overflow_accesses) + SLOT(fgp.overflow_accesses));
    double stream_writes = PART(td.results) * accesses + spilled + overflow;
    return (CoshTraffic){
        .list_reads = PART(td.list_accesses) + overflow + refills,
        .vector_reads = PART(cache.misses) * accesses + spilled,
        .stream_writes = stream_writes,
        .write_backs = PART(cache.write_backs) * accesses,
        .list_opens = (PART(td.list_rows) + refills) * SLOT(hbm.list_opens),
        .vector_opens = PART(cache.miss_rows) * SLOT(hbm.vector_opens),
        .write_opens = stream_writes * (COSH_REFRESH_FACTOR / COSH_ROW_ACCESSES) + PART(cache.write_backs) / 2,
    };
}

/* In cycles. */
typedef struct {
    double cycles;                   /* of all the traffic */
    double vector_bus, vector_slots; /* of the vectors alone, on the channels and within max_outstanding */
    double others;                   /* of the rest */
    double vector_latency;           /* of one unloaded read */
} CoshMemoryTime;

/* A bus turns for each row written, if a read has come since the last. No list read comes while the last tasks of a
 * phase finish, and the more tasks are in flight, the more their reads come in bunches. */
static inline double cosh_bus_turns(CoshPlace at, CoshTraffic traffic)
{
    double rows = (traffic.stream_writes + FIT(write_back_turns) * traffic.write_backs) * (1.0 / COSH_ROW_ACCESSES);
    double lists = PART(td.list_accesses), channels = SLOT(hbm.channels);
    double all_reads = lists + traffic.vector_reads, mixed_reads = all_reads - SLOT(hdl.lead_share) * lists;
    return soft_smaller(rows, FIT(turning_reads) * (PART(td.list_rows) + 2 * PART(hdl.missing))) *
           per(mixed_reads * channels, all_reads * (channels + FIT(read_bunching) * SLOT(hdl.max_tasks)));
}

static inline CoshMemoryTime cosh_memory_time(CoshPlace at, CoshTraffic traffic)
{
    double channel = SLOT(hbm.channel_cycles) * COSH_REFRESH_FACTOR, accesses = at.model->vector_accesses;
    double reads = traffic.list_reads + traffic.vector_reads, writes = traffic.stream_writes + traffic.write_backs;
    /* The port accepts in order, so whatever holds up one channel keeps later accesses from the others. */
    double uneven = 1 + FIT(turn_blocking) * SLOT(hbm.scatter);
    double write_ns = COSH_BUS_NS * writes + COSH_TURN_NS * cosh_bus_turns(at, traffic) * uneven;
    double opens = traffic.list_opens + traffic.vector_opens + traffic.write_opens;
    double blocking = FIT(port_blocking) * accesses / (accesses + COSH_ROW_ACCESSES) * SLOT(hbm.scatter);
    double data_ns = COSH_BUS_NS * (reads + blocking * traffic.vector_reads) + write_ns +
                     FIT(list_open_ns) * uneven * traffic.list_opens;
    double buses_squared =
        square(channel) * overlap(square(data_ns), square(COSH_ACTIVATE_NS * opens), FIT(activate_coupling));

    double list_ns = mix(COSH_ROW_HIT_NS, COSH_ROW_MISS_NS, SLOT(hbm.list_opens));
    double vector_ns =
        mix(COSH_ROW_HIT_NS, COSH_ROW_MISS_NS, SLOT(hbm.vector_opens)) + smaller(accesses, COSH_ROW_ACCESSES);
    double list_slots = traffic.list_reads * list_ns * FIT(list_slot_time) * SLOT(hbm.slot_cycles);
    double vector_slots = traffic.vector_reads * vector_ns * SLOT(hbm.slot_cycles);
    double coupling = FIT(write_coupling) * per(writes, reads + writes);
    return (CoshMemoryTime){
        .cycles = sqrt(overlap(buses_squared, square(list_slots + vector_slots), coupling)),
        .vector_bus = channel * larger(COSH_BUS_NS * traffic.vector_reads, COSH_ACTIVATE_NS * traffic.vector_opens),
        .vector_slots = vector_slots,
        .others = channel * write_ns + larger(channel * COSH_ACTIVATE_NS * traffic.list_opens, list_slots),
        .vector_latency = vector_ns * SLOT(hbm.cycles_per_ns),
    };
}
