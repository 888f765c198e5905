#include "model/graph/neighbourhood.h"

#include <stdlib.h>

#define PREFETCH_TARGETS 4 /* between one link of a chain of loads and the next */
#define PREFETCH_EDGES 128 /* of a target; the processor finds the rest of a longer list by itself */
#define PREFETCH_SOURCES 32
#define MASKS_PER_LINE 8

CoshNeighbourhood *cosh_neighbourhood_new(const CoshVersions *versions, GError **error)
{
    const CoshWorkload *workload = versions->workload;
    g_autoptr(CoshNeighbourhood) neighbourhood = g_new0(CoshNeighbourhood, 1);
    neighbourhood->versions = versions;
    neighbourhood->groups = g_new(CoshGroup, workload->graph->relation_count);
    neighbourhood->runs = g_new(CoshRelationRun, workload->graph->relation_count);
    neighbourhood->partials = cosh_try_array(workload->most_edges, sizeof(CoshPartial), error);
    return neighbourhood->partials ? g_steal_pointer(&neighbourhood) : NULL;
}

void cosh_neighbourhood_free(CoshNeighbourhood *neighbourhood)
{
    if (!neighbourhood)
        return;
    g_free(neighbourhood->groups);
    g_free(neighbourhood->runs);
    g_free(neighbourhood->partials);
    g_free(neighbourhood);
}

static int compare_runs(const void *a, const void *b)
{
    const CoshRelationRun *left = a, *right = b;
    if (left->group != right->group)
        return left->group - right->group;
    return (left->first_edge > right->first_edge) - (left->first_edge < right->first_edge);
}

/* The target's edges, cut where the relation changes, by group and then by relation. */
static uint32_t find_runs(CoshNeighbourhood *neighbourhood, uint32_t target)
{
    const CoshWindow *window = neighbourhood->versions->window;
    const uint16_t *group_of = neighbourhood->versions->workload->group_of;
    CoshRelationRun *runs = neighbourhood->runs;
    uint32_t count = 0;
    bool sorted = true;
    for (uint64_t edge = window->first_edge[target], end = window->first_edge[target + 1]; edge < end; count++) {
        uint64_t first = edge;
        uint16_t relation = window->relation[first];
        if (window->relation[end - 1] == relation)
            edge = end;
        while (edge < end && window->relation[edge] == relation)
            edge++;
        runs[count] = (CoshRelationRun){first, edge, group_of[relation]};
        sorted &= count == 0 || runs[count - 1].group <= runs[count].group;
    }
    if (!sorted)
        qsort(runs, count, sizeof *runs, compare_runs);
    return count;
}

void cosh_neighbourhood_load(CoshNeighbourhood *neighbourhood, uint32_t target)
{
    const CoshVersions *versions = neighbourhood->versions;
    uint32_t vertex = versions->window->targets[target];
    uint32_t run_count = find_runs(neighbourhood, target);
    neighbourhood->vertex = vertex;
    neighbourhood->live = 0;
    neighbourhood->group_count = 0;
    for (uint32_t run = 0; run < run_count;) {
        CoshGroup group = {.first_run = run, .id = neighbourhood->runs[run].group};
        for (; run < run_count && neighbourhood->runs[run].group == group.id; run++) {
            for (uint64_t edge = neighbourhood->runs[run].first_edge; edge < neighbourhood->runs[run].end_edge;
                 edge++) {
                group.live |= versions->window->present[edge];
                group.changed |= cosh_edge_changes(versions, vertex, edge);
            }
        }
        group.end_run = run;
        neighbourhood->groups[neighbourhood->group_count++] = group;
        neighbourhood->live |= group.live;
    }
}

/* The compiler drops a call to a function that only prefetches, so these must be inlined. */
__attribute__((always_inline)) static inline void prefetch_place(const CoshVersions *versions, uint32_t target)
{
    __builtin_prefetch(&versions->window->first_edge[target]);
    __builtin_prefetch(&versions->window->targets[target]);
    __builtin_prefetch(&versions->traversal->first_word[target]);
}

__attribute__((always_inline)) static inline void prefetch_edges(const CoshVersions *versions, uint32_t target)
{
    const CoshWindow *window = versions->window;
    uint64_t first = window->first_edge[target], last = MIN(window->first_edge[target + 1], first + PREFETCH_EDGES) - 1;
    __builtin_prefetch(&versions->of[window->targets[target]]);
    __builtin_prefetch(&window->relation[first]);
    __builtin_prefetch(&window->relation[last]);
    for (uint64_t edge = first; edge < last + MASKS_PER_LINE; edge += MASKS_PER_LINE) {
        __builtin_prefetch(&window->present[MIN(edge, last)]);
        __builtin_prefetch(&window->src[MIN(edge, last)]);
    }
}

/* An absent edge asks for vertex 0, which is cheaper than a branch. */
__attribute__((always_inline)) static inline void prefetch_sources(const CoshVersions *versions, uint32_t target,
                                                                   CoshSnapshotMask snapshots)
{
    const CoshWindow *window = versions->window;
    uint64_t first = window->first_edge[target], end = MIN(window->first_edge[target + 1], first + PREFETCH_SOURCES);
    for (uint64_t edge = first; edge < end && snapshots; edge++) {
        uint32_t if_present = -(uint32_t)((window->present[edge] & snapshots) != 0);
        __builtin_prefetch(&versions->of[window->src[edge] & if_present]);
    }
}

void cosh_neighbourhood_load_first(CoshNeighbourhood *neighbourhood, const uint32_t *targets, uint32_t count,
                                   CoshSnapshotMask snapshots)
{
    if (count > 3 * PREFETCH_TARGETS) {
        const uint32_t *near = targets + PREFETCH_TARGETS, *middle = near + PREFETCH_TARGETS;
        prefetch_place(neighbourhood->versions, middle[PREFETCH_TARGETS]);
        prefetch_edges(neighbourhood->versions, *middle);
        prefetch_sources(neighbourhood->versions, *near, snapshots);
    }
    cosh_neighbourhood_load(neighbourhood, targets[0]);
}

uint64_t cosh_group_partials(const CoshNeighbourhood *neighbourhood, const CoshGroup *group, CoshSnapshotMask snapshots,
                             CoshPartial *partials)
{
    const CoshVersions *versions = neighbourhood->versions;
    const CoshWindow *window = versions->window;
    const CoshVertexVersions dst = versions->of[neighbourhood->vertex];
    uint64_t count = 0;
    for (uint32_t run = group->first_run; run < group->end_run; run++) {
        for (uint64_t edge = neighbourhood->runs[run].first_edge; edge < neighbourhood->runs[run].end_edge; edge++) {
            for (CoshSnapshotMask left = window->present[edge] & snapshots; left;) {
                const CoshVertexVersions *src = &versions->of[window->src[edge]];
                uint32_t first = cosh_mask_first(left);
                CoshSnapshotMask later_starts = (src->starts | dst.starts) & ~cosh_mask_all(first + 1);
                CoshSnapshotMask until_next_start = (later_starts & -later_starts) - 1;
                partials[count++] = (CoshPartial){.present = left & until_next_start,
                                                  .src = window->src[edge],
                                                  .src_vector = cosh_vector_at(src, first),
                                                  .dst_vector = cosh_vector_at(&dst, first),
                                                  .relation = window->relation[edge]};
                left &= ~until_next_start;
            }
        }
    }
    return count;
}
