/* The `edges` key: a path, a glob, an entry with its own keys, or a list of those. */
#pragma once

#include "workloads/edges/options.h"
#include "workloads/text/yaml.h"

/* Arrays of CoshEdgeFile, in which each path is a glob pattern. */
GPtrArray *cosh_edge_files_parse(const CoshYaml *edges, GError **error);
GPtrArray *cosh_edge_files_of_path(const char *path);

/* The files that the patterns match, in natural order of their names. Each pattern must match one at least. */
GPtrArray *cosh_edge_files_expand(const GPtrArray *patterns, GError **error);

/* The value of a `columns` key, as a list or as one line of words. */
char *cosh_edge_columns_of(const CoshYaml *node, GError **error);

/* The value of a key that is one piece of text. */
char *cosh_edge_text_of(const CoshYaml *node, GError **error);

/* Whether the name is that of a workload file rather than of an edge list. */
bool cosh_is_yaml_name(const char *path);
