/* The work of `estimate` and `simulate`, which differ only in their engine. */
#pragma once

#include "explorer/cli/setup.h"

#define COSH_TAKES_TO_EVALUATE                                                                                         \
    (COSH_TAKES_KEYS | COSH_TAKES(POINTS) | COSH_TAKES(FORMAT) | COSH_TAKES(THREADS) | COSH_TAKES(TECHNOLOGY) |        \
     COSH_TAKES(CALIBRATION))

/* One design, from --design and --set. */
bool cosh_evaluate_single(const CoshOptions *options, CoshEngine engine, GError **error);

/* Each row of --points, on all cores, printed in the order of the rows. */
bool cosh_evaluate_points(const CoshOptions *options, CoshEngine engine, GError **error);
