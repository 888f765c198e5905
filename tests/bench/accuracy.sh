#!/bin/sh
# The model against the simulator on fresh designs: the public graphs, and generated graphs that no calibration has
# seen, for both values of stages. Takes the number of designs for each workload; docs/accuracy.md used 200.
. "$(dirname "$0")/lib.sh"
runs=${1:-${large:+200}}
runs=${runs:-8}

# fresh NAME KEY=VALUE...: writes a generated workload.
fresh() {
    name=$1
    shift
    printf '%s\n' "$@" | sed 's/=/: /' >"fresh-$name.yaml"
}
fresh hubs vertices=7000 mean_degree=3 skew=1.2 plateau=3 edge_types=2 churn=0.3 seed=7001
fresh typed vertices=9000 mean_degree=1.5 vertex_types=3 edge_types=5 churn=0.55 gnn=htgnn seed=7002
fresh windows vertices=2500 mean_degree=4 snapshots=20 window=10 churn=0.1 gnn=mthg-pa seed=7003
fresh layers vertices=2000 mean_degree=4 edge_types=3 layers=2 heads=2 hidden_dim=96 feature_change_rate=0.05 seed=7004

# report LABEL: the cycles' and the energy's errors and the intervals in `out`, overall and for each group.
report() {
    awk -v label="$1" -F'[:,]' '
        { gsub(/[" ]/, "") }
        $1 == "workload" || $1 == "bottleneck" { name = $2 }
        { value[$1] = $2 }
        $1 == "interval_width" {
            printf "%-12s %-16s %5d runs  cycles %5.2f%% mean %5.1f%% p95  energy %5.2f%%  traffic %5.2f%%", label,
                name ? name : "overall", value["runs"], 100 * value["cycles_mean_error"], 100 * value["cycles_p95_error"],
                100 * value["energy_mean_error"], 100 * value["traffic_mean_error"]
            printf "  interval covers %3.0f%%, %4.1f%% wide\n", 100 * value["interval_coverage"], 100 * $2
        }' out
}

# by_dataflow LABEL: the mean error in cycles of each dataflow in pairs.csv, whose cells hold no commas.
by_dataflow() {
    awk -v label="$1" -F, '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        { error = $column["model_cycles"] / $column["sim_cycles"] - 1; name = $column["dataflow"] }
        { runs[name]++; sum[name] += error < 0 ? -error : error }
        END { for (name in runs)
            printf "%-12s %-16s %5d runs  cycles %5.2f%% mean\n", label, name, runs[name], 100 * sum[name] / runs[name] }
    ' pairs.csv | sort
}

for stages in all aggregation; do
    timed cosh validate ${graphs:+"$graphs"/*/workload.yaml} fresh-*.yaml --set stages=$stages --runs "$runs" \
        --seed 2028 -o pairs.csv --format json
    report $stages
    by_dataflow $stages
done

for gnn in htgnn mthg-pa; do
    timed cosh validate ${graphs:+"$graphs"/*/workload.yaml} fresh-hubs.yaml --set gnn=$gnn --runs $((runs / 4 + 1)) \
        --seed 2029 --format json
    report $gnn | grep overall
done

# The same fresh designs before and after a calibration on the graph itself.
for name in collegemsg yago; do
    timed cosh calibrate "$(graph $name)" --runs 64 -o fit.yaml
    for calibration in "" fit.yaml; do
        timed cosh validate "$(graph $name)" ${calibration:+--calibration "$calibration"} --runs "$runs" --seed 2030 \
            --format json
        report "${calibration:-shipped}" | sed -n 2p
    done
done
