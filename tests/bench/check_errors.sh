#!/bin/sh
# The errors that --check finds, for docs/networks.md: every network and dataflow, with default and tiny buffers.
. "$(dirname "$0")/lib.sh"
[ -n "$large" ] && [ -n "$graphs" ] || exit 0

echo dataflow,agg_buffer_bytes,agg_buffer_banks,feature_buffer_bytes,delta_array_bytes >designs.csv
for dataflow in flag snapshot race; do
    echo "$dataflow,5MiB,32,2MiB,2KiB"
    echo "$dataflow,2KiB,2,32KiB,16"
done >>designs.csv

for spread in 1 3 4 8; do
    for workload in finance as733 bitcoin-otc collegemsg yago; do
        [ "$workload" = finance ] || workload=$graphs/$workload/workload.yaml
        for gnn in dyhan htgnn mthg-pa; do
            cosh simulate "$workload" --check --points designs.csv --format csv \
                --set fallback_scope=off --set gnn=$gnn --set attention_spread=$spread
        done
    done >runs.csv
    # The check's four columns come last: outputs, max_error, non_finite, resums.
    awk -F, -v spread=$spread '$NF ~ /^[0-9]/ {
        runs++; outputs += $(NF - 3); broken += $(NF - 1); resums += $NF
        if ($(NF - 2) > worst) worst = $(NF - 2)
    } END {
        printf "spread %d: %d runs, %d outputs, worst error %.1e, %d not finite, %d re-sums\n",
            spread, runs, outputs, worst, broken, resums
    }' runs.csv
done
