/* Declaring tests, and what most of them need. Each test_*.c file is one CUnit suite. */
#pragma once

#include "model/error.h"

#include <CUnit/CUnit.h>
#include <math.h>

void test_register(const char *file, const char *name, CU_TestFunc function);

/* TEST(what_must_hold) { ... } */
#define TEST(name)                                                                                                     \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void register_##name(void)                                                     \
    {                                                                                                                  \
        test_register(__FILE__, #name, name);                                                                          \
    }                                                                                                                  \
    static void name(void)

bool test_check(bool holds, const char *file, unsigned line, const char *format, ...) G_GNUC_PRINTF(4, 5);
_Noreturn void test_abandon(void);
bool test_close(double actual, double expected, double tolerance, const char *file, unsigned line, const char *what);
bool test_contains(const char *text, const char *part, const char *file, unsigned line);

/* CHECK_THAT prints its message when it fails. REQUIRE ends the test. CHECK_CLOSE's tolerance is relative. */
#define CHECK_THAT(holds, ...) test_check(holds, __FILE__, __LINE__, __VA_ARGS__)
#define CHECK(holds) CHECK_THAT(holds, "%s", #holds)
#define REQUIRE(holds) ((holds) ? (void)CHECK(true) : (CHECK_THAT(false, "%s", #holds), test_abandon()))
#define CHECK_CLOSE(actual, expected, tolerance)                                                                       \
    test_close((double)(actual), (double)(expected), tolerance, __FILE__, __LINE__, #actual)
#define CHECK_EQUAL(actual, expected) CHECK_CLOSE(actual, expected, 0)
#define CHECK_CONTAINS(text, part) test_contains(text, part, __FILE__, __LINE__)

/* Says that the running test is skipped; return after it. */
void test_skip(const char *why);

/* The paths below live until the program ends. */

/* A file of the reference data in ../shared; if it is missing, skips the test and gives NULL. */
const char *test_shared_path(const char *relative);
const char *test_source_path(const char *relative);

/* Each test runs in a new, empty folder. This writes a file there and gives back `name`. */
const char *test_write(const char *name, const char *text);

/* A whole file; ends the test if it cannot be read. */
char *test_read(const char *path);
