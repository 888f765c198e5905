#!/bin/sh
# validate and calibrate, whose time should be that of their simulations, and what a trace adds to one.
. "$(dirname "$0")/lib.sh"

for workload in social ${graphs:+"$graphs/mathoverflow/workload.yaml"}; do
    name=$(basename "${workload%/workload.yaml}")
    timed cosh validate "$workload" --runs 64
    show "validate $name, 64 runs"
    timed cosh calibrate "$workload" --runs 64 -o fit.yaml
    show "calibrate $name, 64 runs"
    timed cosh simulate "$workload"
    show "simulate $name"
    timed cosh simulate "$workload" --trace timeline.json
    show "simulate $name --trace" "$(wc -l <timeline.json)" events
    timed cosh simulate "$workload" --dram-trace accesses.txt
    show "simulate $name --dram-trace" "$(wc -l <accesses.txt)" accesses
done
