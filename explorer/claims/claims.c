#include "explorer/claims/claims.h"

#include <math.h>

/* A published ratio counts as reproduced within this factor. */
#define AROUND(ratio) (ratio) / 1.2, (ratio)*1.2

static double ratio(const CoshExperiment *e, CoshFigure figure, unsigned run, unsigned other)
{
    return e->runs[run].figures[figure] / e->runs[other].figures[figure];
}

static double slowdown(const CoshExperiment *e, unsigned run)
{
    return ratio(e, COSH_FIGURE_LATENCY_S, run, COSH_VARIANT_COSH);
}

static double busy(const CoshExperiment *e, unsigned run, CoshUnit unit)
{
    return e->runs[run].units[unit].utilization;
}

static double share_of_time(const CoshExperiment *e, unsigned run, CoshStage stage)
{
    return e->runs[run].stage_cycles[stage] / e->runs[run].figures[COSH_FIGURE_CYCLES];
}

static double cosh_figure(const CoshExperiment *e, CoshFigure figure)
{
    return e->runs[COSH_VARIANT_COSH].figures[figure];
}

/* clang-format off */
#define MEASURE(name, value) static double name(const CoshExperiment *e) { return value; }

MEASURE(baseline_aggregating, share_of_time(e, COSH_VARIANT_SNAPSHOT, COSH_STAGE_AGGREGATE))
MEASURE(baseline_projecting, share_of_time(e, COSH_VARIANT_SNAPSHOT, COSH_STAGE_PROJECT))
MEASURE(cosh_aggregating, share_of_time(e, COSH_VARIANT_COSH, COSH_STAGE_AGGREGATE))
MEASURE(partials_removed, cosh_redundancy_removed(&e->runs[COSH_VARIANT_COSH], &e->runs[COSH_VARIANT_SNAPSHOT]))
MEASURE(graph_redundancy, e->redundancy)
MEASURE(over_a100_speed, e->a100.latency_s / cosh_figure(e, COSH_FIGURE_LATENCY_S))
MEASURE(dgl_share_of_roofline, over_a100_speed(e) / 27.1)
MEASURE(over_a100_energy, COSH_A100_BOARD_W * e->a100.latency_s / cosh_figure(e, COSH_FIGURE_ENERGY_J))
MEASURE(share_of_a100_power, cosh_figure(e, COSH_FIGURE_POWER_W) / COSH_A100_BOARD_W)
MEASURE(over_race, slowdown(e, COSH_VARIANT_RACE))
MEASURE(over_snapshot, slowdown(e, COSH_VARIANT_SNAPSHOT))
MEASURE(window_growth, ratio(e, COSH_FIGURE_LATENCY_S, COSH_RUN_LONG, COSH_RUN_SHORT))
MEASURE(baseline_window_growth, ratio(e, COSH_FIGURE_LATENCY_S, COSH_RUN_LONG_SNAPSHOT, COSH_RUN_SHORT_SNAPSHOT))
MEASURE(snapshot_traffic, ratio(e, COSH_FIGURE_DRAM_BYTES, COSH_VARIANT_COSH, COSH_VARIANT_SNAPSHOT))
MEASURE(traffic, fmax(snapshot_traffic(e), ratio(e, COSH_FIGURE_DRAM_BYTES, COSH_VARIANT_COSH, COSH_VARIANT_RACE)))
MEASURE(serial_filter_speed, 1 / slowdown(e, COSH_VARIANT_SERIAL_FILTER))
MEASURE(serial_filter_busy, busy(e, COSH_VARIANT_SERIAL_FILTER, COSH_UNIT_CVF))
MEASURE(plain_loader_speed, 1 / slowdown(e, COSH_VARIANT_PLAIN_LOADER))
MEASURE(plain_aggregator_speed, 1 / slowdown(e, COSH_VARIANT_PLAIN_AGGREGATOR))
MEASURE(plain_aggregator_traffic, ratio(e, COSH_FIGURE_DRAM_BYTES, COSH_VARIANT_PLAIN_AGGREGATOR, COSH_VARIANT_COSH))
MEASURE(small_arrays, slowdown(e, COSH_RUN_ARRAYS_512))
MEASURE(small_arrays_traffic, ratio(e, COSH_FIGURE_DRAM_BYTES, COSH_RUN_ARRAYS_512, COSH_VARIANT_COSH))
MEASURE(large_arrays, 1 / slowdown(e, COSH_RUN_ARRAYS_4096))
MEASURE(large_arrays_traffic, ratio(e, COSH_FIGURE_DRAM_BYTES, COSH_RUN_ARRAYS_4096, COSH_VARIANT_COSH))
MEASURE(small_common, slowdown(e, COSH_RUN_COMMON_64))
MEASURE(small_common_busy, busy(e, COSH_RUN_COMMON_64, COSH_UNIT_HDL))
MEASURE(large_common, slowdown(e, COSH_RUN_COMMON_2048))
MEASURE(large_common_busy, busy(e, COSH_RUN_COMMON_2048, COSH_UNIT_HDL))
MEASURE(agg_cut, slowdown(e, COSH_RUN_CUT_AGG_BUFFER))
MEASURE(agg_over_others, agg_cut(e) / fmax(slowdown(e, COSH_RUN_CUT_FEATURE_BUFFER), slowdown(e, COSH_RUN_CUT_WEIGHT_BUFFER)))
MEASURE(churn_speed, ratio(e, COSH_FIGURE_LATENCY_S, COSH_RUN_CHURN_SNAPSHOT, COSH_RUN_CHURN))
MEASURE(churn_energy, ratio(e, COSH_FIGURE_ENERGY_J, COSH_RUN_CHURN, COSH_RUN_CHURN_SNAPSHOT))

#define NO_GPU "No GPU is run, and a roofline only bounds what DGL reaches"

const CoshClaim cosh_claims[] = {
    {"aggregation_share", "Aggregation is over 85% of the baseline's time",
     {"the aggregate stage's share of the time of per-snapshot execution", "%", baseline_aggregating}, 0.85, INFINITY, NULL,
     {"projection's share of that time", "%", baseline_projecting}},
    {"redundancy_removed", "81.2–88.1% of redundant computation is removed",
     {"the share of per-snapshot execution's partials that COSH does without", "%", partials_removed}, 0.812, INFINITY, NULL,
     {"the share of the graphs' edges that repeat within a window, which is all that can be removed,", "%", graph_redundancy}},
    {"a100_speed", "27.1× the speed of DGL on an A100",
     {"COSH's speed over the A100's roofline bound", "×", over_a100_speed}, NAN, NAN, NO_GPU,
     {"the share of the roofline at which DGL would make the claim true", "%", dgl_share_of_roofline}},
    {"a100_energy", "29.5× the energy efficiency of DGL on an A100",
     {"the A100's 400 W over its roofline time, against COSH's energy", "×", over_a100_energy}, NAN, NAN, NO_GPU,
     {"COSH's power as a share of those 400 W", "%", share_of_a100_power}},
    {"race_speed", "3.6× the speed of RACE",
     {"COSH's speed over RACE as the article describes it, on the same units (the real RACE does more)", "×", over_race}, AROUND(3.6), NULL,
     {"COSH's speed over per-snapshot execution", "×", over_snapshot}},
    {"window_length", "Time is nearly flat in the window length",
     {"FLAG's time for the middle 8 snapshots over its time for the middle 2", "×", window_growth}, 0, 1.5, NULL,
     {"the same growth for per-snapshot execution", "×", baseline_window_growth}},
    {"traffic", "Less off-chip traffic than the baselines",
     {"COSH's traffic over the lesser of per-snapshot execution's and RACE's", "×", traffic}, 0, 0.99, NULL,
     {"the ratio to per-snapshot execution alone", "×", snapshot_traffic}},
    {"parallel_filter", "0.77× the speed without the parallel filter",
     {"the speed with parallel_filter off", "×", serial_filter_speed}, AROUND(0.77), NULL,
     {"the serial filter's utilization", "%", serial_filter_busy}},
    {"hierarchical_loader", "0.42× the speed without the hierarchical loader",
     {"the speed with hierarchical_loader off", "×", plain_loader_speed}, AROUND(0.42), NULL,
     {"the share of COSH's time in the aggregate stage, the only one that uses the loader,", "%", cosh_aggregating}},
    {"coordinated_aggregator", "0.26× the speed without the coordinated aggregator",
     {"the speed with coordinated_aggregator off", "×", plain_aggregator_speed}, AROUND(0.26), NULL,
     {"the traffic without it over the traffic with it, which spilt partials would raise,", "×", plain_aggregator_traffic}},
    {"arrays_to_2k", "The G_all and ΔG arrays gain much from 512 B to 2 KiB",
     {"the speed-up from 512 B to 2 KiB", "×", small_arrays}, 1.1, INFINITY, NULL,
     {"the traffic at 512 B over that at 2 KiB", "×", small_arrays_traffic}},
    {"arrays_beyond_2k", "Those arrays gain little beyond 2 KiB",
     {"the speed-up from 2 KiB to 4 KiB", "×", large_arrays}, 0, 1.03, NULL,
     {"the traffic at 4 KiB over that at 2 KiB", "×", large_arrays_traffic}},
    {"common_array_64", "The common-vertex array is worse at 64 B than at 512 B",
     {"the time at 64 B over the time at 512 B", "×", small_common}, 1.01, INFINITY, NULL,
     {"the loader's utilization at 64 B", "%", small_common_busy}},
    {"common_array_2k", "The common-vertex array is worse at 2 KiB than at 512 B",
     {"the time at 2 KiB over the time at 512 B", "×", large_common}, 1.01, INFINITY, NULL,
     {"the loader's utilization at 2 KiB", "%", large_common_busy}},
    {"agg_buffer", "The aggregation buffer matters most",
     {"the time with an eighth of it, over the longer time with an eighth of the feature or the weight buffer", "×", agg_over_others}, 1.01, INFINITY, NULL,
     {"the time with an eighth of it over the time with all of it", "×", agg_cut}},
    {"total_churn", "Near-total churn leaves FLAG level with or behind per-snapshot execution",
     {"FLAG's speed over per-snapshot execution, on snapshots of the same size, in which each edge is redrawn to last one snapshot", "×", churn_speed}, 0, 1.05, NULL,
     {"FLAG's energy there over that of per-snapshot execution", "×", churn_energy}},
};
/* clang-format on */

const size_t cosh_claim_count = G_N_ELEMENTS(cosh_claims);
