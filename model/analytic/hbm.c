/* The HBM: what its channels and its bound on accesses in flight cost, in core cycles. */
#include "model/analytic/hbm.h"

#include "model/analytic/terms.h"

#define ROW_BYTES (COSH_ROW_ACCESSES * COSH_ACCESS_BYTES)
#define BANKS_PER_CHANNEL 16

/* The accesses of a row queue in one channel, so the more are in flight, the longer each takes: from a row hit for one
 * at a time up to a miss and half a row. */
static double stream_latency_ns(double outstanding)
{
    const double longest_ns = 67.5;
    return larger(longest_ns * outstanding / (outstanding + COSH_ROW_ACCESSES / 2 - 0.5), 20);
}

/* Random requests into an array find their row open as often as the banks can hold its rows. */
static double row_miss_share(const CoshFit *fit, double array_bytes, double channels)
{
    double open_bytes = fit->open_rows * channels * BANKS_PER_CHANNEL * ROW_BYTES;
    return mix(fit->least_row_misses, 1, array_bytes / (array_bytes + open_bytes));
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
    slots->hbm.clock_mhz = design->clock_mhz;
    slots->hbm.cycles_per_ns = cycles_per_ns;
    slots->hbm.channels = channels;
    slots->hbm.channel_cycles = cycles_per_ns / channels;
    slots->hbm.slot_cycles = cycles_per_ns / outstanding;
    slots->hbm.stream_slot_cycles = stream_latency_ns(outstanding) * slots->hbm.slot_cycles;
    slots->hbm.list_misses = row_miss_share(&model->fit, list_bytes, channels);
    slots->hbm.vector_misses = row_miss_share(&model->fit, vector_bytes, channels);
}
