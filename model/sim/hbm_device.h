/* The DRAM of one HBM2 channel: its banks, and the least spacing between commands. */
#pragma once

#include "model/sim/hbm.h"
#include "model/sim/hbm_calendar.h"

#define COSH_HBM_READ_NS 16 /* from a read command to the end of its data: CL and the burst */
#define COSH_HBM_WRITE_NS 6 /* the same for a write: CWL and the burst */

typedef struct {
    uint64_t row;
    uint64_t open_until_ns; /* the next refresh, which closes the row */
    uint64_t column_ns;     /* the earliest next read or write */
    uint64_t precharge_ns;  /* the earliest precharge */
    bool used;              /* whether the row has served an access */
} CoshHbmBank;

/* Zeroed, it is idle with every bank closed. */
typedef struct {
    CoshHbmBank banks[COSH_HBM_BANKS];
    uint64_t activates, row_hits;
    CoshCalendar calendar;
} CoshHbmDevice;

/* Reserves what it takes to have the row open, no command coming before `ready_ns`, and gives the first time at which
 * a read or write of it may be issued. A bank serves its rows in the order of the calls. `ready_ns` is at least
 * COSH_HBM_REFRESH_NS, which stands for the start of the run. */
uint64_t cosh_hbm_device_prepare(CoshHbmDevice *device, unsigned bank, uint64_t row, bool write, uint64_t ready_ns);

/* How many reads or writes, from 1 to 32, can go back to back from the time that the latest preparation gave. */
unsigned cosh_hbm_device_train(CoshHbmDevice *device, unsigned bank, bool write, uint64_t time_ns);

/* Reserves at most that many, and gives the time of the last. */
uint64_t cosh_hbm_device_issue(CoshHbmDevice *device, unsigned bank, bool write, uint64_t time_ns, unsigned count);
