#include "tests/support/run.h"

TEST(the_counts_of_a_graph_worked_by_hand)
{
    /* Snapshots {ab, bc}, {ab}, {ab, ca}; the first two are one window. */
    test_write("orders.csv", "src,dst,time\na,b,1\nb,c,1\na,b,2\na,b,2\na,b,3\nc,a,3\n");
    g_autoptr(json_t) record = test_run_json("cosh inspect - --set window=2 --format json <orders.csv");
    CHECK_EQUAL(test_number(record, "rows"), 6);
    CHECK_EQUAL(test_number(record, "edges_total"), 5);
    CHECK_EQUAL(test_number(record, "edges_union"), 4);
    CHECK_CLOSE(test_number(record, "redundancy"), 0.2, 1e-12);
    CHECK_CLOSE(test_number(record, "change_rate"), (1.0 + 1) / (2 + 2), 1e-12);
    CHECK_CONTAINS(test_text(record, "snapshot_rule"), "one snapshot for each time, lifetime 1, window 2");
}

TEST(the_public_graphs_have_their_independent_counts)
{
    const char *folder = test_shared_path("graphs");
    if (!folder)
        return;
    g_autofree char *table = test_read(test_shared_path("graphs/expected.csv"));
    g_auto(GStrv) lines = g_strsplit(g_strstrip(table), "\n", -1);
    g_auto(GStrv) names = g_strsplit(g_strstrip(lines[0]), ",", -1);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) row = g_strsplit(*line, ",", -1);
        g_autoptr(json_t) record =
            test_run_json("cosh inspect '%s/%s' %s %s --format json", folder, row[0], *row[1] ? "--set" : "", row[1]);
        for (size_t i = 2; names[i]; i++)
            CHECK_THAT(fabs(test_number(record, names[i]) - g_ascii_strtod(row[i], NULL)) <= 5e-5, "%s of %s", names[i],
                       *line);
    }
}

TEST(files_as_people_save_them_give_one_graph)
{
    const char *folder = test_shared_path("inputs/same");
    g_autoptr(GDir) files = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
        g_autoptr(json_t) record = test_run_json("cosh inspect '%s/%s' --set snapshots=8 --format json", folder, name);
        CHECK_THAT(test_number(record, "vertices") == 10 && test_number(record, "relations") == 2 &&
                       test_number(record, "edges_total") == 80 && test_number(record, "edges_union") == 39 &&
                       fabs(test_number(record, "change_rate") - 0.8571) < 5e-5,
                   "%s", name);
    }
}

TEST(faulty_files_are_refused_with_their_cause)
{
    const char *const cases[][2] = {
        {"bad-time.csv", ":92: the time \"yesterday\""},
        {"day-or-month.csv", "time_format"},
        {"empty.csv", ": the file is empty"},
        {"four-unnamed-columns.txt", "columns: ["},
        {"header-only.csv", "no edges"},
        {"missing-vertex.csv", ":92: the dst vertex is empty"},
        {"short-row.csv", ":92: the row has 2 fields"},
        {"truncated.csv.gz", "is truncated"},
        {"unclosed-quote.csv", ":92: a quote is not closed"},
    };
    const char *folder = test_shared_path("inputs/refused");
    for (size_t i = 0; folder && i < G_N_ELEMENTS(cases); i++)
        CHECK_REFUSED(cases[i][1], "cosh inspect '%s/%s'", folder, cases[i][0]);
}
