/* Reading edge lists in tests. `settings` is the inside of a YAML map, such as "snapshots: 2, lifetime: all". */
#pragma once

#include "tests/support/test.h"
#include "workloads/spec.h"

CoshGraph *test_read_graph(const char *workload, const char *settings, GError **error);

/* `expected` is either the graph in short, as "3 vertices, 1 types, 1 relations, edges 2 0 1", or its end; or else
 * "!" and a part of the message with which the workload is refused. */
#define CHECK_WORKLOAD(workload, settings, expected)                                                                   \
    test_workload_gives(workload, settings, expected, __FILE__, __LINE__)
void test_workload_gives(const char *workload, const char *settings, const char *expected, const char *file,
                         unsigned line);

/* The same for the text of one edge list, which is saved as e.csv. */
#define CHECK_EDGES(text, settings, expected) CHECK_WORKLOAD(test_write("e.csv", text), settings, expected)
