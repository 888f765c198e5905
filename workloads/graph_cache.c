#include "workloads/graph_cache.h"

typedef struct {
    CoshGraph *graph;
    char *snapshot_rule;
} Entry;

struct CoshGraphCache {
    GHashTable *by_identity;
};

static void entry_free(void *data)
{
    Entry *entry = data;
    cosh_graph_unref(entry->graph);
    g_free(entry->snapshot_rule);
    g_free(entry);
}

CoshGraphCache *cosh_graph_cache_new(void)
{
    CoshGraphCache *cache = g_new(CoshGraphCache, 1);
    cache->by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    return cache;
}

void cosh_graph_cache_free(CoshGraphCache *cache)
{
    g_hash_table_unref(cache->by_identity);
    g_free(cache);
}

CoshWorkload *cosh_graph_cache_workload(CoshGraphCache *cache, const CoshSpec *spec, char **snapshot_rule,
                                        GError **error)
{
    g_autofree char *identity = cosh_spec_graph_identity(spec);
    Entry *entry = g_hash_table_lookup(cache->by_identity, identity);
    if (!entry) {
        Entry built = {0};
        built.graph = cosh_spec_build_graph(spec, &built.snapshot_rule, error);
        if (!built.graph)
            return NULL;
        entry = g_new(Entry, 1);
        *entry = built;
        g_hash_table_insert(cache->by_identity, g_steal_pointer(&identity), entry);
    }
    CoshWorkload *workload = cosh_workload_new(entry->graph, cosh_spec_network(spec), error);
    if (workload)
        *snapshot_rule = g_strdup(entry->snapshot_rule);
    return workload;
}
