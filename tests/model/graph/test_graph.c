#include "model/graph/graph.h"
#include "tests/support/test.h"

TEST(unused_vertices_types_and_relations_are_dropped)
{
    const uint32_t first_vertex[] = {0, 3, 5, 9};
    const CoshRelation relations[] = {{0, 0, 1}, {0, 4, 2}, {2, 7, 2}};
    CoshGraphShape shape = {3, first_vertex, 3, relations, .snapshot_count = 3, .window = 2};
    CoshSpan spans[] = {{8, 6, 0, 0, 2}, {1, 6, 1, 2, 1}, {8, 6, 2, 2, 2}, {1, 6, 2, 2, 1}};
    g_autoptr(CoshGraph) graph = cosh_graph_new(&shape, spans, G_N_ELEMENTS(spans), NULL);
    REQUIRE(graph);
    CHECK(graph->vertex_count == 3 && graph->vertex_type_count == 2 && graph->first_vertex[1] == 1);
    CHECK(graph->relation_count == 2 && graph->edge_type_count == 2);
    CHECK(graph->relations[0].src_type == 0 && graph->relations[0].dst_type == 1);
    CHECK(graph->relations[1].src_type == 1 && graph->relations[1].edge_type == 1);
    CHECK(graph->edges_total == 4 && graph->edges_union == 4 && graph->window_count == 2);
    CHECK_CLOSE(graph->change_rate, (2.0 + 1) / (2 + 2), 1e-15);
    const CoshWindow *window = &graph->windows[0];
    CHECK(window->target_count == 1 && window->targets[0] == 1 && window->first_edge[1] == 2);
    CHECK(window->src[0] == 0 && window->present[0] == 2 && window->src[1] == 2 && window->present[1] == 1);
}

enum { VERTICES = 300, RELATIONS = 2, SNAPSHOTS = 70, SPANS = 9000 };

typedef bool Presence[VERTICES][RELATIONS][VERTICES][SNAPSHOTS];

/* Walks the table in the order that a window must have. */
static bool window_matches(const CoshWindow *window, Presence *table)
{
    uint64_t edge = 0;
    uint32_t target = 0;
    for (uint32_t dst = 0; dst < VERTICES; dst++) {
        for (uint32_t i = 0; i < RELATIONS * VERTICES; i++) {
            CoshSnapshotMask mask = 0;
            for (uint32_t t = 0; t < window->snapshot_count; t++)
                mask |= (CoshSnapshotMask)(*table)[dst][i / VERTICES][i % VERTICES][window->first_snapshot + t] << t;
            if (mask && (window->relation[edge] != i / VERTICES || window->src[edge] != i % VERTICES ||
                         window->present[edge++] != mask))
                return false;
        }
        if (edge > window->first_edge[target] &&
            (window->targets[target] != dst || window->first_edge[++target] != edge))
            return false;
    }
    return target == window->target_count;
}

TEST(random_spans_match_a_table_of_every_edge_and_snapshot)
{
    const uint32_t first_vertex[] = {0, VERTICES}, windows[] = {3, 64};
    const CoshRelation relations[] = {{0, 0, 0}, {0, 1, 0}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t run = 0; run < G_N_ELEMENTS(windows); run++) {
        g_autofree Presence *table = g_malloc0(sizeof *table);
        g_autofree CoshSpan *spans = g_new(CoshSpan, SPANS);
        uint64_t total = 0;
        for (uint32_t i = 0; i < SPANS; i++) {
            int first = g_rand_int_range(random, 0, SNAPSHOTS), last = first + g_rand_int_range(random, 0, 9);
            uint32_t src = i % 3 ? i % VERTICES : 7, dst = g_rand_int(random) % (i % 2 ? VERTICES : 2);
            spans[i] = (CoshSpan){src, dst, (uint16_t)first, (uint16_t)MIN(last, SNAPSHOTS - 1), i % 5 == 0};
            spans[i].dst = i < VERTICES ? i : dst;
            for (uint32_t t = spans[i].first; t <= spans[i].last; t++) {
                bool *present = &(*table)[spans[i].dst][spans[i].relation][src][t];
                total += !*present;
                *present = true;
            }
        }
        CoshGraphShape shape = {1, first_vertex, RELATIONS, relations, SNAPSHOTS, windows[run]};
        g_autoptr(CoshGraph) graph = cosh_graph_new(&shape, spans, SPANS, NULL);
        REQUIRE(graph && graph->vertex_count == VERTICES);
        CHECK_EQUAL(graph->edges_total, total);
        for (uint32_t w = 0; w < graph->window_count; w++)
            CHECK_THAT(window_matches(&graph->windows[w], table), "window %u of length %u", w, windows[run]);
    }
}

/* More spans than the sort's spare room holds, most of them at one target and many of them equal. */
TEST(a_large_hub_is_sorted_and_merged)
{
    enum { SOURCES = 100003, COPIES = 3 };
    const uint32_t first_vertex[] = {0, SOURCES};
    const CoshRelation relation = {0};
    const size_t count = (size_t)SOURCES * COPIES;
    g_autofree CoshSpan *spans = g_new(CoshSpan, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t src = i < SOURCES || i % 2 ? (uint32_t)(i * 7919 % SOURCES) : 1;
        spans[i] = (CoshSpan){.src = src, .dst = src % 10 ? 0 : src};
    }
    CoshGraphShape shape = {1, first_vertex, 1, &relation, .snapshot_count = 1, .window = 1};
    g_autoptr(CoshGraph) graph = cosh_graph_new(&shape, spans, count, NULL);
    REQUIRE(graph && graph->edges_total == SOURCES && graph->windows->target_count == SOURCES / 10 + 1);
    uint64_t ascending = 0;
    for (uint64_t edge = 1; edge < graph->windows->first_edge[1]; edge++)
        ascending += graph->windows->src[edge - 1] < graph->windows->src[edge];
    CHECK_EQUAL(ascending + 1, graph->windows->first_edge[1]);
}
