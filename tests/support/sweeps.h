/* Writing small sweeps, and reading what they leave. */
#pragma once

#include "tests/support/run.h"

/* Writes the workload tiny.yaml, and sweep.yaml with these lines; unless they name workloads, it is on tiny.yaml. */
void test_write_sweep(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, then runs it afresh into the folder `out` and gives its summary. */
json_t *test_sweep(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A CSV file as an array of objects, with numbers as numbers and all else as text. */
json_t *test_read_rows(const char *path);

/* Checks that two folders' CSV files and summaries are the same, byte for byte. */
void test_same_results(const char *folder, const char *other);
