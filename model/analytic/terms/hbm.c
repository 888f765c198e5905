/* The HBM: what its channels and its bound on accesses in flight cost, in core cycles. */
#include "model/analytic/terms/terms.h"

#define STREAM_COUPLING 0.03 /* between the channels and max_outstanding: rounds the corner where they meet */

/* The accesses of a row queue in one channel, so the more are in flight, the longer each takes: from a row hit, for
 * one at a time, up to a miss and the wait behind the row's earlier accesses. */
static double stream_latency_ns(double outstanding)
{
    const double shortest_ns = 20, longest_ns = 67.5;
    return larger(longest_ns * outstanding / (outstanding + (COSH_ROW_ACCESSES - 1) / 2.0), shortest_ns);
}

/* Random reads of an array find their row open as often as the banks can hold its rows. */
static double opening_share(const CoshCoefficients *fit, double array_bytes, double channels)
{
    double open_bytes = fit->open_rows * channels * COSH_CHANNEL_BANKS * COSH_ROW_BYTES;
    return mix(fit->closed_rows, 1, array_bytes / (array_bytes + open_bytes));
}

void cosh_hbm_term(const CoshTermInput *input, CoshSlots *slots)
{
    const CoshModel *model = input->model;
    const CoshWorkload *workload = model->workload;
    const CoshDesign *design = input->design;
    double channels = (double)design->hbm_channels, outstanding = (double)design->max_outstanding;
    double cycles_per_ns = design->clock_mhz / 1000;
    double list_bytes = (double)workload->region_bytes[COSH_REGION_LISTS] / workload->graph->window_count;
    double vector_bytes = model->profile->largest_phase_vectors * model->vector_accesses * COSH_ACCESS_BYTES;
    double bus_ns = COSH_BUS_NS * COSH_REFRESH_FACTOR / channels,
           slot_ns = stream_latency_ns(outstanding) / outstanding;
    slots->hbm.clock_mhz = design->clock_mhz;
    slots->hbm.cycles_per_ns = cycles_per_ns;
    slots->hbm.channels = channels;
    slots->hbm.scatter = sqrt(channels - 1);
    slots->hbm.channel_cycles = cycles_per_ns / channels;
    slots->hbm.slot_cycles = cycles_per_ns / outstanding;
    slots->hbm.stream_cycles = cycles_per_ns * overlap_queued(bus_ns, slot_ns, STREAM_COUPLING);
    slots->hbm.list_opens = opening_share(&model->fit, list_bytes, channels);
    slots->hbm.vector_opens = opening_share(&model->fit, vector_bytes, channels);
}
