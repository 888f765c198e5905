#include "tests/support/edge_lists.h"

TEST(the_default_is_each_time_up_to_32_and_then_8_spans)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int t = 0; t < 32; t++)
        g_string_append_printf(text, "a v%d %d\n", t, t);
    g_autoptr(CoshGraph) graph = test_read_graph(test_write("e.csv", text->str), "", NULL);
    CHECK(graph && graph->snapshot_count == 32);
    CHECK_EDGES(g_string_append(text, "a b 32\n")->str, "", "edges 4 4 4 4 4 4 4 5");
    CHECK_EDGES("a b 5\nb c 5\n", "snapshots: 4", "edges 2");
    CHECK_EDGES("a b 0\nb c 9\n", "snapshots: 4", "edges 1 0 0 1");
}

TEST(a_time_on_a_boundary_belongs_to_the_later_snapshot)
{
    /* In doubles, (0.3 - 0.1) * 3 / (0.7 - 0.1) is below 1, and the first three stamps below are one number. */
    CHECK_EDGES("a b 0.1\na c 0.3\na d 0.7\n", "snapshots: 3", "edges 1 1 1");
    CHECK_EDGES("a b 1700000000000000000\na c 1700000000000000001\na d 1700000000000000002\n"
                "a e 1700000000000000004\n",
                "snapshots: 2", "edges 2 2");
    CHECK_EDGES("a b -9000000000000000000\na c -1\na d 0\na e 9000000000000000000\n", "snapshots: 2", "edges 2 2");
    CHECK_EDGES("a b 0\na c 0.333333333333333333\na d 0.333333333333333334\na e 1\n", "snapshots: 3", "edges 2 1 1");
    CHECK_EDGES("a b 2024-01-01T12:00+02:00\na c 2024-01-01T10:00Z\n", "", "edges 2");
}

TEST(random_times_follow_the_formula)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int run = 0; run < 30; run++) {
        int count = g_rand_int_range(random, 1, 40), length = g_rand_int_range(random, 1, 200), sizes[40] = {0};
        g_autoptr(GString) text = g_string_new(NULL);
        for (int row = 0; row < 100; row++) {
            int t = row < 2 ? row * length : g_rand_int_range(random, 0, length + 1);
            sizes[MIN(count - 1, t * count / length)]++;
            g_string_append_printf(text, "0 %d %de-2\n", row, t - 77);
        }
        g_autoptr(GString) expected = g_string_new("edges");
        for (int t = 0; t < count; t++)
            g_string_append_printf(expected, " %d", sizes[t]);
        g_autofree char *settings = g_strdup_printf("snapshots: %d", count);
        CHECK_EDGES(text->str, settings, expected->str);
    }
}

TEST(eight_digits_are_a_date_only_if_the_whole_column_is)
{
    const char *const dates = "a b 20231231\na c 20240101\na d 20240105\n";
    CHECK_EDGES(dates, "snapshots: 2", "edges 2 1");
    CHECK_EDGES(dates, "snapshots: 2, time_format: number", "edges 1 2");
    CHECK_EDGES(dates, "time_from: 2024-01-01", "3 vertices, 1 types, 1 relations, edges 1 1");
    CHECK_EDGES(dates, "time_to: 20240101", "3 vertices, 1 types, 1 relations, edges 1 1");
    CHECK_EDGES("a b 20231231\na c 20240101\na d 20240132\n", "snapshots: 2", "edges 1 2");
    CHECK_EDGES("a b 20231231\na c 2024-01-01\n", "", "!e.csv:2: the time \"2024-01-01\" is a date, unlike");
    CHECK_EDGES("a b 2024-01-01\na c 5\n", "", "!e.csv:2: the time \"5\" is a number, unlike");
}

TEST(an_edge_stays_for_its_lifetime_or_until_its_end)
{
    const char *const events = "a b 1\na c 2\na b 3\na d 4\n";
    CHECK_EDGES(events, "lifetime: 2", "edges 1 2 2 2");
    CHECK_EDGES(events, "lifetime: all", "edges 1 2 2 3");
    const char *const spans = "src,dst,start,end\na,b,1,2\na,c,2,\na,d,3,4\n";
    CHECK_EDGES(spans, "", "edges 1 2 2 2");
    CHECK_EDGES(spans, "lifetime: 2", "edges 1 2 3 2");
    CHECK_EDGES(spans, "time_from: 3", "3 vertices, 1 types, 1 relations, edges 2 2");
    CHECK_EDGES(spans, "time_to: 3", "edges 1 2 2");
    CHECK_EDGES("a b 1 2\na c 2\na d 3 4\n", "columns: [src, dst, start, end]", "edges 1 2 2 2");
    CHECK_EDGES("a b 20240101 20240102\na c 20240102 NULL\n", "columns: [src, dst, start, end]", "edges 1 2");
    CHECK_EDGES("a\tr\tb\t1990-##-##\t####-##-##\na\tr\tc\t1991-##-##\t1991-##-##\n",
                "columns: [src, edge_type, dst, start, end]", "edges 1 2");
    CHECK_EDGES("src,dst,valid_from,valid_to\na,b,2024-01-01,9999-12-31\na,c,2024-01-09,2024-01-09\n", "snapshots: 2",
                "edges 1 2");
    CHECK_EDGES("src,dst,start,end\na,b,2,1\n", "", "!e.csv:2: the edge ends before it starts");
}

TEST(a_range_includes_its_ends)
{
    const char *const dates = "a b 2024-01-30T23:00\na c 2024-01-31T23:00\na d 2024-02-01T00:00\n";
    CHECK_EDGES(dates, "time_to: 2024-01-31", "edges 1 1");
    CHECK_EDGES(dates, "time_to: 2024-01", "edges 1 1");
    CHECK_EDGES(dates, "time_from: '2024-01-31T23:00'", "edges 1 1");
    CHECK_EDGES(dates, "time_from: 2024", "!time_from is a bare number");
    CHECK_EDGES(dates, "time_from: 2025-01-01", "!the times run from 2024-01-30T23:00:00 to 2024-02-01");
    CHECK_EDGES(dates, "time_from: 2024-02-01, time_to: 2024-01-01", "!time_from is after time_to");
    CHECK_EDGES("a b 1234567890\na c 1334567890\n", "time_to: 2009-02-13", "edges 1");
    CHECK_EDGES("a b 1234567890000\n", "time_from: 2010-01-01", "!numbers in an unknown unit");
    CHECK_EDGES("a b 01/02/2024\na c 01/03/2024\n", "time_format: '%d/%m/%Y', time_to: 15/02/2024", "edges 1");
}

TEST(a_step_keeps_empty_snapshots)
{
    CHECK_EDGES("a b 1\na c 3\n", "time_step: 1, time_from: 0, time_to: 4", "edges 0 1 0 1 0");
    CHECK_EDGES("a b 2024-01-01T23:00\na c 2024-01-02T01:00\na d 2024-01-04\n", "time_step: 1d", "edges 1 1 0 1");
    CHECK_EDGES("a b 1\na c 3\n", "time_step: 1, snapshots: 2", "edges 1 1");
    CHECK_EDGES("a b 1\n", "time_step: 0", "!time_step cannot be \"0\"");
    CHECK_EDGES("a b 2024-01-01\n", "time_step: 7", "!time_step is a bare number");
}

TEST(files_without_times_are_snapshots_in_natural_order)
{
    test_write("day10.txt", "1 2\n1 3\n1 4\n");
    test_write("day9.txt", "# nothing happened\n");
    test_write("day2.txt", "# FromNodeId\tToNodeId\n1\t2\n");
    CHECK_WORKLOAD("day*.txt", "", "edges 1 0 3");
    CHECK_WORKLOAD("day*.txt", "time_from: 2", "edges 0 3");
    for (int day = 11; day < 48; day++) {
        g_autofree char *name = g_strdup_printf("day%d.txt", day);
        test_write(name, "1 2\n");
    }
    g_autoptr(CoshGraph) graph = test_read_graph("day*.txt", "", NULL);
    CHECK(graph && graph->snapshot_count == 40);
    test_write("day50.txt", "1 2 3\n");
    CHECK_WORKLOAD("day*.txt", "",
                   "!day50.txt:1: this file has times that are numbers and an earlier one has no times");
}
