#!/bin/sh
# What --check costs beside a plain simulation; the rate is partials.
. "$(dirname "$0")/lib.sh"

compare() {
    timed cosh simulate "$@" --format json
    show "simulate $*" "$(field partials)" partials
    timed cosh simulate "$@" --format json --check
    show "  with --check" "$(field partials)" partials
}

compare social
compare finance --set stages=aggregation --set attention_spread=8
compare ecommerce --set gnn=htgnn --set layers=2 --set heads=4
[ -z "$graphs" ] || compare "$graphs/mathoverflow/workload.yaml"
[ -z "$large" ] || compare mag-scale
