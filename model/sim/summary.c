/* From a finished machine to the result record: its mode, event counts, utilizations and bottleneck. */
#include "model/sim/machine.h"

#define MISS_NS 45 /* an unloaded read that finds another row open */

static CoshMode run_mode(const CoshMachine *machine)
{
    const bool *ran = machine->splitter.ran;
    if (ran[COSH_MODE_FLAG] && ran[COSH_MODE_SNAPSHOT])
        return COSH_MODE_MIXED;
    if (machine->design->dataflow == COSH_DATAFLOW_RACE)
        return COSH_MODE_RACE;
    return ran[COSH_MODE_SNAPSHOT] || machine->design->dataflow == COSH_DATAFLOW_SNAPSHOT ? COSH_MODE_SNAPSHOT
                                                                                          : COSH_MODE_FLAG;
}

static void collect_events(CoshMachine *machine, double events[COSH_EVENT_COUNT])
{
    CoshHbmCounts hbm = cosh_hbm_counts(machine->port.hbm);
    machine->events[COSH_EVENT_AGG_READ] = machine->agg_buffer.banks.reads;
    machine->events[COSH_EVENT_AGG_WRITE] = machine->agg_buffer.banks.writes;
    machine->events[COSH_EVENT_FEATURE_READ] = machine->feature_buffer.banks.reads;
    machine->events[COSH_EVENT_FEATURE_WRITE] = machine->feature_buffer.banks.writes;
    machine->events[COSH_EVENT_HBM_ACTIVATE] = hbm.activates;
    machine->events[COSH_EVENT_HBM_READ] = hbm.reads;
    machine->events[COSH_EVENT_HBM_WRITE] = hbm.writes;
    for (int event = 0; event < COSH_EVENT_COUNT; event++)
        events[event] = (double)machine->events[event];
}

/* Of all channels together. */
static double access_cycles(const CoshMachine *machine)
{
    return COSH_HBM_BURST_NS * machine->port.cycles_per_ns / (double)machine->design->hbm_channels;
}

static void find_busy_cycles(const CoshMachine *machine, const double *events, double cycles[COSH_UNIT_COUNT])
{
    const CoshDesign *design = machine->design;
    const CoshBusy *busy = &machine->busy;
    double weight_banks = (double)cosh_buffer_words(design->fp_cols);
    cycles[COSH_UNIT_HDL] = (double)MAX(MAX(busy->admitted_tasks, busy->merge), MAX(busy->sort, busy->look_up));
    cycles[COSH_UNIT_CVF] = (double)busy->cvf;
    cycles[COSH_UNIT_FP] = (double)busy->fp;
    cycles[COSH_UNIT_TD] = events[COSH_EVENT_TD_TASK];
    cycles[COSH_UNIT_PA] = (double)busy->pa / machine->fa_count;
    cycles[COSH_UNIT_FGP] = (double)(busy->fgp_tasks + busy->fgp_dense) / machine->fa_count;
    cycles[COSH_UNIT_AGG_BUFFER] =
        (events[COSH_EVENT_AGG_READ] + events[COSH_EVENT_AGG_WRITE]) / (double)design->agg_buffer_banks;
    cycles[COSH_UNIT_FEATURE_BUFFER] =
        (events[COSH_EVENT_FEATURE_READ] + events[COSH_EVENT_FEATURE_WRITE]) / (double)design->feature_buffer_banks;
    cycles[COSH_UNIT_WEIGHT_BUFFER] = events[COSH_EVENT_WEIGHT_READ] / weight_banks;
    cycles[COSH_UNIT_HBM] = (events[COSH_EVENT_HBM_READ] + events[COSH_EVENT_HBM_WRITE]) * access_cycles(machine);
}

/* A unit can limit the run while it is idle, by holding too few things at once. */
static CoshUnit find_bottleneck(const CoshMachine *machine, const double *events, const double *busy_cycles)
{
    const CoshBusy *busy = &machine->busy;
    double miss = MISS_NS * machine->port.cycles_per_ns;
    double miss_transfers = (double)(machine->feature_buffer.misses * machine->feature_buffer.vector_bytes) /
                            COSH_ACCESS_BYTES * access_cycles(machine);
    double slot_cycles =
        (double)(busy->merge + busy->sort + busy->look_up) + (double)busy->missing_batches * miss + miss_transfers;
    if (!machine->design->hierarchical_loader)
        slot_cycles += (double)busy->admitted_tasks * miss + (double)busy->pa;
    double waits[COSH_UNIT_COUNT] = {
        [COSH_UNIT_HDL] = slot_cycles / machine->features.slot_count,
        [COSH_UNIT_TD] = ((double)busy->admitted_tasks * 2 * miss + (double)(busy->pa + busy->fgp_tasks)) /
                         (double)machine->design->max_tasks,
        [COSH_UNIT_AGG_BUFFER] = (double)busy->room_waits,
        [COSH_UNIT_HBM] = events[COSH_EVENT_HBM_READ] * miss / (double)machine->design->max_outstanding};
    CoshUnit worst = 0;
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++)
        if (MAX(busy_cycles[unit], waits[unit]) > MAX(busy_cycles[worst], waits[worst]))
            worst = unit;
    return worst;
}

void cosh_machine_summarise(CoshMachine *machine, CoshResult *result)
{
    double cycles = (double)MAX(cosh_port_drain(&machine->port, machine->now), 1);
    double busy_cycles[COSH_UNIT_COUNT];
    result->figures[COSH_FIGURE_CYCLES] = cycles;
    result->mode = run_mode(machine);
    collect_events(machine, result->events);
    find_busy_cycles(machine, result->events, busy_cycles);
    for (int unit = 0; unit < COSH_UNIT_COUNT; unit++)
        result->units[unit].utilization = busy_cycles[unit] / cycles;
    result->bottleneck = find_bottleneck(machine, result->events, busy_cycles);
    for (int stage = 0; stage < COSH_STAGE_COUNT; stage++)
        result->stage_cycles[stage] = (double)machine->stage_cycles[stage];
    if (machine->check) {
        result->check = cosh_check_outcome(machine->check);
        result->check.resums = (double)machine->resums;
    }
}
