#include "model/graph/traversal.h"

#include "model/graph/mask.h"

#include <stdlib.h>

#define PREFETCH_DISTANCE 32 /* targets or edges */

/* Indexed by vertex and all zero between windows, so that a window costs only its own size. */
typedef struct {
    uint32_t *unvisited; /* a target's index plus 1 */
    CoshSnapshotMask *active;
    uint32_t *touched; /* a list: the vertices whose `active` is set, and a spare entry */
    uint32_t touched_count;
} Marks;

static double change_rate(const CoshWindow *window, uint64_t first_edge, uint64_t end_edge)
{
    CoshSnapshotMask later = cosh_mask_all(window->snapshot_count) & ~cosh_mask_only(0);
    uint64_t changed = 0, either = 0;
    for (uint64_t edge = first_edge; edge < end_edge; edge++) {
        CoshSnapshotMask present = window->present[edge];
        changed += cosh_mask_count(cosh_mask_steps(present, later));
        either += cosh_mask_count((present | (present << 1)) & later);
    }
    return either ? (double)changed / (double)either : 0;
}

double cosh_target_change_rate(const CoshWindow *window, uint32_t target)
{
    return change_rate(window, window->first_edge[target], window->first_edge[target + 1]);
}

/* Appends the target's sources that are unvisited targets, and gives the new end. It has no branch on a mark, so that
 * the loads overlap, and may write at that end. */
static uint32_t *queue_sources(const CoshWindow *window, uint32_t target, uint32_t *unvisited, uint32_t *end)
{
    for (uint64_t edge = window->first_edge[target]; edge < window->first_edge[target + 1]; edge++) {
        uint32_t mark = unvisited[window->src[edge]];
        unvisited[window->src[edge]] = 0;
        *end = mark - 1;
        end += mark != 0;
    }
    return end;
}

/* `order` has a spare entry. */
static void order_targets(const CoshWindow *window, uint32_t *unvisited, uint32_t *order)
{
    for (uint32_t target = 0; target < window->target_count; target++)
        unvisited[window->targets[target]] = target + 1;
    uint32_t *head = order, *tail = order;
    for (uint32_t root = 0; root < window->target_count; root++) {
        if (!unvisited[window->targets[root]])
            continue;
        unvisited[window->targets[root]] = 0;
        for (*tail++ = root; head < tail && tail < order + window->target_count; head++) {
            if (tail - head > PREFETCH_DISTANCE) {
                __builtin_prefetch(&window->first_edge[head[PREFETCH_DISTANCE]]);
                __builtin_prefetch(&window->src[window->first_edge[head[PREFETCH_DISTANCE / 2]]]);
            }
            tail = queue_sources(window, *head, unvisited, tail);
        }
    }
}

static void mark_active(Marks *marks, uint32_t vertex, CoshSnapshotMask snapshots)
{
    marks->touched[marks->touched_count] = vertex;
    marks->touched_count += !marks->active[vertex];
    marks->active[vertex] |= snapshots;
}

static void measure_targets(const CoshWindow *window, Marks *marks, CoshTraversal *traversal)
{
    uint64_t last_edge = window->first_edge[window->target_count] - 1;
    for (uint32_t target = 0; target < window->target_count; target++) {
        CoshSnapshotMask live = 0, relation_live = 0;
        uint64_t edges = 0, end = window->first_edge[target + 1];
        for (uint64_t edge = window->first_edge[target]; edge < end; edge++) {
            __builtin_prefetch(&marks->active[window->src[MIN(edge + PREFETCH_DISTANCE, last_edge)]]);
            mark_active(marks, window->src[edge], window->present[edge]);
            edges += cosh_mask_count(window->present[edge]);
            relation_live |= window->present[edge];
            if (edge + 1 == end || window->relation[edge + 1] != window->relation[edge]) {
                traversal->sublists += cosh_mask_count(relation_live);
                live |= relation_live;
                relation_live = 0;
            }
        }
        mark_active(marks, window->targets[target], live);
        traversal->edges_total += edges;
        traversal->most_edges = MAX(traversal->most_edges, edges);
        traversal->lists += cosh_mask_count(live);
        traversal->first_word[target + 1] = traversal->edges_total + traversal->lists;
    }
}

static int compare_vertices(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Reading the marks in order beats sorting unless the window touches few of the vertices. */
static void sort_touched(Marks *marks, uint32_t vertex_count)
{
    if (marks->touched_count < vertex_count / 64) {
        qsort(marks->touched, marks->touched_count, sizeof *marks->touched, compare_vertices);
        return;
    }
    for (uint32_t vertex = 0, count = 0; vertex < vertex_count; vertex++)
        if (marks->active[vertex])
            marks->touched[count++] = vertex;
}

static bool traverse(const CoshGraph *graph, const CoshWindow *window, Marks *marks, CoshTraversal *traversal,
                     GError **error)
{
    if (!(traversal->order = cosh_try_array((size_t)window->target_count + 1, sizeof(uint32_t), error)) ||
        !(traversal->first_word = cosh_try_array((size_t)window->target_count + 1, sizeof(uint64_t), error)))
        return false;
    order_targets(window, marks->unvisited, traversal->order);
    marks->touched_count = 0;
    measure_targets(window, marks, traversal);
    traversal->change_rate = change_rate(window, 0, window->first_edge[window->target_count]);

    traversal->vertex_count = marks->touched_count;
    if (!(traversal->vertices = cosh_try_array(traversal->vertex_count, sizeof(uint32_t), error)) ||
        !(traversal->active = cosh_try_array(traversal->vertex_count, sizeof(CoshSnapshotMask), error)))
        return false;
    sort_touched(marks, graph->vertex_count);
    for (uint32_t i = 0; i < traversal->vertex_count; i++) {
        uint32_t vertex = marks->touched[i];
        traversal->vertices[i] = vertex;
        traversal->active[i] = marks->active[vertex];
        marks->active[vertex] = 0;
    }
    return true;
}

CoshTraversal *cosh_traversals_new(const CoshGraph *graph, GError **error)
{
    Marks marks = {0};
    CoshTraversal *traversals = NULL;
    bool built = (marks.unvisited = cosh_try_array(graph->vertex_count, sizeof *marks.unvisited, error)) &&
                 (marks.active = cosh_try_array(graph->vertex_count, sizeof *marks.active, error)) &&
                 (marks.touched = cosh_try_array((size_t)graph->vertex_count + 1, sizeof *marks.touched, error)) &&
                 (traversals = cosh_try_array(graph->window_count, sizeof *traversals, error));
    for (uint32_t window = 0; built && window < graph->window_count; window++)
        built = traverse(graph, &graph->windows[window], &marks, &traversals[window], error);
    g_free(marks.unvisited);
    g_free(marks.active);
    g_free(marks.touched);
    if (built)
        return traversals;
    cosh_traversals_free(traversals, graph->window_count);
    return NULL;
}

void cosh_traversals_free(CoshTraversal *traversals, uint32_t count)
{
    for (uint32_t window = 0; traversals && window < count; window++) {
        g_free(traversals[window].order);
        g_free(traversals[window].first_word);
        g_free(traversals[window].vertices);
        g_free(traversals[window].active);
    }
    g_free(traversals);
}
