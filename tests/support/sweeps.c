#include "tests/support/sweeps.h"

#include "workloads/text/table.h"
#include "workloads/text/value.h"

G_GNUC_PRINTF(1, 0) static void write_files(const char *format, va_list arguments)
{
    g_autofree char *lines = g_strdup_vprintf(format, arguments);
    g_autofree char *text = g_strconcat(strstr(lines, "workloads:") ? "" : "workloads: [tiny.yaml]\n", lines, NULL);
    test_write("tiny.yaml", "vertices: 120\nmean_degree: 5\nsnapshots: 4\nchurn: 0.25\n");
    test_write("sweep.yaml", text);
}

void test_write_sweep(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_files(format, arguments);
    va_end(arguments);
}

json_t *test_sweep(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_files(format, arguments);
    va_end(arguments);
    return test_run_json("cosh sweep sweep.yaml -o out --force --threads 1 --format json");
}

json_t *test_read_rows(const char *path)
{
    g_autoptr(CoshTable) table = cosh_table_open(path, NULL, NULL);
    REQUIRE(table);
    const CoshRow *header = cosh_table_header(table);
    json_t *rows = json_array();
    g_autoptr(GError) error = NULL;
    for (const CoshRow *row = NULL; (row = cosh_table_next(table, &error));) {
        json_t *record = json_object();
        for (size_t i = 0; i < row->count; i++) {
            double number = 0;
            bool numeric = cosh_parse_number(row->fields[i], &number);
            json_object_set_new(record, header->fields[i], numeric ? json_real(number) : json_string(row->fields[i]));
        }
        json_array_append_new(rows, record);
    }
    CHECK(!error);
    return rows;
}

void test_same_results(const char *folder, const char *other)
{
    g_autoptr(TestRun) run = test_run("for file in points.csv pareto.csv verified.csv summary.json; do "
                                      "cmp %s/$file %s/$file || exit 1; done",
                                      folder, other);
    CHECK_THAT(run->status == 0, "%s%s", run->out, run->err);
}
