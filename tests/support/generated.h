/* Generated graphs for tests. */
#pragma once

#include "model/graph/workload.h"
#include "workloads/generator/generator.h"

/* 300 vertices of three types, three edge types, hubs, and eight snapshots of 1,200 edges. */
CoshGenerator test_small_generator(void);

/* Ends the test if the settings are refused. */
CoshGraph *test_generate(const CoshGenerator *generator);

/* Ends the test if the settings are refused. */
CoshWorkload *test_generated_workload(const CoshGenerator *generator, const CoshNetwork *network);

/* The same numbering, windows and edges. */
bool test_graphs_equal(const CoshGraph *a, const CoshGraph *b);
