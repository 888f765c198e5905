#!/bin/sh
# Time and memory of inspect, estimate and simulate on an edge list of 5 million rows and, with --large, of 50 million.
. "$(dirname "$0")/lib.sh"

for millions in 5 ${large:+50}; do
    awk -v rows="${millions}000000" 'BEGIN { srand(1); n = rows / 10; for (i = 0; i < rows; i++)
        print int(n * rand() ^ 2), int(n * rand() ^ 2), 1500000000 + int(rand() * 1e8) }' >edges.txt
    for command in inspect estimate simulate; do
        timed cosh $command edges.txt --set hbm_channels=32 --format json # the larger graph outgrows 8 channels
        show "$command: $millions million edges" "${millions}000000" edges
        if [ "$millions" = 5 ]; then
            echo "$wall_s $peak_mib" >"$command.base"
        else
            read -r base_s base_mib <"$command.base"
            printf '    %.1f times the time and %.1f times the memory of 5 million\n' \
                "$(calc "$wall_s / $base_s")" "$(calc "$peak_mib / $base_mib")"
        fi
    done
done
