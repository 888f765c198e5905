#!/bin/sh
# Rows a second through cosh inspect, for each form of edge list, and the time to open a small one.
. "$(dirname "$0")/lib.sh"

# edges ROWS VERTICES PROGRAM: awk's PROGRAM prints each row from s and d (skewed vertices), t (seconds) and i.
edges() {
    awk -v rows="$1" -v n="$2" "BEGIN { srand(1); for (i = 0; i < rows; i++) {
        s = int(n * rand() ^ 2); d = int(n * rand() ^ 2); t = int(rand() * 1e8); $3 } }"
}

# form LABEL FILE [OPTION...]
form() {
    label=$1
    shift
    timed cosh inspect "$@" --format json
    show "inspect: $label" "$(field rows)" rows
}

date='sprintf("%d-%02d-%02d", 2000 + t % 23, 1 + t % 12, 1 + int(t / 12) % 28)'
clock='sprintf("%02d:%02d:%02d", t / 7 % 24, t / 11 % 60, t / 13 % 60)'
rows=2000000
vertices=400000

edges 5000000 1000000 'print s, d, 1500000000 + t' >plain.txt
form "plain numbers, 5 million rows" plain.txt
gzip -1 plain.txt
form "the same in gzip" plain.txt.gz
edges 1000 100 'print s, d, t' >small.txt
form "plain numbers, 1000 rows" small.txt

# Each line: a label, the header, awk's statement for a row, and a --set.
while IFS='|' read -r label header row setting; do
    { printf '%b\n' "$header"; edges $rows $vertices "$row"; } >edges.csv
    form "$label" edges.csv ${setting:+--set "$setting"}
done <<FORMS
CSV with CR LF|src,dst,time\r|printf "%d,%d,%d\r\n", s, d, t|
sparse ids of 15 digits|src,dst,time|printf "9%07d%07d,9%07d%07d,%d\n", s, s * 7, d, d * 7, t|
text ids|src,dst,time|printf "user%d,user%d,%d\n", s, d, t|
ids that are URLs|src\tdst\ttime|printf "http://example.org/resource/%x\thttp://example.org/resource/%x\t%d\n", s, d, t|
ids with accents|src,dst,time|printf "Zoë %d,Zoë %d,%d\n", s, d, t|
every field in quotes|src,dst,time|printf "\"%d\",\"%d\",\"%d\"\n", s, d, t|
typed vertices and edges|src,dst,src_type,dst_type,edge_type,time|printf "%d,%d,v%d,v%d,action%d,%d\n", s, d, s % 3, d % 3, t % 20, t|
fractional times|src,dst,time|printf "%d,%d,%d.%05d\n", s, d, t, i % 99991|
decimal commas|src;dst;time|printf "%d;%d;%d,%05d\n", s, d, t, i % 99991|
dates|src,dst,time|print s "," d "," $date|
YYYYMMDD|src,dst,time|printf "%d,%d,%d%02d%02d\n", s, d, 2000 + t % 23, 1 + t % 12, 1 + t % 28|
date-times with zones|src,dst,time|print s "," d "," $date "T" $clock "+01:00"|
dates by time_format|src,dst,time|printf "%d,%d,%02d/%02d/%d %s\n", s, d, 1 + t % 28, 1 + t % 12, 2000 + t % 23, $clock|time_format=%d/%m/%Y %H:%M:%S
dates with a month's name|src,dst,time|printf "%d,%d,%d Mar %d\n", s, d, 1 + t % 28, 2000 + t % 23|
start and end|src,dst,start,end|printf "%d,%d,%d,%d\n", s, d, t, t * 1.3|
undirected|src,dst,time|printf "%d,%d,%d\n", s, d, t|undirected=true
1000 snapshots|src,dst,time|printf "%d,%d,%d\n", s, d, t % 1000|snapshots=each
FORMS

edges $rows $vertices 'print s, d >sprintf("day%d.txt", i / 4000)'
form "500 files of two columns" 'day*.txt'

for graph in ${graphs:+mathoverflow ecomm yago as733 collegemsg bitcoin-otc}; do
    form "$graph" "$graphs/$graph/workload.yaml"
done
