#!/bin/sh
# The simulator on one core with hidden_dim 128: partials a second, reading included, and memory for each edge.
. "$(dirname "$0")/lib.sh"

# run LABEL WORKLOAD [OPTION...]
run() {
    label=$1
    shift
    cosh inspect "$@" --format json >out
    edges=$(field edges_total)
    for dataflow in flag snapshot; do
        timed cosh simulate "$@" --set hidden_dim=128 --set dataflow=$dataflow --set fallback_scope=off --format json
        show "simulate $label, $dataflow" "$(field partials)" partials
    done
    [ "$edges" -lt 1000000 ] || echo "    $(calc "int($peak_mib * 1048576 / $edges)") B an edge at the peak"
}

# random_edges EDGES VERTICES [SNAPSHOTS]: uniformly random edges, so that nearly every read misses the buffer.
random_edges() {
    awk -v edges="$1" -v vertices="$2" -v snapshots="${3:-8}" 'BEGIN {
        srand(1)
        for (i = 0; i < edges; i++) print int(rand() * vertices), int(rand() * vertices), int(rand() * snapshots)
    }' >random.txt
}

for preset in social ecommerce finance citation; do
    run $preset $preset
done
for graph in ${graphs:+as733 bitcoin-otc collegemsg ecomm mathoverflow yago}; do
    run $graph "$graphs/$graph/workload.yaml"
done
random_edges 3000000 100000
run "3 M random edges, degree 30" random.txt
random_edges 3000000 300000
run "3 M random edges, degree 10" random.txt
run "the same, aggregation only" random.txt --set stages=aggregation
random_edges 2000000 20000 32
run "2 M random edges, degree 100, 32 snapshots" random.txt
if [ -n "$large" ]; then
    random_edges 3000000 1000000
    run "3 M random edges, degree 3" random.txt
    run mag-scale mag-scale
fi
