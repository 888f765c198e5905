/* HBM2 with its controllers: channels, banks, rows, refresh, bounded queues and read/write turnaround.
 *
 * A read reserves its commands when it is accepted, so its completion time is known at once and idle time costs
 * nothing. A later access may use the gaps that earlier reads left, but never delays them. */
#pragma once

#include "model/error.h"

#include <stdint.h>

#define COSH_HBM_ROW_BYTES 2048  /* consecutive rows lie in consecutive channels */
#define COSH_HBM_BANKS 16        /* in a channel */
#define COSH_HBM_BURST_NS 2      /* a channel's data bus moves one 64 B access in this time */
#define COSH_HBM_REFRESH_NS 3900 /* tREFI */

typedef struct CoshHbm CoshHbm;

typedef struct {
    uint32_t channels;        /* at least 1; need not be a power of two */
    uint32_t max_outstanding; /* 64 B accesses in flight, over all channels */
    /* Unless NULL, called with `context` as each access is accepted, which is in the order of time. */
    void (*on_access)(void *context, uint64_t address, bool write, uint64_t time_ns);
    void *context;
} CoshHbmConfig;

typedef struct {
    uint64_t accepted_ns; /* when its last access was accepted; the next transfer starts no earlier */
    uint64_t done_ns;     /* when all its data has arrived or, for a write, lies in the controller */
} CoshHbmTransfer;

typedef struct {
    uint64_t reads, writes; /* 64 B accesses */
    uint64_t activates;
    uint64_t row_hits;        /* accesses that were not the first since their row was opened */
    uint64_t read_latency_ns; /* from acceptance to completion, summed over the reads */
} CoshHbmCounts;

CoshHbm *cosh_hbm_new(const CoshHbmConfig *config, GError **error);
void cosh_hbm_free(CoshHbm *hbm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshHbm, cosh_hbm_free)

/* Offers, from `time_ns` on, every 64 B access that the bytes touch. Accesses are accepted in the order of the calls,
 * each when it has a slot and its queue has room, so a caller submits in the order of time, and cuts a long stream
 * into pieces if other traffic is to get in between. O(1) an access, with no allocation. */
CoshHbmTransfer cosh_hbm_read(CoshHbm *hbm, uint64_t time_ns, uint64_t address, uint64_t bytes);
CoshHbmTransfer cosh_hbm_write(CoshHbm *hbm, uint64_t time_ns, uint64_t address, uint64_t bytes);

/* Executes the writes that the controllers still hold, and gives the time by which every access so far has left the
 * data bus. A run that ends no earlier never exceeds the peak bandwidth. */
uint64_t cosh_hbm_flush(CoshHbm *hbm);

CoshHbmCounts cosh_hbm_counts(const CoshHbm *hbm);
