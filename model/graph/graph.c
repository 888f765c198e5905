#include "model/graph/graph.h"

#include "model/graph/limits.h"
#include "model/graph/span_sort.h"

#include <inttypes.h>

/* One test and not three, as the target alone changes too irregularly for a branch. */
static bool same_edge(const CoshSpan *a, const CoshSpan *b)
{
    return ((a->dst ^ b->dst) | (a->src ^ b->src) | (uint32_t)(a->relation ^ b->relation)) == 0;
}

/* Joins the sorted spans of an edge that overlap or touch, and returns how many are left. */
static size_t merge_spans(CoshSpan *spans, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && same_edge(&spans[kept - 1], &spans[i]) && spans[i].first <= spans[kept - 1].last + 1)
            spans[kept - 1].last = MAX(spans[kept - 1].last, spans[i].last);
        else
            spans[kept++] = spans[i];
    }
    return kept;
}

/* Turns count + 1 marks into new numbers: entry i becomes the number of marked entries before it. */
static uint32_t number_marked(uint32_t *marks, uint32_t count)
{
    uint32_t marked = 0;
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t mark = marks[i];
        marks[i] = marked;
        marked += mark;
    }
    return marked;
}

static bool keep_used_vertices(CoshGraph *graph, const CoshGraphShape *shape, CoshSpan *spans, size_t count,
                               GError **error)
{
    uint32_t given = shape->first_vertex[shape->vertex_type_count];
    g_autofree uint32_t *number = cosh_try_array((size_t)given + 1, sizeof *number, error);
    if (!number)
        return false;
    for (size_t i = 0; i < count; i++)
        number[spans[i].src] = number[spans[i].dst] = 1;
    graph->vertex_count = number_marked(number, given);
    for (size_t i = 0; i < count && graph->vertex_count < given; i++) {
        spans[i].src = number[spans[i].src];
        spans[i].dst = number[spans[i].dst];
    }
    graph->first_vertex = g_new0(uint32_t, shape->vertex_type_count + 1);
    for (uint32_t type = 1; type <= shape->vertex_type_count; type++) {
        uint32_t end = number[shape->first_vertex[type]];
        if (end > graph->first_vertex[graph->vertex_type_count])
            graph->first_vertex[++graph->vertex_type_count] = end;
    }
    return true;
}

/* Follows keep_used_vertices: an edge's own ends tell the new types of its relation. */
static void keep_used_relations(CoshGraph *graph, const CoshGraphShape *shape, CoshSpan *spans, size_t count)
{
    uint32_t edge_types = 0;
    for (uint32_t r = 0; r < shape->relation_count; r++)
        edge_types = MAX(edge_types, shape->relations[r].edge_type + 1U);
    g_autofree uint32_t *number = g_new0(uint32_t, shape->relation_count + 1);
    g_autofree uint32_t *type_number = g_new0(uint32_t, edge_types + 1);
    g_autofree size_t *example = g_new0(size_t, shape->relation_count);
    for (size_t i = 0; i < count; i++) {
        uint16_t r = spans[i].relation;
        if (!number[r]) {
            number[r] = type_number[shape->relations[r].edge_type] = 1;
            example[r] = i;
        }
    }
    graph->relation_count = number_marked(number, shape->relation_count);
    graph->edge_type_count = number_marked(type_number, edge_types);
    graph->relations = g_new(CoshRelation, graph->relation_count);
    for (uint32_t r = 0; r < shape->relation_count; r++)
        if (number[r + 1] > number[r])
            graph->relations[number[r]] = (CoshRelation){
                .src_type = (uint16_t)cosh_graph_vertex_type(graph, spans[example[r]].src),
                .edge_type = (uint16_t)type_number[shape->relations[r].edge_type],
                .dst_type = (uint16_t)cosh_graph_vertex_type(graph, spans[example[r]].dst),
            };
    for (size_t i = 0; i < count && graph->relation_count < shape->relation_count; i++)
        spans[i].relation = (uint16_t)number[spans[i].relation];
}

/* Counts from where spans begin and end, so that an oversized graph is known before any of it is built. */
static void count_snapshots(CoshGraph *graph, const CoshSpan *spans, size_t count)
{
    g_autofree uint64_t *begun = g_new0(uint64_t, graph->snapshot_count);
    g_autofree uint64_t *ended = g_new0(uint64_t, graph->snapshot_count);
    for (size_t i = 0; i < count; i++) {
        begun[spans[i].first]++;
        ended[spans[i].last]++;
    }
    uint64_t *edges = graph->edges_per_snapshot = g_new(uint64_t, graph->snapshot_count);
    uint64_t changed = 0, in_either = 0;
    graph->edges_total = edges[0] = begun[0];
    for (uint32_t t = 1; t < graph->snapshot_count; t++) {
        edges[t] = edges[t - 1] - ended[t - 1] + begun[t];
        graph->edges_total += edges[t];
        changed += ended[t - 1] + begun[t];
        in_either += edges[t - 1] + begun[t];
    }
    graph->change_rate = in_either ? (double)changed / (double)in_either : 0;
}

/* The windows that a span reaches and no earlier span of its edge does: `begin` up to `end`. */
typedef struct {
    uint32_t begin, end;
} WindowRange;

static inline WindowRange new_windows(const CoshSpan *spans, size_t i, const uint16_t *window_of)
{
    WindowRange range = {window_of[spans[i].first], window_of[spans[i].last] + 1U};
    if (i > 0 && same_edge(&spans[i - 1], &spans[i]))
        range.begin = MAX(range.begin, window_of[spans[i - 1].last] + 1U);
    return range;
}

typedef struct {
    uint64_t edges;
    uint32_t targets, latest_target; /* the latter plus 1 */
} WindowSize;

static WindowSize *measure_windows(const CoshGraph *graph, const uint16_t *window_of, const CoshSpan *spans,
                                   size_t count)
{
    WindowSize *sizes = g_new0(WindowSize, graph->window_count);
    for (size_t i = 0; i < count; i++) {
        WindowRange range = new_windows(spans, i, window_of);
        for (WindowSize *size = sizes + range.begin; size < sizes + range.end; size++) {
            size->edges++;
            size->targets += size->latest_target != spans[i].dst + 1;
            size->latest_target = spans[i].dst + 1;
        }
    }
    return sizes;
}

/* All windows share one block, which the first owns: a graph too large for memory then fails here and at once. */
static bool allocate_edges(CoshGraph *graph, const WindowSize *sizes, GError **error)
{
    for (uint32_t w = 0; w < graph->window_count; w++)
        graph->edges_union += sizes[w].edges;
    CoshWindow *windows = graph->windows;
    size_t edge_bytes = sizeof *windows->present + sizeof *windows->src + sizeof *windows->relation;
    windows->present = cosh_try_array(graph->edges_union, edge_bytes, error);
    if (!windows->present)
        return false;
    windows->src = (uint32_t *)(windows->present + graph->edges_union);
    windows->relation = (uint16_t *)(windows->src + graph->edges_union);
    for (uint32_t w = 1; w < graph->window_count; w++) {
        windows[w].present = windows[w - 1].present + sizes[w - 1].edges;
        windows[w].src = windows[w - 1].src + sizes[w - 1].edges;
        windows[w].relation = windows[w - 1].relation + sizes[w - 1].edges;
    }
    return true;
}

/* One block again. */
static bool allocate_targets(CoshGraph *graph, const WindowSize *sizes, GError **error)
{
    size_t entries = graph->window_count;
    for (uint32_t w = 0; w < graph->window_count; w++)
        entries += sizes[w].targets;
    CoshWindow *windows = graph->windows;
    windows->first_edge = cosh_try_array(entries, sizeof *windows->first_edge + sizeof *windows->targets, error);
    if (!windows->first_edge)
        return false;
    windows->targets = (uint32_t *)(windows->first_edge + entries);
    for (uint32_t w = 1; w < graph->window_count; w++) {
        windows[w].first_edge = windows[w - 1].first_edge + sizes[w - 1].targets + 1;
        windows[w].targets = windows[w - 1].targets + sizes[w - 1].targets;
    }
    return true;
}

/* Gives the window of each snapshot, which is quicker to look up than to divide for. */
static uint16_t *lay_out_windows(CoshGraph *graph, uint32_t window_length)
{
    graph->window_count = (graph->snapshot_count + window_length - 1) / window_length;
    graph->windows = g_new0(CoshWindow, graph->window_count);
    for (uint32_t w = 0; w < graph->window_count; w++) {
        graph->windows[w].first_snapshot = w * window_length;
        graph->windows[w].snapshot_count = MIN(window_length, graph->snapshot_count - w * window_length);
    }
    uint16_t *window_of = g_new(uint16_t, graph->snapshot_count);
    for (uint32_t t = 0; t < graph->snapshot_count; t++)
        window_of[t] = (uint16_t)(t / window_length);
    return window_of;
}

static void append_edge(CoshWindow *window, const CoshSpan *span, CoshSnapshotMask present)
{
    uint64_t edge = window->first_edge[window->target_count];
    window->target_count += edge == 0 || window->targets[window->target_count - 1] != span->dst;
    window->targets[window->target_count - 1] = span->dst;
    window->first_edge[window->target_count] = edge + 1;
    window->present[edge] = present;
    window->src[edge] = span->src;
    window->relation[edge] = span->relation;
}

static CoshSnapshotMask presence(const CoshWindow *window, const CoshSpan *span)
{
    uint32_t first = MAX(span->first, window->first_snapshot) - window->first_snapshot;
    uint32_t last = MIN(span->last - window->first_snapshot, window->snapshot_count - 1);
    return UINT64_MAX << first & UINT64_MAX >> (COSH_MAX_WINDOW - 1 - last);
}

static void fill_windows(CoshGraph *graph, const uint16_t *window_of, const CoshSpan *spans, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        WindowRange range = new_windows(spans, i, window_of);
        for (uint32_t w = window_of[spans[i].first]; w < range.end; w++) {
            CoshWindow *window = &graph->windows[w];
            g_assert(window->first_edge);
            if (w >= range.begin)
                append_edge(window, &spans[i], presence(window, &spans[i]));
            else
                window->present[window->first_edge[window->target_count] - 1] |= presence(window, &spans[i]);
        }
    }
}

CoshGraph *cosh_graph_new(const CoshGraphShape *shape, CoshSpan *spans, size_t span_count, GError **error)
{
    g_assert(shape->window >= 1 && shape->window <= COSH_MAX_WINDOW);
    g_assert(shape->snapshot_count >= 1 && shape->snapshot_count <= COSH_MAX_SNAPSHOTS);
    if (span_count == 0) {
        cosh_refuse(error, "the graph has no edges; give it at least one");
        return NULL;
    }
    g_autoptr(CoshGraph) graph = g_atomic_rc_box_new0(CoshGraph);
    graph->snapshot_count = shape->snapshot_count;
    cosh_spans_sort(shape, spans, span_count);
    size_t count = merge_spans(spans, span_count);
    count_snapshots(graph, spans, count);
    if (graph->edges_total > COSH_MAX_EDGES) {
        cosh_refuse(error,
                    "the %u snapshots hold %" PRIu64 " edges in all, past the limit of %u; lower snapshots or lifetime",
                    graph->snapshot_count, graph->edges_total, COSH_MAX_EDGES);
        return NULL;
    }
    if (!keep_used_vertices(graph, shape, spans, count, error))
        return NULL;
    keep_used_relations(graph, shape, spans, count);
    g_autofree uint16_t *window_of = lay_out_windows(graph, shape->window);
    g_autofree WindowSize *sizes = measure_windows(graph, window_of, spans, count);
    if (!allocate_edges(graph, sizes, error) || !allocate_targets(graph, sizes, error))
        return NULL;
    fill_windows(graph, window_of, spans, count);
    return g_steal_pointer(&graph);
}

CoshGraph *cosh_graph_ref(CoshGraph *graph)
{
    return g_atomic_rc_box_acquire(graph);
}

static void clear_graph(void *data)
{
    CoshGraph *graph = data;
    if (graph->windows) {
        g_free(graph->windows->present);
        g_free(graph->windows->first_edge);
    }
    g_free(graph->windows);
    g_free(graph->first_vertex);
    g_free(graph->relations);
    g_free(graph->edges_per_snapshot);
}

void cosh_graph_unref(CoshGraph *graph)
{
    if (graph)
        g_atomic_rc_box_release_full(graph, clear_graph);
}

uint32_t cosh_graph_vertex_type(const CoshGraph *graph, uint32_t vertex)
{
    uint32_t low = 0, high = graph->vertex_type_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (graph->first_vertex[middle] <= vertex)
            low = middle;
        else
            high = middle;
    }
    return low;
}
