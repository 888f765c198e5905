/* Runs the suites whose file names end with the argument, or all. Exit status 77 means that every test skipped. */
#include "tests/support/test.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <gsl/gsl_errno.h>

typedef struct {
    const char *file, *name;
    CU_TestFunc function;
} Test;

static GArray *tests;
static unsigned skipped;
static char *scratch;

void test_register(const char *file, const char *name, CU_TestFunc function)
{
    if (!tests)
        tests = g_array_new(FALSE, FALSE, sizeof(Test));
    Test test = {file, name, function};
    g_array_append_val(tests, test);
}

bool test_check(bool holds, const char *file, unsigned line, const char *format, ...)
{
    g_autofree char *message = NULL;
    if (!holds) {
        va_list arguments;
        va_start(arguments, format);
        message = g_strdup_vprintf(format, arguments);
        va_end(arguments);
    }
    CU_assertImplementation(holds, line, holds ? "" : message, file, "", CU_FALSE);
    return holds;
}

void test_abandon(void)
{
    CU_FAIL_FATAL("the test cannot go on");
    g_assert_not_reached();
}

bool test_close(double actual, double expected, double tolerance, const char *file, unsigned line, const char *what)
{
    return test_check(fabs(actual - expected) <= tolerance * fabs(expected), file, line, "%s is %.17g, not %.17g", what,
                      actual, expected);
}

bool test_contains(const char *text, const char *part, const char *file, unsigned line)
{
    return test_check(text && strstr(text, part), file, line, "\"%s\" is not in \"%.600s\"", part, text ? text : "");
}

void test_skip(const char *why)
{
    printf("SKIPPED: %s ", why);
    skipped++;
}

const char *test_source_path(const char *relative)
{
    g_autofree char *path = g_canonicalize_filename(relative, COSH_SOURCE_DIR);
    return g_intern_string(path);
}

const char *test_shared_path(const char *relative)
{
    g_autofree char *in_shared = g_build_filename("..", "shared", relative, NULL);
    const char *path = test_source_path(in_shared);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    g_autofree char *why = g_strdup_printf("needs %s", in_shared);
    test_skip(why);
    return NULL;
}

const char *test_write(const char *name, const char *text)
{
    (void)remove(name); /* without flags, GLib 2.74 does not truncate */
    REQUIRE(g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
    return name;
}

char *test_read(const char *path)
{
    char *text = NULL;
    if (!CHECK_THAT(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path))
        test_abandon();
    return text;
}

static void enter_scratch(void)
{
    scratch = g_dir_make_tmp("cosh-test-XXXXXX", NULL);
    if (!scratch || g_chdir(scratch) != 0)
        g_error("cannot make a scratch folder");
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *walk)
{
    return g_remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_clear_pointer(&scratch, g_free);
}

int main(int argc, char **argv)
{
    gsl_set_error_handler_off();
    CU_initialize_registry();
    for (guint i = 0; tests && i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        if ((argc > 1 && !g_str_has_suffix(test->file, argv[1])) || (argc > 2 && !strstr(test->name, argv[2])))
            continue;
        CU_pSuite suite = CU_get_suite(test->file);
        if (!suite)
            suite = CU_add_suite_with_setup_and_teardown(test->file, NULL, NULL, enter_scratch, remove_scratch);
        CU_add_test(suite, test->name, test->function);
    }
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    unsigned run = CU_get_number_of_tests_run();
    bool failed = run == 0 || CU_get_number_of_failures() > 0;
    CU_cleanup_registry();
    if (failed)
        return 1;
    return skipped >= run ? 77 : 0;
}
