/* Summaries of errors. */
#pragma once

#include "explorer/output/print.h"
#include "model/analytic/calibration.h"

/* Of the errors' magnitudes; `bias` is the mean with their signs. */
typedef struct {
    double mean, median, p90, p95, worst, bias;
} CoshErrorSummary;

/* For at least one error. Overwrites them. */
CoshErrorSummary cosh_summarize_errors(double *errors, size_t count);

/* The value that a further sample falls below with probability `share`, within the range of the ascending samples. */
double cosh_predicted_quantile(const double *sorted, size_t count, double share);

/* Widens the range to include another. */
void cosh_range_include(CoshRange *range, CoshRange other);

/* A fraction as people read it in a table: in percent, to two decimals. */
json_t *cosh_percent(double fraction);
