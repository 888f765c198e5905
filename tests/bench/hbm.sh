#!/bin/sh
# The HBM model alone, on the kinds of traffic that cost it most and least.
. "$(dirname "$0")/lib.sh"

accesses=20000000
while read -r pattern channels request_bytes outstanding write_fraction; do
    printf 'pattern,channels,request_bytes,outstanding,write_fraction,accesses\n%s\n' \
        "$pattern,$channels,$request_bytes,$outstanding,$write_fraction,$accesses" >traffic.csv
    timed cosh crosscheck dram traffic.csv
    show "hbm: $pattern $request_bytes, $channels ch, $outstanding in flight, writes $write_fraction" \
        "$accesses" accesses
done <<EOF
random 8 256B 512 0
random 8 256B 32 0
random 8 256B 512 0.25
random 8 64B 512 0
random 8 64B 512 0.5
random 128 256B 8192 0
sequential 8 64KiB 512 0
sequential 8 64KiB 512 1
EOF
