#include "tests/fuzz/targets.h"
#include "tests/support/test.h"

/* The corpus holds the fuzzers' seeds and every input on which they once found a fault. A fault aborts. */
TEST(every_reader_keeps_its_promises_on_its_corpus)
{
    for (const FuzzTarget *target = fuzz_targets; target < fuzz_targets + fuzz_target_count; target++) {
        g_autofree char *folder = g_build_filename(test_source_path("tests/fuzz/corpus"), target->name, NULL);
        g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
        REQUIRE(files);
        for (const char *name = NULL; (name = g_dir_read_name(files));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autofree char *bytes = NULL;
            size_t length = 0;
            REQUIRE(g_file_get_contents(path, &bytes, &length, NULL));
            target->run(bytes, length);
        }
    }
}
