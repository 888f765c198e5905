#include "explorer/advice/stand_in.h"

#include "model/random/hash.h"

/* A repeated edge takes its source from among this many vertices after the original's. */
#define CLOSE_BY 256

typedef struct {
    uint32_t src, dst;
    uint16_t relation;
    CoshSnapshotMask present;
} Edge;

struct CoshStandIn {
    const CoshGraph *graph;
    uint32_t fold, snapshot_count;
    double presence;        /* in how many snapshots an edge is, on average */
    uint32_t *first_vertex; /* as in CoshGraph, after folding */
    GArray *edges;          /* of Edge */
};

static uint64_t edge_count(const CoshWindow *window)
{
    return window->first_edge[window->target_count];
}

static uint64_t edges_in_snapshots(const CoshGraph *graph, const CoshWindow *window)
{
    uint64_t total = 0;
    for (uint32_t t = 0; t < window->snapshot_count; t++)
        total += graph->edges_per_snapshot[window->first_snapshot + t];
    return total;
}

static const CoshWindow *largest_window(const CoshGraph *graph)
{
    const CoshWindow *largest = graph->windows;
    for (const CoshWindow *window = graph->windows; window < graph->windows + graph->window_count; window++)
        if (window->snapshot_count == largest->snapshot_count && edge_count(window) > edge_count(largest))
            largest = window;
    return largest;
}

static uint32_t folded(const CoshStandIn *stand_in, uint32_t type, uint32_t vertex)
{
    return stand_in->first_vertex[type] + (vertex - stand_in->graph->first_vertex[type]) / stand_in->fold;
}

static void fold_edges(CoshStandIn *stand_in, const CoshWindow *window)
{
    const CoshGraph *graph = stand_in->graph;
    for (uint32_t i = 0; i < window->target_count; i++) {
        uint32_t target = window->targets[i], dst = folded(stand_in, cosh_graph_vertex_type(graph, target), target);
        if (target % stand_in->fold != cosh_mix(dst) % stand_in->fold)
            continue;
        Edge last = {.src = UINT32_MAX};
        for (uint64_t e = window->first_edge[i]; e < window->first_edge[i + 1]; e++) {
            uint16_t relation = window->relation[e];
            Edge edge = {folded(stand_in, graph->relations[relation].src_type, window->src[e]), dst, relation,
                         window->present[e]};
            if (edge.src != last.src || edge.relation != last.relation)
                g_array_append_val(stand_in->edges, edge);
            last = edge;
        }
    }
}

CoshStandIn *cosh_stand_in_new(const CoshGraph *graph, uint64_t most_edges)
{
    const CoshWindow *window = largest_window(graph);
    uint64_t total = edges_in_snapshots(graph, window);
    g_autoptr(CoshStandIn) stand_in = g_new(CoshStandIn, 1);
    *stand_in = (CoshStandIn){graph,
                              (uint32_t)(total / most_edges + 1),
                              window->snapshot_count,
                              (double)total / (double)edge_count(window),
                              g_new0(uint32_t, graph->vertex_type_count + 1),
                              g_array_new(FALSE, FALSE, sizeof(Edge))};
    for (uint32_t type = 0; type < graph->vertex_type_count; type++)
        stand_in->first_vertex[type + 1] = folded(stand_in, type, graph->first_vertex[type + 1] - 1) + 1;
    fold_edges(stand_in, window);
    return stand_in->edges->len > 0 ? g_steal_pointer(&stand_in) : NULL;
}

void cosh_stand_in_free(CoshStandIn *stand_in)
{
    g_array_unref(stand_in->edges);
    g_free(stand_in->first_vertex);
    g_free(stand_in);
}

uint32_t cosh_stand_in_fold(const CoshStandIn *stand_in)
{
    return stand_in->fold;
}

static void add_span(GArray *spans, const Edge *edge, int first, int last)
{
    CoshSpan span = {edge->src, edge->dst, (uint16_t)first, (uint16_t)last, edge->relation};
    g_array_append_val(spans, span);
}

static CoshGraph *build(const CoshStandIn *stand_in, uint32_t snapshot_count, GArray *spans, GError **error)
{
    const CoshGraph *graph = stand_in->graph;
    CoshGraphShape shape = {graph->vertex_type_count, stand_in->first_vertex, graph->relation_count,
                            graph->relations,         snapshot_count,         snapshot_count};
    if (spans->len == 0) {
        cosh_refuse(error, "the middle snapshots of this graph have no edge; cut time into fewer snapshots");
        return NULL;
    }
    return cosh_graph_new(&shape, &g_array_index(spans, CoshSpan, 0), spans->len, error);
}

static Edge repeated(const CoshStandIn *stand_in, Edge edge, uint64_t random)
{
    const uint32_t *type = &stand_in->first_vertex[stand_in->graph->relations[edge.relation].src_type];
    edge.src = type[0] + (uint32_t)((edge.src - type[0] + 1 + random % CLOSE_BY) % (type[1] - type[0]));
    return edge;
}

/* An edge may end at any time that leaves it in the window, so that every snapshot has about as many. */
CoshGraph *cosh_stand_in_with_lifetime(const CoshStandIn *stand_in, double lifetime, GError **error)
{
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(CoshSpan));
    int last_snapshot = (int)stand_in->snapshot_count - 1;
    double copies = stand_in->presence * (last_snapshot + lifetime) / (lifetime * stand_in->snapshot_count);
    for (guint i = 0; i < stand_in->edges->len; i++) {
        int count = MAX((int)(copies + cosh_hash_unit(cosh_mix(i))), i == 0);
        for (int copy = 0; copy < count; copy++) {
            uint64_t seed = cosh_hash(i, (uint64_t)copy);
            Edge edge = g_array_index(stand_in->edges, Edge, i);
            edge = copy ? repeated(stand_in, edge, seed) : edge;
            int length = (int)(lifetime + cosh_hash_unit(cosh_hash(seed, 0)));
            int end = (int)(cosh_hash_unit(cosh_hash(seed, 1)) * (last_snapshot + length));
            add_span(spans, &edge, MAX(end - length + 1, 0), MIN(end, last_snapshot));
        }
    }
    return build(stand_in, stand_in->snapshot_count, spans, error);
}

CoshGraph *cosh_stand_in_with_length(const CoshStandIn *stand_in, uint32_t count, GError **error)
{
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(CoshSpan));
    uint32_t first = (stand_in->snapshot_count - count) / 2;
    for (guint i = 0; i < stand_in->edges->len; i++) {
        const Edge *edge = &g_array_index(stand_in->edges, Edge, i);
        for (int t = 0; t < (int)count; t++)
            if (edge->present >> first >> t & 1)
                add_span(spans, edge, t, t);
    }
    return build(stand_in, count, spans, error);
}
