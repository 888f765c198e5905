/* Generated graphs for tests. */
#pragma once

#include "workloads/generator/generator.h"

/* 300 vertices of three types, three edge types, hubs, and eight snapshots of 1,200 edges. */
CoshGenerator test_small_generator(void);

/* Ends the test if the settings are refused. */
CoshGraph *test_generate(const CoshGenerator *generator);

/* The same numbering, windows and edges. */
bool test_graphs_equal(const CoshGraph *a, const CoshGraph *b);
