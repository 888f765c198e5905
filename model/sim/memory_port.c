#include "model/sim/memory_port.h"

#include "model/random/hash.h"

#define MOST_SHIFTED_ROWS 4096 /* a row in every bank of every channel, and more */

bool cosh_port_init(CoshMemoryPort *port, const CoshWorkload *workload, const CoshDesign *design,
                    const CoshSimOptions *options, GError **error)
{
    *port = (CoshMemoryPort){.ns_per_cycle = 1000 / design->clock_mhz,
                             .cycles_per_ns = design->clock_mhz / 1000,
                             .region_bytes = workload->region_bytes};
    uint64_t row = 0;
    for (uint32_t region = 0; region < COSH_REGION_COUNT; region++) {
        row += options->address_seed ? cosh_hash(options->address_seed, region) % MOST_SHIFTED_ROWS : 0;
        port->base[region] = row * COSH_HBM_ROW_BYTES;
        row += cosh_ceil_div(workload->region_bytes[region], COSH_HBM_ROW_BYTES);
    }
    CoshHbmConfig config = {.channels = (uint32_t)design->hbm_channels,
                            .max_outstanding = (uint32_t)design->max_outstanding,
                            .on_access = options->observer.dram_access,
                            .context = options->observer.context};
    port->hbm = cosh_hbm_new(&config, error);
    return port->hbm != NULL;
}

/* The first edge of the other clock at or after a time. */
static uint64_t cross(uint64_t time, double ratio)
{
    double exact = (double)(int64_t)time * ratio;
    int64_t whole = (int64_t)exact;
    return (uint64_t)(whole + ((double)whole < exact));
}

static uint64_t address(const CoshMemoryPort *port, CoshRegion region, uint64_t offset)
{
    uint64_t bytes = port->region_bytes[region];
    return port->base[region] + (offset < bytes ? offset : offset % bytes / COSH_ACCESS_BYTES * COSH_ACCESS_BYTES);
}

uint64_t cosh_port_read(CoshMemoryPort *port, uint64_t now, CoshRegion region, uint64_t offset, uint64_t bytes)
{
    if (bytes == 0)
        return now;
    uint64_t time_ns = cross(now, port->ns_per_cycle);
    return cross(cosh_hbm_read(port->hbm, time_ns, address(port, region, offset), bytes).done_ns, port->cycles_per_ns);
}

uint64_t cosh_port_write(CoshMemoryPort *port, uint64_t now, CoshRegion region, uint64_t offset, uint64_t bytes)
{
    if (bytes == 0)
        return now;
    uint64_t time_ns = cross(now, port->ns_per_cycle);
    return cross(cosh_hbm_write(port->hbm, time_ns, address(port, region, offset), bytes).done_ns, port->cycles_per_ns);
}

uint64_t cosh_port_overflow(CoshMemoryPort *port, uint64_t now, uint64_t entries)
{
    uint64_t offset = port->overflowed_bytes;
    port->overflowed_bytes += entries * COSH_ID_BYTES;
    cosh_port_write(port, now, COSH_REGION_OVERFLOW, offset, entries * COSH_ID_BYTES);
    return offset;
}

uint64_t cosh_port_store(CoshMemoryPort *port, uint64_t now, uint64_t bytes)
{
    uint64_t taken = now;
    port->stored_bytes += bytes;
    for (; port->stored_bytes - port->written_bytes >= COSH_HBM_ROW_BYTES; port->written_bytes += COSH_HBM_ROW_BYTES) {
        uint64_t *accepted = &port->row_accepted[port->written_bytes / COSH_HBM_ROW_BYTES % COSH_STORE_QUEUE_ROWS];
        taken = MAX(taken, *accepted);
        *accepted = cosh_port_write(port, now, COSH_REGION_RESULTS, port->written_bytes, COSH_HBM_ROW_BYTES);
    }
    return taken;
}

uint64_t cosh_port_finish_stores(CoshMemoryPort *port, uint64_t now)
{
    uint64_t done =
        cosh_port_write(port, now, COSH_REGION_RESULTS, port->written_bytes, port->stored_bytes - port->written_bytes);
    for (int row = 0; row < COSH_STORE_QUEUE_ROWS; row++)
        done = MAX(done, port->row_accepted[row]);
    port->stored_bytes = port->written_bytes = port->overflowed_bytes = 0;
    return done;
}

uint64_t cosh_port_drain(CoshMemoryPort *port, uint64_t now)
{
    uint64_t drained = cross(cosh_hbm_flush(port->hbm), port->cycles_per_ns);
    return MAX(now, drained);
}
