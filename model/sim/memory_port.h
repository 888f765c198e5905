/* The core's side of the HBM: its arrays' places, the clock crossing, and the queue that gathers results into rows. */
#pragma once

#include "model/design/capacity.h"
#include "model/sim/hbm.h"
#include "model/sim/simulate.h"

typedef struct {
    CoshHbm *hbm;
    double ns_per_cycle, cycles_per_ns;
    uint64_t base[COSH_REGION_COUNT];
    const uint64_t *region_bytes;

    uint64_t stored_bytes, written_bytes;         /* of this layer's results: handed in, and passed on */
    uint64_t row_accepted[COSH_STORE_QUEUE_ROWS]; /* of the latest rows, by row number modulo their count */
    uint64_t overflowed_bytes;                    /* in this layer */
} CoshMemoryPort;

bool cosh_port_init(CoshMemoryPort *port, const CoshWorkload *workload, const CoshDesign *design,
                    const CoshSimOptions *options, GError **error);

/* The cycle by which the data has arrived, or lies in the controller. Calls come in the order of time. An
 * offset past the end of its region goes round. */
uint64_t cosh_port_read(CoshMemoryPort *port, uint64_t now, CoshRegion region, uint64_t offset, uint64_t bytes);
uint64_t cosh_port_write(CoshMemoryPort *port, uint64_t now, CoshRegion region, uint64_t offset, uint64_t bytes);

/* Appends list entries to the overflow area, and gives their offset there. */
uint64_t cosh_port_overflow(CoshMemoryPort *port, uint64_t now, uint64_t entries);

/* Appends to the layer's results, and gives the cycle by which the store queue has taken them. */
uint64_t cosh_port_store(CoshMemoryPort *port, uint64_t now, uint64_t bytes);

/* Ends a layer: writes the rest of its results, and gives the cycle by which the HBM has them all. */
uint64_t cosh_port_finish_stores(CoshMemoryPort *port, uint64_t now);

/* The cycle, `now` or later, by which every access has left the bus. */
uint64_t cosh_port_drain(CoshMemoryPort *port, uint64_t now);
