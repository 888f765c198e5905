#!/bin/sh
# Rows a second through `cosh estimate --points`, reading and writing included. The more values the designs share, the
# more of the model is remembered from earlier rows.
. "$(dirname "$0")/lib.sh"

rows=400000

# designs LEVELS: random designs in which each of twelve keys has so many values, from a quarter to four times its default.
designs() {
    awk -v rows=$rows -v levels="$1" 'BEGIN {
        print "fp_macs,fa_count,pa_macs,fgp_simd_units,agg_buffer_bytes,feature_buffer_bytes,gall_array_bytes," \
            "delta_array_bytes,common_array_bytes,max_tasks,hbm_channels,cvf_comparators"
        keys = split("3072 8 128 16 5242880 2097152 2048 2048 512 256 8 16", defaults, " ")
        for (row = 0; row < rows; row++)
            for (key = 1; key <= keys; key++)
                printf "%d%s", defaults[key] * 16 ^ (int(rand() * levels) / (levels - 1)) / 4, key < keys ? "," : "\n"
    }' >points.csv
}

for levels in 5 20 1000000; do
    designs $levels
    for threads in 1 "$(nproc)"; do
        timed cosh estimate "$(graph bitcoin-otc)" --points points.csv --format csv --threads "$threads"
        show "estimate --points, $levels values a key, $threads core(s)" $rows rows
    done
done
