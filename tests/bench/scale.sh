#!/bin/sh
# Time and memory of inspect, estimate and simulate on an edge list of 5 million rows and, with --large, of 50 million.
. "$(dirname "$0")/lib.sh"

# The median of three runs by wall time, which varies with how fast the kernel hands out fresh pages.
measure() {
    for run in 1 2 3; do
        timed cosh "$1" edges.txt --set hbm_channels=32 --format json # the larger graph outgrows 8 channels
        echo "$wall_s $cpu_s $user $peak_mib"
    done | sort -g | sed -n 2p >"$1.$millions"
    read -r wall_s cpu_s user peak_mib <"$1.$millions"
}

for millions in 5 ${large:+50}; do
    awk -v rows="${millions}000000" 'BEGIN { srand(1); n = rows / 10; for (i = 0; i < rows; i++)
        print int(n * rand() ^ 2), int(n * rand() ^ 2), 1500000000 + int(rand() * 1e8) }' >edges.txt
    for command in inspect estimate simulate; do
        measure $command
        show "$command: $millions million edges" "${millions}000000" edges
        [ "$millions" = 5 ] || paste $command.50 $command.5 | awk '{
            printf "    over 5 million: %.1f times the wall time, %.1f the user time, %.1f the memory\n",
                $1 / $5, $3 / $7, $4 / $8 }'
    done
done
