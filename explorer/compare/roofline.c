#include "explorer/compare/roofline.h"

#include "model/design/design.h"

#include <math.h>

CoshRoofline cosh_a100_bound(const CoshWorkload *workload, const CoshResult *snapshot)
{
    double mac_ops = snapshot->events[COSH_EVENT_FP_MAC] +
                     snapshot->figures[COSH_FIGURE_PARTIALS] * (double)workload->network.hidden_dim;
    double dram_bytes =
        (double)(workload->region_bytes[COSH_REGION_INPUTS] + workload->region_bytes[COSH_REGION_WEIGHTS] +
                 workload->graph->edges_total * COSH_ID_BYTES);
    double compute_s = 2 * mac_ops / COSH_A100_FLOPS, memory_s = dram_bytes / COSH_A100_BYTES_PER_S;
    return (CoshRoofline){dram_bytes, fmax(compute_s, memory_s), compute_s > memory_s};
}
