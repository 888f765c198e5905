#!/bin/sh
# How closely the generator can be made to resemble each public graph, for docs/generator.md.
. "$(dirname "$0")/lib.sh"
[ -n "$graphs" ] || exit 0

# describe LABEL WORKLOAD...: in-degrees in the union of all snapshots, and the edges that leave and come back.
describe() {
    label=$1
    shift
    cosh generate "$@" -o edges.csv --force 2>err
    awk -F, 'NR > 1 {
        edge = $1 FS $2 FS $4
        if (!(edge in last)) degree[$2]++
        else if (last[edge] != $3 - 1) back[edge] = 1
        last[edge] = $3
    } END {
        for (edge in back) returns++
        print returns + 0 >"returns"
        for (target in degree) print degree[target]
    }' edges.csv | sort -n >degrees
    awk -v label="$label" -v returns="$(cat returns)" '{ degree[NR] = $1; edges += $1; single += $1 == 1 } END {
        printf "%-24s median %d, 99th percentile %d, largest %d, one edge %.0f%%, come back %.1f%%\n", label,
            degree[int((NR + 1) / 2)], degree[int(0.99 * NR + 0.5)], degree[NR], 100 * single / NR, 100 * returns / edges
    }' degrees
}

# The size, the change rate and the growth are the real graph's; the growth no more than that change rate allows.
while read -r name skew plateau locality reciprocity burstiness edge_types; do
    real=$graphs/$name/workload.yaml
    describe "$name" "$real"
    cosh inspect "$real" --format json >out
    steps=$(($(field snapshots) - 1))
    growth=$(sed -n '/"edges_per_snapshot"/,/]/s/^ *\([0-9][0-9]*\),*$/\1/p' out |
        awk -v least="$(calc "(1 - 0.95 * $(field change_rate)) ^ $steps")" 'NR == 1 { first = $1 } { growth = $1 / first }
            END { printf "%.2f", (growth < least ? least : growth > 1 / least ? 1 / least : growth) }')
    cat >like.yaml <<END
{vertices: $(field vertices), vertex_types: $(field vertex_types), snapshots: $(field snapshots), growth: $growth,
 mean_degree: $(calc "$(field edges_total) / $(field snapshots) / $(field vertices)"), churn: $(field change_rate),
 skew: $skew, plateau: $plateau, locality: $locality, reciprocity: $reciprocity, burstiness: $burstiness,
 edge_types: $edge_types}
END
    describe "  generated" like.yaml
done <<END
mathoverflow 1.3 40 0.3 0.3 0.3 3
ecomm 1.3 30 0.7 1 0.7 4
yago 0.7 0 0.9 0.2 0.25 10
as733 1.2 1 0.7 1 0.1 1
collegemsg 1.3 30 0.2 0.6 0.5 1
bitcoin-otc 1.2 8 0.6 0.8 0.4 1
END
