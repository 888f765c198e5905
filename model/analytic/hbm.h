/* The HBM in closed form. Times are from the HBM2 timings that the simulator's device has. */
#pragma once

#define COSH_ROW_ACCESSES 32.0    /* of 64 B in a 2 KiB row */
#define COSH_BUS_NS 2.0           /* an access on a channel's data bus */
#define COSH_ACTIVATE_NS 7.7      /* between two rows opened in one channel: tFAW / 4 */
#define COSH_REFRESH_FACTOR 1.082 /* all banks pause for about 296 ns in every 3900 */
#define COSH_ROW_HIT_NS 18.0      /* an unloaded read, and the cycle that frees its slot */
#define COSH_ROW_MISS_NS 46.0
