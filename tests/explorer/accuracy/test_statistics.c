#include "explorer/accuracy/statistics.h"
#include "tests/support/test.h"

TEST(a_summary_is_of_magnitudes_but_for_the_bias)
{
    CoshErrorSummary summary = cosh_summarize_errors((double[]){-4, 1, 0, -2, 3}, 5);
    CHECK_CLOSE(summary.mean, 2, 1e-12);
    CHECK_EQUAL(summary.median, 2);
    CHECK_CLOSE(summary.p95, 3.8, 1e-12);
    CHECK_EQUAL(summary.worst, 4);
    CHECK_CLOSE(summary.bias, -0.4, 1e-12);
}

TEST(three_samples_predict_the_quartiles_and_nothing_beyond)
{
    const double sorted[] = {10, 20, 40};
    CHECK_EQUAL(cosh_predicted_quantile(sorted, 3, 0.25), 10);
    CHECK_EQUAL(cosh_predicted_quantile(sorted, 3, 0.625), 30);
    CHECK_EQUAL(cosh_predicted_quantile(sorted, 3, 0.95), 40);
}
