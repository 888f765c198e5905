/* The HBM2 device as the model sees it. The times follow from the data sheet's, which docs/model.md lists. */
#pragma once

#include "model/design/design.h"

#define COSH_ROW_ACCESSES 32 /* in a row of 2 KiB, which lies in one channel */
#define COSH_ROW_BYTES ((uint64_t)COSH_ROW_ACCESSES * COSH_ACCESS_BYTES)
#define COSH_CHANNEL_BANKS 16

#define COSH_BUS_NS 2.0           /* an access on a channel's data bus */
#define COSH_ACTIVATE_NS 7.7      /* between two rows opened in one channel: a quarter of tFAW */
#define COSH_TURN_NS 24.0         /* lost when a bus turns from reading to writing and back */
#define COSH_REFRESH_FACTOR 1.082 /* all banks pause for about 296 ns in every 3,900 */
#define COSH_ROW_HIT_NS 18.0      /* an unloaded read, and the nanosecond that frees its slot */
#define COSH_ROW_MISS_NS 46.0
