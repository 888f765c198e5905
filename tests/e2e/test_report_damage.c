/* A damaged folder gives a message and leaves the report as it was. */
#include "explorer/report/report.h"
#include "tests/support/run.h"

static void sweep(void)
{
    test_write("sweep.yaml",
               "workloads: [social, finance]\nset: {vertices: 500}\nverify: 2\nconstraints: {area_mm2: {max: 45}}\n"
               "axes: {fp_macs: [256, 4096], agg_buffer_bytes: [256KiB, 1MiB]}\n");
    g_autoptr(TestRun) run = test_run("cosh sweep sweep.yaml -o out");
    REQUIRE(run->status == 0);
}

TEST(damage_is_named)
{
    static const char *const cases[][2] = {
        {"rm summary.json", "summary.json: no such file"},
        {"truncate -s 300 study.json", "study.json:1: "},
        {"echo [] >summary.json", "no format_version"},
        {"sed -i 's/\"format_version\": 1/\"format_version\": 2/' summary.json", "format version 2"},
        {"sed -i 's/\"identity\":\"/&0/' study.json", "differ in identity"},
        {"sed -i 's/\"constraints\"/\"limits\"/' summary.json", "'constraints' is missing"},
        {"sed -i 2d pareto.csv", "front_size"},
        {"sed -i 1s/,area_mm2,/,area,/ pareto.csv", "no column area_mm2"},
        {"sed -i '2s/[.]/x/g' verified.csv", "verified.csv:2: "},
    };
    sweep();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CHECK_REFUSED(cases[i][1], "rm -rf copy && cp -r out copy && (cd copy && %s) && cosh report copy", cases[i][0]);
        g_autoptr(TestRun) same = test_run("cmp out/report.html copy/report.html");
        CHECK_EQUAL(same->status, 0);
    }
}

/* Replaces the value that a seeded walk from the root ends at. */
static void spoil(json_t *node, GRand *random, json_t *junk)
{
    size_t count = json_is_array(node) ? json_array_size(node) : json_object_size(node);
    size_t index = (size_t)g_rand_int_range(random, 0, (int)count);
    void *entry = json_object_iter(node);
    for (size_t i = 0; entry && i < index; i++)
        entry = json_object_iter_next(node, entry);
    json_t *child = entry ? json_object_iter_value(entry) : json_array_get(node, index);
    if (json_array_size(child) + json_object_size(child) > 0 && g_rand_int_range(random, 0, 6) > 0)
        spoil(child, random, junk);
    else if (entry)
        json_object_iter_set(node, entry, junk);
    else
        json_array_set(node, index, junk);
}

TEST(no_edit_of_a_field_crashes_the_report)
{
    sweep();
    g_autoptr(json_t) junk =
        json_loads("[null, true, -1, 0, 1e308, 1e-308, 99999999999, \"\", \"<\", [], {}, [[]]]", 0, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t refused = 0;
    for (size_t round = 0; round < 240; round++) {
        const char *path = round % 2 ? "out/summary.json" : "out/study.json";
        g_autofree char *sound = test_read(path);
        g_autoptr(json_t) root = json_loads(sound, 0, NULL);
        spoil(root, random, json_array_get(junk, round / 2 % json_array_size(junk)));
        json_dump_file(root, path, 0);
        g_autoptr(GError) error = NULL;
        refused += !cosh_report_write("out", NULL, &error);
        CHECK(!error || error->code == COSH_ERROR_INPUT);
        test_write(path, sound);
    }
    CHECK(refused > 60);
}
