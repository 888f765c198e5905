#include "explorer/accuracy/statistics.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

CoshErrorSummary cosh_summarize_errors(double *errors, size_t count)
{
    double bias = gsl_stats_mean(errors, 1, count);
    for (size_t i = 0; i < count; i++)
        errors[i] = fabs(errors[i]);
    gsl_sort(errors, 1, count);
    return (CoshErrorSummary){
        .mean = gsl_stats_mean(errors, 1, count),
        .median = gsl_stats_median_from_sorted_data(errors, 1, count),
        .p90 = gsl_stats_quantile_from_sorted_data(errors, 1, count, 0.9),
        .p95 = gsl_stats_quantile_from_sorted_data(errors, 1, count, 0.95),
        .worst = errors[count - 1],
        .bias = bias,
    };
}

double cosh_predicted_quantile(const double *sorted, size_t count, double share)
{
    /* n samples cut the line into n + 1 equally likely parts, whereas GSL spreads the shares over the n - 1 inside. */
    double inner_share = count > 1 ? (share * (double)(count + 1) - 1) / (double)(count - 1) : 0;
    return gsl_stats_quantile_from_sorted_data(sorted, 1, count, CLAMP(inner_share, 0, 1));
}

void cosh_range_include(CoshRange *range, CoshRange other)
{
    *range = (CoshRange){MIN(range->low, other.low), MAX(range->high, other.high)};
}

json_t *cosh_percent(double fraction)
{
    return cosh_json_number(round(fraction * 1e4) / 100);
}
