/* Where a limit can be reached in a moment the input never ends, so only a refusal while streaming passes. */
#include "tests/support/run.h"

#ifdef __SANITIZE_ADDRESS__
#define CAPPED "timeout 60 cosh" /* the sanitizer itself reserves terabytes */
#else
#define CAPPED "timeout 60 sh -c 'ulimit -v 2097152; exec cosh \"$@\"' -"
#endif

#define ENDLESS(header, row) "awk 'BEGIN { print \"" header "\"; for (i = 0; ; i++) print " row " }' 2>awk.log | "

TEST(endless_lines_and_fields_are_refused)
{
    CHECK_REFUSED("input:1: the line is past the limit", "tr '\\0' x </dev/zero 2>tr.log | " CAPPED " inspect -");
    CHECK_REFUSED("input:1: the line is past the limit",
                  "head -c 9999999 /dev/zero | tr '\\0' 1 | gzip | " CAPPED " inspect -");
    CHECK_REFUSED("/dev/zero:1: a NUL byte", CAPPED " inspect /dev/zero");
    CHECK_REFUSED("input:2: a quote is not closed", ENDLESS("src,dst\\n\\\"x", "i \",1\"") CAPPED " inspect -");
    g_autofree char *commas = g_strnfill(20000, ',');
    CHECK_REFUSED(":3: the row is past the limit of 16384 columns", "printf 'src,dst\\na,b\\na%sb' | cosh inspect -",
                  commas);
    CHECK_REFUSED(":1: a vertex id is past the limit", "printf 'x%%05000d,b' 1 | cosh inspect -");
}

TEST(a_stream_is_refused_at_the_row_that_crosses_a_limit)
{
    CHECK_REFUSED("input:65537: one snapshot for each time is past the limit",
                  ENDLESS("src dst time", "1, 2, i") CAPPED " inspect - --set snapshots=each");
    CHECK_REFUSED("input:65537: past the limit of 65535 edge types",
                  ENDLESS("src dst edge_type", "1, 2, i") CAPPED " inspect -");
    CHECK_REFUSED("input:65537: past the limit of 65535 relations",
                  ENDLESS("src dst src_type dst_type", "1, 2, i %% 999, int(i / 999)") CAPPED " inspect -");
}

TEST(a_small_file_cannot_ask_for_a_huge_graph)
{
    g_autoptr(TestRun) made =
        test_run("awk 'BEGIN { for (i = 0; i < 70000; i++) print i, 0, 0; print 0, 1, 1 }' >e.txt");
    REQUIRE(made->status == 0);
    CHECK_REFUSED("snapshots cannot be", "cosh inspect e.txt --set snapshots=1000000000");
    CHECK_REFUSED("e.txt: a time_step of 1e-9 is past the limit", "cosh inspect e.txt --set time_step=1e-9");
    CHECK_REFUSED("edges in all, past the limit", CAPPED " inspect e.txt --set snapshots=65535 --set lifetime=all");
#ifndef __SANITIZE_ADDRESS__
    g_autoptr(TestRun) run = test_run(CAPPED " inspect e.txt --set snapshots=50000 --set lifetime=all --set window=1");
    CHECK(run->status == 1);
    CHECK_CONTAINS(run->err, "e.txt: out of memory");
#endif
}
