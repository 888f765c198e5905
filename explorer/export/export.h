/* Writes a workload as an edge list and, beside it, a workload file that reads back to the same graph. */
#pragma once

#include "workloads/spec.h"

/* The workload file that goes with an edge list: g.yaml for g.csv or g.csv.gz. */
char *cosh_export_workload_path(const char *edges_path);

/* Refuses to replace any of the NULL-terminated `inputs` and, without `force`, any file but an unedited export. */
bool cosh_export_check_paths(const char *edges_path, char *const *inputs, bool force, GError **error);

/* `origin` is a line on where the graph came from. */
bool cosh_export(const CoshGraph *graph, const CoshNetwork *network, const char *origin, const char *edges_path,
                 GError **error);
