#!/bin/sh
# Rebuilding a report from a sweep's folder; the rate is rows of pareto.csv.
. "$(dirname "$0")/lib.sh"

# report LABEL: sweeps the file on standard input, then times its report.
report() {
    cat >sweep.yaml
    cosh sweep sweep.yaml -o folder --force >/dev/null 2>&1
    timed cosh report folder
    show "report, $1 ($(($(wc -c <folder/report.html) / 1024)) KiB)" "$(($(wc -l <folder/pareto.csv) - 1))" rows
}

sed 's/^keep_points:.*/keep_points: all/' "$root/sweeps/demo.yaml" | report "demo with every row kept"
report "four workloads" <"$root/sweeps/many-workloads.yaml"

# A faster clock always takes less time and more power, so each of these designs is on the front.
for step in 0.008 0.0008; do
    report "a front of $(calc "800 / $step" | xargs printf %.0f)" <<EOF
workloads: [social]
axes: {clock_mhz: {from: 200, to: 1000, step: $step}}
objectives: [latency_s, peak_power_w, energy_j]
keep_points: 1000
verify: 2
EOF
done
