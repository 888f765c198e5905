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
} CoshHbmBank;

/* Zeroed, it is idle with every bank closed. */
typedef struct {
    CoshHbmBank banks[COSH_HBM_BANKS];
    uint64_t activates, row_hits;
    CoshCalendar calendar;
} CoshHbmDevice;

/* Reserves the commands that an access needs, none before `ready_ns`, and gives the time of its read or write. A bank
 * serves its accesses in the order of the calls. `ready_ns` is at least COSH_HBM_REFRESH_NS. */
uint64_t cosh_hbm_device_access(CoshHbmDevice *device, unsigned bank, uint64_t row, bool write, uint64_t ready_ns);
