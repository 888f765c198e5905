/* The largest graph that cosh takes. Readers and generators refuse anything past these before they allocate it. */
#pragma once

#define COSH_MAX_VERTICES 1000000000U
#define COSH_MAX_EDGES 4000000000U /* rows read, and edges summed over all snapshots */
#define COSH_MAX_SNAPSHOTS 65535U
#define COSH_MAX_RELATIONS 65535U /* also of vertex types, and of edge types */
