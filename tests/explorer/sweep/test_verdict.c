#include "explorer/sweep/verdict.h"
#include "model/random/hash.h"
#include "tests/support/test.h"

TEST(geometric_means_agree_with_logarithms)
{
    for (size_t count = 1; count <= COSH_MAX_WORKLOADS; count++) {
        double values[COSH_MAX_WORKLOADS];
        long double sum = 0;
        for (size_t i = 0; i < count; i++) {
            values[i] = pow(10, 24 * cosh_hash_unit(cosh_hash(count, i)) - 12);
            sum += logl(values[i]);
        }
        CHECK_CLOSE(cosh_geometric_mean(values, count), expl(sum / count), 1e-14);
    }
    CHECK_EQUAL(cosh_geometric_mean((const double[]){0.1, 0.1, 0.1}, 3), 0.1);
    CHECK_EQUAL(cosh_geometric_mean((const double[]){5, 0}, 2), 0);
}

TEST(a_row_sums_up_its_workloads)
{
    CoshResult results[3] = {
        {.mode = COSH_MODE_FLAG, .bottleneck = COSH_UNIT_FP, .figures = {[COSH_FIGURE_CYCLES] = 1}},
        {.mode = COSH_MODE_SNAPSHOT, .bottleneck = COSH_UNIT_HBM, .figures = {[COSH_FIGURE_CYCLES] = 10}},
        {.mode = COSH_MODE_FLAG,
         .bottleneck = COSH_UNIT_HBM,
         .figures = {[COSH_FIGURE_CYCLES] = 101},
         .extrapolated = true},
    };
    CoshResult mean = cosh_mean_result(results, 3);
    CHECK(mean.mode == COSH_MODE_MIXED && mean.bottleneck == COSH_UNIT_HBM && mean.extrapolated);
    CHECK_EQUAL(mean.figures[COSH_FIGURE_CYCLES], 10);
    results[2].reason = "too small";
    CHECK(cosh_mean_result(results, 3).reason == results[2].reason);
}

TEST(a_constraint_holds_on_every_workload_and_allows_its_limit)
{
    CoshSweep sweep = {.workload_count = 2, .constraints = {{COSH_FIGURE_POWER_W, true, 20}}, .constraint_count = 1};
    CoshResult results[2] = {{.figures = {[COSH_FIGURE_POWER_W] = 1}}, {.figures = {[COSH_FIGURE_POWER_W] = 20}}};
    CHECK(cosh_is_feasible(&sweep, results));
    results[1].figures[COSH_FIGURE_POWER_W] = 21;
    CHECK(cosh_broken_constraint(&sweep, results) == sweep.constraints);
}
