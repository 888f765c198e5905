# Sourced by every benchmark. Puts the built cosh on PATH and moves to an empty folder that is removed at the end.
#   root     the checkout            graphs   the public graphs, or empty if they are not there
#   large    1 when scripts/bench was given --large, for cases that take minutes
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=${COSH_BUILD:-$root/build}/bin:$PATH
graphs=$(cd "${COSH_GRAPHS:-$root/../shared/graphs}" 2>/dev/null && pwd || true)
large=${COSH_BENCH_LARGE:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# timed COMMAND...: runs it with its output in the file `out`, and sets wall_s, cpu_s and peak_mib.
timed() {
    start=$(date +%s.%N)
    env time -f '%U %S %M' -o usage "$@" >out 2>err || { cat err >&2; exit 1; }
    wall_s=$(calc "$(date +%s.%N) - $start")
    read -r user system kib <usage
    cpu_s=$(calc "$user + $system")
    peak_mib=$((kib / 1024))
}

calc() {
    awk "BEGIN { printf \"%.6g\", $1 }"
}

# field NAME: a top-level field of the JSON object in `out`.
field() {
    sed -n "s/^  \"$1\": \"\{0,1\}\([^\",]*\).*/\1/p" out
}

# show LABEL [COUNT UNIT]: a line for the last timed command, with COUNT over its wall time.
show() {
    printf '%-60s %8.3f s %8.2f s cpu %6d MiB' "$1" "$wall_s" "$cpu_s" "$peak_mib"
    [ $# -lt 3 ] || printf ' %10.3f M %s/s' "$(calc "$2 / $wall_s / 1e6")" "$3"
    echo
}

# graph NAME: the public graph's workload file, or without the public graphs a preset.
graph() {
    if [ -n "$graphs" ]; then echo "$graphs/$1/workload.yaml"; else echo social; fi
}
