#!/bin/sh
# compare's six simulations, and what the advice adds to an estimate.
. "$(dirname "$0")/lib.sh"

for workload in social mag-scale ${graphs:+"$graphs/mathoverflow/workload.yaml"}; do
    name=$(basename "${workload%/workload.yaml}")
    timed cosh compare "$workload"
    show "compare $name"
    timed cosh estimate "$workload" --format csv
    show "estimate $name without advice"
    timed cosh estimate "$workload" --format json
    show "estimate $name with advice"
done
timed cosh claims social
show "claims social"
