/* What a user wrote about a workload, and the graph that it describes. */
#pragma once

#include "model/graph/workload.h"
#include "workloads/edges/edge_list.h"
#include "workloads/text/yaml.h"

typedef struct CoshSpec CoshSpec;

/* The keys that shape the graph. With cosh_network_keys they are all the workload keys. */
extern const CoshKeyTable cosh_graph_keys;

/* `name` is a preset, a workload YAML file or an edge list. Reads no edges yet. */
CoshSpec *cosh_spec_open(const char *name, GError **error);
CoshSpec *cosh_spec_copy(const CoshSpec *spec);
void cosh_spec_free(CoshSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshSpec, cosh_spec_free)

/* Sets the graph or network key that `setting->key` names. */
bool cosh_spec_set(CoshSpec *spec, const CoshYaml *setting, GError **error);

/* A short name for tables: the preset's, the edge list's, or for a workload.yaml its folder's. */
const char *cosh_spec_name(const CoshSpec *spec);
const CoshNetwork *cosh_spec_network(const CoshSpec *spec);

/* Equal for two specs exactly when their graph keys and paths are, so that each graph is read once. */
char *cosh_spec_graph_identity(const CoshSpec *spec);

/* NULL-terminated: every file that the graph is read from, globs expanded. Empty for a generated graph. */
char **cosh_spec_files(const CoshSpec *spec, GError **error);

/* Reads or generates the graph. *snapshot_rule, freed by the caller, says in a few words how time was cut. */
CoshGraph *cosh_spec_build_graph(const CoshSpec *spec, char **snapshot_rule, GError **error);

/* The same, with more about what was read. The caller zeroes *reading before, and clears it after any outcome. */
CoshGraph *cosh_spec_read(const CoshSpec *spec, CoshReading *reading, GError **error);
