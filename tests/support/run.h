/* Running the program as a user would, in the test's scratch folder. */
#pragma once

#include "explorer/output/print.h"
#include "tests/support/test.h"

typedef struct {
    int status; /* the exit status, or -1 after a signal */
    char *out, *err;
} TestRun;

/* Runs a shell command line in which `cosh` is the program under test. */
TestRun *test_run(const char *format, ...) G_GNUC_PRINTF(1, 2);
void test_run_free(TestRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestRun, test_run_free)

/* Checks that a command line, which is no format, exits with status 0. */
void test_succeed(const char *line);

/* Runs a command line that must succeed and print JSON; otherwise ends the test. */
json_t *test_run_json(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A field that must be there, by a path such as "units.fp.area_mm2"; otherwise ends the test. */
double test_number(json_t *record, const char *path);
const char *test_text(json_t *record, const char *path);

/* Checks that the command line exits with status 2 and a message that has `part` in it. */
#define CHECK_REFUSED(part, ...) test_refused(test_run(__VA_ARGS__), part, __FILE__, __LINE__)
void test_refused(TestRun *run, const char *part, const char *file, unsigned line);

/* The first object of an array whose `field` is this text; otherwise ends the test. */
json_t *test_row(json_t *rows, const char *field, const char *text);
