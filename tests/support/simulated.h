/* Graphs written out by hand, and simulator runs, for tests. Each function ends the test if it fails. */
#pragma once

#include "model/sim/simulate.h"

/* One vertex type and one window. A span's relation is its edge type, from 0 to 3. */
CoshWorkload *test_workload_of(const CoshSpan *spans, size_t count, uint32_t snapshots, const CoshNetwork *network);

/* Vertex 0 aggregates from vertices 1 to `degree`, in one snapshot. */
CoshWorkload *test_star_workload(uint32_t degree, const CoshNetwork *network);

/* The default network, stopped after the gather, with `dim` values before and after projection. */
CoshNetwork test_aggregation_network(int64_t dim);

/* The design must be feasible. */
CoshResult test_simulate(const CoshWorkload *workload, const CoshDesign *design);
