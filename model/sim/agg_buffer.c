#include "model/sim/agg_buffer.h"

bool cosh_agg_buffer_init(CoshAggBuffer *buffer, const CoshWorkload *workload, const CoshDesign *design,
                          int64_t latency_cycles, CoshMemoryPort *port, GError **error)
{
    const CoshNetwork *network = &workload->network;
    uint32_t capacity = (uint32_t)cosh_agg_buffer_slots(design, network);
    *buffer =
        (CoshAggBuffer){.banks = cosh_banks_new(design->agg_buffer_banks, cosh_partial_words(network), latency_cycles),
                        .port = port,
                        .spill_bytes = cosh_partial_stored_bytes(network),
                        .capacity = capacity,
                        .unreserved = capacity};
    /* Each edge of each snapshot gives at most one partial and one sum. */
    buffer->returned = cosh_try_array(MIN(capacity, 2 * workload->graph->edges_total), sizeof(uint32_t), error);
    return buffer->returned != NULL;
}

void cosh_agg_buffer_clear(CoshAggBuffer *buffer)
{
    g_free(buffer->banks.free_at);
    g_free(buffer->returned);
}
