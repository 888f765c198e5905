#!/bin/sh
# Designs a second through `cosh sweep`, from the start of the program to its report, on grids of different shapes.
. "$(dirname "$0")/lib.sh"

# sweep LABEL WORKLOADS THREADS FIELD UNIT: runs the rest of a sweep file, from standard input.
sweep() {
    { echo "workloads: [$2]"; echo "verify: 0"; cat; } >sweep.yaml
    timed cosh sweep sweep.yaml -o folder --force --threads "$3" --format json
    show "$1, front $(field front_size), $3 core(s)" "$(field "$4")" "$5"
}

grid() {
    { echo "keep_points: 1000"; cat; } | sweep "sweep $1" "$2" "${3:-1}" points_evaluated designs
}

balance() {
    cat <<END
axes:
  fp_macs: {from: 512, to: 8192, step: 512}
  fa_count: [1, 2, 4, 6, 8, 12, 16, 32]
  pa_macs: {from: 32, to: 512, factor: 2}
  agg_buffer_bytes: {from: 128KiB, to: 16MiB, factor: 2}
  feature_buffer_bytes: {from: 128KiB, to: 16MiB, factor: 2}
  common_array_bytes: {from: 64, to: 2KiB, factor: 2}
  fallback_threshold: {from: 0.5, to: 1.0, step: 0.1}
  fallback_scope: [window, vertex, off]
END
}

{ balance; echo "  hbm_channels: [2, 4, 8, 16, 32]"; echo "constraints: {area_mm2: {max: 80}, power_w: {max: 30}}"; } |
    grid "9 axes, 2 constraints" "$(graph mathoverflow)"

grid "3 long axes" "$(graph bitcoin-otc)" <<END
axes:
  fp_macs: {from: 64, to: 19200, step: 64}
  agg_buffer_bytes: {from: 64KiB, to: 16MiB, step: 64KiB}
  feature_buffer_bytes: {from: 64KiB, to: 16MiB, step: 64KiB}
END

grid "2 long axes that one term reads" "$(graph bitcoin-otc)" <<END
axes:
  fp_macs: {from: 1024, to: 2023}
  agg_buffer_bytes: {from: 4KiB, to: 16000KiB, step: 4KiB}
END

grid "4 axes of one buffer system" "$(graph as733)" <<END
axes:
  agg_buffer_bytes: {from: 64KiB, to: 6400KiB, step: 64KiB}
  feature_buffer_bytes: {from: 64KiB, to: 6400KiB, step: 64KiB}
  common_array_bytes: {from: 64, to: 3200, step: 64}
  gall_array_bytes: {from: 128, to: 5KiB, step: 128}
END

grid "24 axes of 2 values" "$(graph ecomm)" <<END
axes: {fp_macs: [1024, 4096], fp_cols: [32, 64], fp_dataflow: [ws, os], fa_count: [4, 8], pa_macs: [64, 128],
  fgp_simd_units: [8, 16], simd_lanes: [4, 8], agg_buffer_bytes: [1MiB, 4MiB], agg_buffer_banks: [16, 32],
  feature_buffer_bytes: [512KiB, 2MiB], feature_buffer_banks: [8, 16], weight_buffer_bytes: [128KiB, 1MiB],
  gall_array_bytes: [512, 2KiB], delta_array_bytes: [512, 2KiB], common_array_bytes: [256, 1KiB],
  cvf_comparators: [8, 32], update_buffer_bytes: [1KiB, 4KiB], prefetch_depth: [2, 4], max_tasks: [64, 256],
  max_outstanding: [256, 1024], hbm_channels: [4, 8], clock_mhz: [700, 1000], node_nm: [14, 22],
  fallback_scope: [window, vertex]}
END

grid "clock and node, which all units read" "$(graph collegemsg)" <<END
axes:
  fa_count: {from: 1, to: 32}
  pa_macs: {from: 16, to: 512, step: 16}
  hbm_channels: {from: 1, to: 16}
  feature_buffer_bytes: {from: 128KiB, to: 16MiB, factor: 2}
  node_nm: [7, 10, 14, 22, 32]
  clock_mhz: {from: 300, to: 1500, step: 40}
END

{ balance; echo "  hidden_dim: [32, 64, 128, 256]"; echo "objectives: [latency_s, area_mm2, energy_j, dram_bytes]"; } |
    grid "a workload axis, 4 objectives" "$(graph yago)"

balance | grid "8 axes, 2 workloads" "$(graph as733), $(graph collegemsg)"

for search in random sobol evolve; do
    { balance; echo "search: $search"; echo "budget: 1000000"; } | grid "search: $search" "$(graph bitcoin-otc)"
done

for threads in 1 "$(nproc)"; do
    { balance; echo "keep_points: 2000000"; } | sweep "sweep writing points.csv" "$(graph bitcoin-otc)" "$threads" points_written rows
done

timed cosh pareto folder/points.csv --minimize latency_s,area_mm2,energy_j
show "pareto on that points.csv" 2000000 rows

if [ -n "$large" ]; then
    { balance; echo "  hbm_channels: [2, 4, 8, 16, 32]"; echo "  fgp_simd_units: [2, 4, 8, 16, 32, 64]"
      echo "  gall_array_bytes: {from: 64, to: 8KiB, factor: 2}"; } | grid "1e9 designs" "$(graph mathoverflow)" "$(nproc)"
fi
