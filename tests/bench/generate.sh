#!/bin/sh
# Generating graphs and writing them out; the rate is rows of edges_total.
. "$(dirname "$0")/lib.sh"

generate() {
    timed cosh generate "$@" -o graph.csv --force
    show "generate $*" "$(($(wc -l <graph.csv) - 1))" rows
}

generate social
generate mag-scale
generate social --set vertices=100000 --set skew=0 --set locality=0 --set churn=1
generate finance --set vertices=2000 --set snapshots=1000
[ -z "$large" ] || generate social --set vertices=1000000 --set skew=0 --set locality=0 --set churn=1
