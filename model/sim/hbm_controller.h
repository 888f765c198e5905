/* The controller of one HBM2 channel: a read queue and a write queue, which feed a short queue at each bank.
 *
 * A read is scheduled to its end when it is accepted. Nobody waits for a write, so it is scheduled as late as
 * possible, when the accesses that may pass it are known. */
#pragma once

#include "model/design/design.h"
#include "model/sim/hbm_device.h"

#define COSH_HBM_ROW_ACCESSES (COSH_HBM_ROW_BYTES / COSH_ACCESS_BYTES)
#define COSH_HBM_QUEUE_DEPTH 32
#define COSH_HBM_BANK_QUEUE_DEPTH 8

/* When each place of the read queue is free again: a ring, ascending from `first`. */
typedef struct {
    uint64_t free_ns[COSH_HBM_QUEUE_DEPTH];
    unsigned first;
} CoshHbmReadQueue;

/* A page is a row of a bank: the row's number times COSH_HBM_BANKS, plus the bank's. */
typedef struct {
    uint64_t page;
    unsigned count;
} CoshHbmWriteRun;

typedef struct {
    CoshHbmWriteRun runs[COSH_HBM_QUEUE_DEPTH]; /* oldest first */
    unsigned run_count, count;
    unsigned draining;  /* how many the drain under way has yet to move */
    uint64_t latest_ns; /* when the last one came */
} CoshHbmWriteQueue;

typedef struct {
    uint64_t free_ns[COSH_HBM_BANK_QUEUE_DEPTH]; /* a ring, ascending from `first` */
    unsigned first;
    unsigned waiting;    /* writes to the open row that wait for the bus to turn; they hold the first places */
    uint64_t waiting_ns; /* the earliest that they may go */
} CoshHbmBankQueue;

/* Zeroed, it is idle. */
typedef struct {
    CoshHbmReadQueue reads;
    CoshHbmWriteQueue writes;
    CoshHbmBankQueue bank_queues[COSH_HBM_BANKS];
    uint32_t waiting_banks; /* a bit for each bank with waiting writes */
    uint64_t waiting_ns;    /* none of those may go before this */
    uint64_t move_ns;       /* the next cycle in which an access can move to a bank queue */
    uint64_t empty_ns;      /* the latest read or write command */
    CoshHbmDevice device;
} CoshHbmController;

/* Accesses to one page. The caller sets `accepted_ns` to when each is offered, in ascending order. */
typedef struct {
    uint64_t page;
    unsigned count;
    uint64_t accepted_ns[COSH_HBM_ROW_ACCESSES], done_ns[COSH_HBM_ROW_ACCESSES];
} CoshHbmAccesses;

/* Accepts each in turn as soon as its queue has room, and sets its two times. The first is offered no earlier than
 * the controller's last acceptance. */
void cosh_hbm_controller_read(CoshHbmController *controller, CoshHbmAccesses *reads);

typedef struct {
    uint64_t from_ns;
    unsigned count; /* at least 1 */
} CoshHbmWriteRoom;

/* The first room in the write queue from `time_ns` on, which is no earlier than the controller's last acceptance. */
CoshHbmWriteRoom cosh_hbm_controller_write_room(CoshHbmController *controller, uint64_t time_ns);

/* Accepts writes to one page into that room, at its time. */
void cosh_hbm_controller_write(CoshHbmController *controller, uint64_t page, unsigned count, uint64_t time_ns);

/* Executes the writes that are still held, and gives the time at which the data bus falls idle. */
uint64_t cosh_hbm_controller_flush(CoshHbmController *controller);
