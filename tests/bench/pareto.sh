#!/bin/sh
# Rows a second through `cosh pareto`, reading and printing included. bench-front times the front alone.
. "$(dirname "$0")/lib.sh"

for shape in uniform plane; do
    awk -v shape=$shape 'BEGIN {
        print "a,b,c"
        for (i = 0; i < 1000000; i++) {
            a = rand(); b = rand()
            printf "%.9f,%.9f,%.9f\n", a, b, shape == "plane" ? 2 - a - b : rand()
        }
    }' >points.csv
    timed cosh pareto points.csv --minimize a,b,c
    show "pareto, 1e6 $shape points, $(($(wc -l <out) - 1)) kept" 1000000 rows
done
