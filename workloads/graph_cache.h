/* Workloads from specs, with each distinct graph read once. */
#pragma once

#include "workloads/spec.h"

typedef struct CoshGraphCache CoshGraphCache;

CoshGraphCache *cosh_graph_cache_new(void);
void cosh_graph_cache_free(CoshGraphCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshGraphCache, cosh_graph_cache_free)

/* The caller frees the workload and *snapshot_rule; both may outlive the cache. */
CoshWorkload *cosh_graph_cache_workload(CoshGraphCache *cache, const CoshSpec *spec, char **snapshot_rule,
                                        GError **error);
