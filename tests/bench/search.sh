#!/bin/sh
# How near each search comes to the true front with 2% of a grid of about a million designs, over ten seeds, and the
# model's regret on grids small enough to simulate whole.
. "$(dirname "$0")/lib.sh"

# distance TRUE.csv FOUND.csv: the mean, over true points, of the least worst-objective ratio of a found one, less 1.
distance() {
    awk -F, '
        FNR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        { t = $column["latency_s"]; a = $column["area_mm2"]; e = $column["energy_j"] }
        NR == FNR { n++; time[n] = t; area[n] = a; energy[n] = e; found[t, a, e]; next }
        { points++ }
        (t, a, e) in found { next }
        {
            least = 1e300
            for (i = 1; i <= n && time[i] / t < least; i++) {
                worst = time[i] / t
                if (area[i] / a > worst) worst = area[i] / a
                if (energy[i] / e > worst) worst = energy[i] / e
                if (worst < least) least = worst
            }
            sum += least - 1
        }
        END { print 100 * sum / points }' "$2" "$1"
}

# compare GRAPH: reads the axes from standard input.
compare() {
    { echo "workloads: [$(graph "$1")]"; echo "verify: 0"; echo "keep_points: 0"; cat; } >grid.yaml
    timed cosh sweep grid.yaml -o grid --force --format json
    budget=$(($(field points_evaluated) / 50))
    printf '%s: %s designs, front %s, budget %s; distance to the front, mean and worst of ten seeds\n' \
        "$1" "$(field points_evaluated)" "$(field front_size)" $budget
    for search in evolve sobol random; do
        for seed in 1 2 3 4 5 6 7 8 9 10; do
            { cat grid.yaml; echo "search: $search"; echo "budget: $budget"; echo "seed: $seed"; } >search.yaml
            timed cosh sweep search.yaml -o found --force --threads 1
            distance grid/pareto.csv found/pareto.csv
        done | awk -v search=$search '{ sum += $1; if ($1 > worst) worst = $1 }
            END { printf "  %-8s %7.3f%% %7.3f%%\n", search, sum / NR, worst }'
    done
}

compare bitcoin-otc <<END
axes:
  fp_macs: {from: 512, to: 16384, factor: 2}
  fa_count: [1, 2, 4, 8, 16, 32]
  pa_macs: {from: 32, to: 512, factor: 2}
  fgp_simd_units: [2, 4, 8, 16, 32]
  agg_buffer_bytes: {from: 64KiB, to: 16MiB, factor: 4}
  feature_buffer_bytes: {from: 64KiB, to: 16MiB, factor: 4}
  common_array_bytes: [128, 512, 2KiB]
  hbm_channels: [2, 4, 8, 16, 32]
  fallback_scope: [window, vertex, off]
END

compare as733 <<END
set: {stages: aggregation}
constraints: {area_mm2: {max: 40}, power_w: {max: 8}}
axes:
  fp_macs: {from: 256, to: 8192, step: 256}
  fa_count: {from: 1, to: 16}
  pa_macs: {from: 16, to: 256, step: 16}
  feature_buffer_bytes: {from: 128KiB, to: 2MiB, step: 128KiB}
  hbm_channels: {from: 1, to: 8}
END

for name in bitcoin-otc collegemsg ${large:+as733 ecomm mathoverflow yago}; do
    for stages in all aggregation; do
        cat >whole.yaml <<END
workloads: [$(graph "$name")]
set: {stages: $stages}
engine: simulator
axes:
  fp_macs: [1024, 3072, 8192]
  fa_count: [2, 4, 8, 16]
  pa_macs: [64, 256]
  agg_buffer_bytes: [256KiB, 4MiB]
  feature_buffer_bytes: [256KiB, 2MiB]
  hbm_channels: [4, 8, 16]
END
        timed cosh sweep whole.yaml -o whole --force --format json
        regret=$(sed -n 's/^ *"regret": \([^,]*\),/\1/p' out)
        show "$name, $stages: $(field points_evaluated) simulated, regret $(calc "100 * $regret")%"
    done
done
