#include "tests/support/test.h"
#include "workloads/text/table.h"

#include <zlib.h>

/* The header and rows with | between fields and / after each, and then any error. */
static char *read_back(const char *path, bool as_numbers)
{
    static const char *const expected[] = {"fp_macs", "area_mm2", NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshTable) table = cosh_table_open(path, expected, &error);
    GString *text = g_string_new(NULL);
    for (const CoshRow *row = table ? cosh_table_header(table) : NULL; row && !error;
         row = error ? NULL : cosh_table_next(table, &error)) {
        for (size_t i = 0; i < row->count && !error; i++) {
            double value = 0;
            if (!as_numbers || row == cosh_table_header(table))
                g_string_append(text, row->fields[i]);
            else if (cosh_table_number(table, i, &value, &error))
                g_string_append_printf(text, "%g", value);
            g_string_append_c(text, i + 1 < row->count ? '|' : '/');
        }
    }
    return g_string_free(g_string_append(text, error ? error->message : ""), false);
}

#define CHECK_TABLE(text, as_numbers, expected)                                                                        \
    do {                                                                                                               \
        g_autofree char *found = read_back(test_write("t.csv", text), as_numbers);                                     \
        CHECK_THAT(strcmp(found, expected) == 0, "%s: got %s", text, found);                                           \
    } while (0)

TEST(a_table_reads_alike_however_it_was_saved)
{
    const char *const forms[] = {
        "fp_macs,note\n8,a\n16,b\n",
        "\357\273\277fp_macs,note\r\n8,a\r\n16,b",
        "fp_macs;note\r8;a\r16;b\r",
        "fp_macs\tnote\n8\ta\n\t\n16\tb\n\n",
        "fp_macs | note\n8 | a\n16 | b\n",
        "  fp_macs   note\n  8   a\n 16\tb \n",
        "\"fp_macs\" \"note\"\n8 \"a\"\n16  \"b\"\n",
        "\"fp_macs\", \"note\"\n\"8\", \"a\"\n\" 16 \",b\xc2\xa0\n",
        "sep=;\nfp_macs;note;\n8;a;\n16;b;\n;;\n",
        "Sweep of fp_macs and area_mm2\nExported,2024-01-31\n\nfp_macs,note\n8,a\n16,b\n",
        "# first\nfp_macs,note\n8,a\n# 12,c\n#a remark, of sorts, here\n16,b\n",
        "# fp_macs,note\n8,a\n16,b\n",
        "```csv\nfp_macs,note\n8,a\nfp_macs,note\n16,b\n```\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        CHECK_TABLE(forms[i], false, "fp_macs|note/8|a/16|b/");
}

TEST(quotes_keep_separators_quotes_and_line_ends)
{
    CHECK_TABLE("fp_macs,note\n1,\"a,\"\"b\"\"\n\n# c\"\n2,5\" disk\n3,\"\"\n", false,
                "fp_macs|note/1|a,\"b\"\n\n# c/2|5\" disk/3|/");
}

TEST(one_column_and_unexpected_names_are_tables_too)
{
    CHECK_TABLE("fp_macs\n5 MiB\n6 MiB\n", false, "fp_macs/5 MiB/6 MiB/");
    CHECK_TABLE("My designs;;\n;;\nx;y;z\n1;2;3\n", false, "x|y|z/1|2|3/");
    CHECK_TABLE(",x\n0,5\n1,6\n", false, "|x/0|5/1|6/");
}

TEST(decimal_commas_are_read_only_where_they_are_clear)
{
    CHECK_TABLE("fp_macs;x\n1,5;1,234\n", true, "fp_macs|x/1.5|1.234/");
    CHECK_TABLE("fp_macs;x\n1.5;1.234\n", true, "fp_macs|x/1.5|1.234/");
    CHECK_TABLE("fp_macs;x\n1.125;2\n", true, "fp_macs|x/1.125|2/");
    CHECK_TABLE("fp_macs\n0,125\n", true, "fp_macs/0.125/");
    const char *const unclear[] = {"fp_macs,x\n\"1,234\",2\n", "fp_macs;x\n1,234;2\n", "fp_macs;x\n1.234;2,5\n",
                                   "fp_macs;x\n1.000;2\n500;3\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(unclear); i++) {
        g_autofree char *found = read_back(test_write("t.csv", unclear[i]), true);
        CHECK_CONTAINS(found, "t.csv:2: the mark in 1");
    }
}

TEST(faults_name_their_line_and_cause)
{
    const char *const cases[][2] = {
        {"", "t.csv: the file is empty"},
        {"fp_macs,x\n1,2\n\n3\n", "t.csv:4: the row has 1 field where"},
        {"fp_macs,x\n1,2\n3,4,5\n", "t.csv:3: the row has 3 fields"},
        {"fp_macs,x\n1,2\n\"3,4\n5,6\n", "t.csv:3: a quote is not closed"},
        {"fp_macs,x\n\"3,4\n\"5\",6\n", "t.csv:2: a quote is not closed"},
        {"fp_macs,FP MACs,fp_macs\n1,2,3\n", "t.csv:1: two columns are named fp_macs"},
        {"fp_macs,x\n1,2\n#3,4\n", "t.csv:3: a line that starts with # may be"},
        {"x,fp_macs\n1,2\nTotal,2\n", "t.csv:3: this looks like a row of totals"},
        {"fp_macs,x\n1,caf\xe9\n", "t.csv:2: field 2 is not UTF-8"},
        {"1,2\n3,4\nfp_macs,x\n5,6\n", "t.csv:3: this looks like the header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = read_back(test_write("t.csv", cases[i][0]), false);
        CHECK_CONTAINS(found, cases[i][1]);
    }
    REQUIRE(g_file_set_contents("wide.csv", "\xff\xfex\0,\0y\0", 8, NULL));
    g_autofree char *found = read_back("wide.csv", false);
    CHECK_CONTAINS(found, "wide.csv:1: a NUL byte");
}

TEST(columns_are_found_by_loose_names)
{
    g_autoptr(CoshTable) table = cosh_table_open(test_write("t.csv", "x,FP MACs,Area-mm2\n1,2,3\n"), NULL, NULL);
    REQUIRE(table);
    CHECK(cosh_table_column(table, "fp_macs") == 1 && cosh_table_column(table, "area_mm2") == 2);
    CHECK(cosh_table_column(table, "fp") == -1);
}

/* Rows of 7 bytes put a buffer's end at every place in a row, between CR and LF too. */
TEST(no_row_is_lost_between_buffers_and_a_cut_gzip_is_refused)
{
    enum { ROWS = 150000 };
    gzFile file = gzopen("t.gz", "wb1");
    gzputs(file, "fp_macs,x\r\n");
    for (int i = 0; i < ROWS; i++)
        gzprintf(file, "%03d,x\r\n", i % 1000);
    gzclose(file);
    g_autoptr(CoshTable) table = cosh_table_open("t.gz", NULL, NULL);
    REQUIRE(table);
    uint64_t right = 0;
    for (const CoshRow *row = NULL; (row = cosh_table_next(table, NULL));)
        right += g_ascii_strtoull(row->fields[0], NULL, 10) == (row->line - 2) % 1000;
    CHECK_EQUAL(right, ROWS);

    g_autofree char *bytes = NULL;
    size_t length = 0;
    REQUIRE(g_file_get_contents("t.gz", &bytes, &length, NULL));
    REQUIRE(g_file_set_contents("cut.gz", bytes, (gssize)length - 4, NULL));
    g_autofree char *found = read_back("cut.gz", false);
    CHECK(g_str_has_suffix(found, "cut.gz: the gzip file is truncated; download or compress it again"));
}
