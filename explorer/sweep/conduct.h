/* A sweep from its file to its report. */
#pragma once

#include "explorer/cli/options.h"
#include "explorer/sweep/cluster/cluster.h"

/* Every rank calls it. After Ctrl-C it writes the results so far, marked partial, and then fails. */
bool cosh_conduct_sweep(const CoshOptions *options, const CoshCluster *cluster, GError **error);
