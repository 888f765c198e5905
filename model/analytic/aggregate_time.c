/* The time of the aggregate phases. */
#include "model/analytic/hbm.h"
#include "model/analytic/run.h"

static inline void time_stratum(const CoshModel *model, const CoshColumns *s, int k, size_t i, CoshRun *run)
{
    const CoshFit *fit = &model->fit;
    double ns = s->hbm.cycles_per_ns[i], channel = s->hbm.channel_cycles[i] * COSH_REFRESH_FACTOR,
           slot = s->hbm.slot_cycles[i];
    double va = model->vector_accesses, per_fa = s->counts.per_aggregator[i];
    double admitted = s->tasks.admitted[k][i], tasks = s->tasks.dispatched[k][i], partials = s->tasks.partials[k][i];
    double share = per(partials, s->policy.partials[i]);
    double batches = s->hdl.batches[k][i], entries = s->hdl.entries[k][i];
    double misses = smaller(s->tasks.misses[k][i], entries), write_backs = s->tasks.write_backs[k][i];

    /* HBM */
    double spills = s->room.spills[k][i], flushes = s->cvf.flushes[k][i];
    double refills = s->pa.refills[k][i] + s->fgp.refills[k][i];
    double overflow =
        flushes * s->cvf.flush_accesses[i] + share * (s->pa.overflow_accesses[i] + s->fgp.overflow_accesses[i]);
    double list_reads =
        s->tasks.list_accesses[k][i] + admitted * COSH_VISIT_BYTES / COSH_ACCESS_BYTES + overflow + refills;
    double vector_reads = (misses + spills * fit->spill_reads) * va;
    double streamed = (s->tasks.results[k][i] + spills) * va + overflow, writes = streamed + write_backs * va;
    double list_opens = (s->tasks.list_rows[k][i] + refills) * s->hbm.list_misses[i];
    double vector_opens = s->tasks.miss_rows[k][i] * s->hbm.vector_misses[i];
    double activates = list_opens + vector_opens + write_backs * fit->write_back_opens +
                       streamed / COSH_ROW_ACCESSES * fit->stream_activates;
    double reads = list_reads + vector_reads, rows_written = writes / COSH_ROW_ACCESSES, requests = admitted + misses;
    double turns = per(rows_written * requests, sqrt(square(rows_written) * fit->turn_knee + square(requests))) *
                   s->hbm.channels[i] / (s->hbm.channels[i] + s->hdl.max_tasks[i] * fit->bunching);
    double bus = overlap_queued(COSH_BUS_NS * (reads + writes) + fit->turn_ns * turns +
                                    fit->open_ns * (list_opens + vector_opens + write_backs * fit->write_back_opens),
                                COSH_ACTIVATE_NS * activates, fit->activate_coupling) *
                 channel;
    double list_ns = mix(COSH_ROW_HIT_NS, COSH_ROW_MISS_NS, s->hbm.list_misses[i]),
           vector_ns = mix(COSH_ROW_HIT_NS, COSH_ROW_MISS_NS, s->hbm.vector_misses[i]) + va;
    double vector_slots = vector_reads * vector_ns * slot * fit->slot_time;
    double slots = list_reads * list_ns * slot * fit->list_slot_time + vector_slots;
    double hbm = overlap_queued(bus * fit->bus_overhead, slots, fit->slot_coupling);
    double list_latency = list_ns * ns * fit->list_latency;

    /* Loader */
    double per_batch = per(1, batches), batch_misses = misses * per_batch;
    double missing = batches * batch_misses / (batch_misses + fit->miss_clustering);
    double vector_bus = larger(COSH_BUS_NS * va * misses, COSH_ACTIVATE_NS * vector_opens) * channel;
    double uneven = sqrt(vector_bus * missing * ns *
                         (fit->uneven_ns + fit->uneven_run * va * per(misses, s->tasks.miss_rows[k][i])) *
                         (1 - fit->uneven_one / s->hbm.channels[i]));
    double look_up = entries / COSH_LOADER_IDS_PER_CYCLE + batches / 2;
    double miss_wait = missing * vector_ns * ns * fit->miss_latency +
                       overlap_queued(vector_bus, vector_slots, fit->slot_coupling) * fit->miss_port + uneven +
                       fit->miss_interference * hbm * missing * per_batch;
    double fetch = overlap_queued(look_up, miss_wait, fit->look_up_coupling);
    double merge = s->hdl.merge_cycles[k][i], sort = s->hdl.sort_cycles[k][i];
    double filter = s->cvf.cycles[k][i] +
                    flushes * (fit->flush_ns * ns +
                               s->cvf.flush_accesses[i] * (fit->flush_bus_ns * channel + s->hbm.stream_slot_cycles[i]));
    double filling = overlap_queued(merge + (admitted - tasks) * fit->idle_merge, filter * fit->fill_filter, 1);
    double batch_slots = (filling + sort + fetch) * s->counts.per_batch_slot[i];
    double front = overlap(square(larger(larger(merge, admitted), sort)), square(filter), fit->filter_coupling);
    front = overlap(front, square(batch_slots), fit->batch_coupling * (1 - s->counts.per_batch_slot[i]));

    /* Aggregators */
    double refill_cycles = fit->refill_ns * ns;
    double pa_stalls = s->pa.refills[k][i] * refill_cycles;
    double fgp_stalls = s->fgp.refills[k][i] * refill_cycles + spills * fit->spill_ns * ns;
    double pa = s->pa.cycles[k][i] + pa_stalls, fgp = s->fgp.cycles[k][i] + fgp_stalls;
    double token = s->feature_buffer.latency_cycles[i] + COSH_PA_DEPTH_CYCLES +
                   2 * s->agg_buffer.latency_cycles[i] * s->tasks.buffered_share[i];
    double coordinated = s->counts.coordinated[i];
    double both = overlap(pa, fgp, mix(fit->direct_coupling, fit->gather_coupling, s->tasks.buffered_share[i]));
    double residence = overlap(pa, fgp, fit->residence_coupling) + tasks * token;
    double aggregators = mix(pa + fgp + tasks * token,
                             overlap_queued(both, residence * fit->held_share, fit->held_coupling), coordinated) *
                         per_fa;
    double agg_banks = s->tasks.agg_words[k][i] * s->agg_buffer.per_bank[i];
    double feature_banks = (entries + misses + write_backs) * model->vector_words * s->feature_buffer.per_bank[i];
    double back = overlap(square(aggregators), square(agg_banks * fit->agg_bank_time), fit->agg_bank_coupling);
    back = overlap(back, square(feature_banks * fit->feature_bank_time), fit->feature_bank_coupling);

    /* Windows */
    double long_pa = s->pa.long_cycles[k][i] * per(pa, s->pa.cycles[k][i]),
           long_fgp = s->fgp.long_cycles[k][i] * per(fgp, s->fgp.cycles[k][i]);
    double room = s->room.fills[k][i] * (overlap(long_pa, long_fgp, mix(1, fit->room_coupling, coordinated)) + token);
    double loading =
        batches * list_latency + filter * fit->load_filter + merge + sort + fetch + tasks * fit->load_dispatch;
    double max_tasks = s->hdl.max_tasks[i];
    double in_flight = (loading * tasks * per_batch * fit->task_loading + (admitted - tasks) * list_latency +
                        residence * fit->task_residence) /
                       max_tasks;
    double waiting =
        loading * smaller(partials * per_batch / (max_tasks * COSH_WAITING_ENTRIES_PER_TASK) * fit->waiting_loading, 1);
    double listing = list_latency * fit->queue_latency * s->tasks.list_words[k][i] / s->cvf.queue_words[i];
    double pins =
        (fetch * per_batch * fit->pin_fetch + long_pa * fit->pin_long + fit->pin_batch * pa * per_batch * per_fa) *
        entries / s->tasks.lines[i];
    double on_demand = (1 - s->hdl.hierarchical[i]) *
                       (admitted * list_latency * fit->demand_latency + filter + fetch * fit->demand_fetch + pa) *
                       per_fa;

    double fronts = overlap(front, square(larger(waiting, listing)), fit->waiting_coupling);
    fronts = overlap(fronts, square(hbm), fit->hbm_coupling);
    double backs = overlap(back, square(room), fit->room_back_coupling);
    backs = overlap(backs, square(pins), fit->pin_coupling);
    double all = overlap(fronts, backs, fit->ends_coupling + fit->ends_window / sqrt(max_tasks));
    all = overlap(all, square(larger(in_flight, on_demand)), fit->task_coupling);
    run->aggregate_cycles[i] += sqrt(all);
    run->reads[i] += reads;
    run->writes[i] += writes;
    run->activates[i] += activates;
    run->hdl_waits[i] += batch_slots;
    run->room_waits[i] += room;
}

COSH_VECTORISED void cosh_time_aggregation(const CoshModel *model, const CoshColumns *s, size_t count, CoshRun *run)
{
    const CoshFit *fit = &model->fit;
    for (size_t i = 0; i < count; i++)
        run->aggregate_cycles[i] = run->reads[i] = run->writes[i] = run->activates[i] = run->hdl_waits[i] =
            run->room_waits[i] = 0;
    for (int k = 0; k < COSH_STRATA; k++) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            time_stratum(model, s, k, i, run);
    }
    double phases = model->profile->aggregate_phases;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double longest = phases * overlap(s->pa.longest_cycles[i], s->fgp.longest_cycles[i], fit->room_coupling) *
                         fit->longest_share;
        run->aggregate_cycles[i] = overlap(run->aggregate_cycles[i], longest, fit->longest_coupling) +
                                   phases * fit->start_ns * s->hbm.cycles_per_ns[i];
    }
}
