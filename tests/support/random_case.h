/* Seeded random workloads and designs, for laws that must hold under both engines. */
#pragma once

#include "model/analytic/model.h"

typedef struct {
    CoshWorkload *workload;
    CoshModel *model;
    CoshDesign design; /* feasible */
} TestCase;

/* A small graph of any shape under any network; with `plain`, of one layer and fixed features. */
TestCase test_random_case(uint64_t seed, bool plain);
void test_case_clear(TestCase *random);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestCase, test_case_clear)

/* Ends the test if the simulation fails. */
CoshResult test_case_run(const TestCase *random, const CoshDesign *design, CoshEngine engine);
