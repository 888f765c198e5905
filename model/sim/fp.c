#include "model/sim/fp.h"

#include "model/sim/systolic.h"

uint64_t cosh_fp_multiply(CoshMachine *machine, CoshProduct product)
{
    const CoshDesign *design = machine->design;
    CoshSystolicArray array = {design->fp_dataflow, (uint64_t)cosh_design_fp_rows(design), (uint64_t)design->fp_cols};
    uint64_t depth = (uint64_t)product.depth, cols = (uint64_t)product.cols;
    CoshSystolicSchedule schedule = cosh_systolic_schedule(array, product.rows, depth, cols);
    uint64_t cycles = cosh_systolic_cycles(array, product.rows, depth, cols);

    /* Stationary weights are read once, but their sums go round through the buffer; stationary sums are the reverse. */
    uint64_t sum_passes = array.dataflow == COSH_FP_WS ? schedule.row_folds : 1;
    uint64_t weight_passes = array.dataflow == COSH_FP_WS ? 1 : schedule.row_folds;
    uint64_t input_words = product.rows * cosh_buffer_words(product.depth) * schedule.col_folds;
    uint64_t sum_words = product.rows * cosh_buffer_words(product.cols);
    uint64_t served = cosh_banks_stream(&machine->agg_buffer.banks, machine->now,
                                        input_words + (sum_passes - 1) * sum_words, sum_passes * sum_words);
    uint64_t end = MAX(machine->now + cycles, served);
    machine->busy.fp += cycles;
    machine->events[COSH_EVENT_FP_MAC] += product.rows * depth * cols;
    machine->events[COSH_EVENT_WEIGHT_READ] += weight_passes * cosh_buffer_words(product.depth * product.cols);
    cosh_observe_activity(machine, COSH_UNIT_FP, 0, "product", machine->now, end);
    return end;
}

uint64_t cosh_fp_weights_to_fetch(CoshMachine *machine, uint32_t set, uint64_t set_bytes, bool first_tile)
{
    uint64_t capacity = (uint64_t)machine->design->weight_buffer_bytes;
    if (machine->workload->region_bytes[COSH_REGION_WEIGHTS] > capacity)
        return first_tile ? set_bytes : set_bytes - MIN(set_bytes, capacity);
    size_t sets_per_layer = machine->workload->graph->vertex_type_count + COSH_MAX_DENSE_PASSES;
    bool *fetched = &machine->weights_fetched[machine->versions->layer * sets_per_layer + set];
    uint64_t bytes = *fetched ? 0 : set_bytes;
    *fetched = true;
    return bytes;
}
