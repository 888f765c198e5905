/* The controller of one HBM2 channel: a read queue and a write queue, which feed a short queue at each bank. */
#pragma once

#include "model/sim/hbm_device.h"

#define COSH_HBM_QUEUE_DEPTH 32
#define COSH_HBM_BANK_QUEUE_DEPTH 8

/* When each place of a queue is free again: a ring, in ascending order from `first`. */
typedef struct {
    uint64_t free_ns[COSH_HBM_QUEUE_DEPTH];
    unsigned first;
} CoshHbmQueue;

typedef struct {
    uint64_t free_ns[COSH_HBM_BANK_QUEUE_DEPTH];
    unsigned first;
} CoshHbmBankQueue;

/* Zeroed, it is idle. A `page` numbers the rows of all banks of the channel, bank by bank within a row number. */
typedef struct {
    CoshHbmQueue reads, writes;
    CoshHbmBankQueue bank_queues[COSH_HBM_BANKS];
    uint64_t held_pages[COSH_HBM_QUEUE_DEPTH]; /* writes that wait for a drain */
    unsigned held;
    uint64_t held_ns; /* when the last of them came */
    uint64_t move_ns; /* the next cycle in which an access can move to a bank queue */
    uint64_t drain_end_ns;
    uint64_t empty_ns; /* when the last access leaves the bank queues */
    CoshHbmDevice device;
} CoshHbmController;

/* The first time from `time_ns` on at which the controller has room for such an access. */
uint64_t cosh_hbm_controller_room_ns(CoshHbmController *controller, bool write, uint64_t time_ns);

/* Takes an access at a time at which there is room, and gives the time at which it completes. */
uint64_t cosh_hbm_controller_accept(CoshHbmController *controller, uint64_t page, bool write, uint64_t time_ns);

/* Executes the writes that are still held, and gives the time at which the data bus falls idle. */
uint64_t cosh_hbm_controller_flush(CoshHbmController *controller);
