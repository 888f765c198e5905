#include "explorer/output/file.h"
#include "tests/support/test.h"

static unsigned files_here(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

TEST(an_earlier_file_stays_whole_until_the_commit)
{
    for (int commit = 0; commit < 2; commit++) {
        CoshOutputFile *file = cosh_output_open(test_write("result", "old"), NULL);
        REQUIRE(file);
        fputs("new", cosh_output_stream(file));
        CHECK(!commit || cosh_output_commit(file, NULL));
        cosh_output_free(file);
        g_autofree char *text = test_read("result");
        CU_ASSERT_STRING_EQUAL(text, commit ? "new" : "old");
        CHECK_EQUAL(files_here(), 1);
    }
}

TEST(a_missing_folder_is_bad_input)
{
    g_autoptr(GError) error = NULL;
    REQUIRE(!cosh_write_file("nowhere/result", "x", 1, &error));
    CHECK(g_error_matches(error, COSH_ERROR, COSH_ERROR_INPUT));
    CHECK_CONTAINS(error->message, "nowhere/result");
}
