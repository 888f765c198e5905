#include "model/sim/td_split.h"

bool cosh_task_splitter_init(CoshTaskSplitter *splitter, CoshNeighbourhood *neighbourhood, const CoshDesign *design,
                             GError **error)
{
    const CoshWorkload *workload = neighbourhood->versions->workload;
    *splitter = (CoshTaskSplitter){.task_limit = cosh_task_limit(design, &workload->network),
                                   .segments = g_new(CoshSegment, workload->graph->relation_count + 1)};
    return cosh_walk_init(&splitter->walk, neighbourhood, design, error);
}

void cosh_task_splitter_clear(CoshTaskSplitter *splitter)
{
    cosh_walk_clear(&splitter->walk);
    g_free(splitter->segments);
    if (splitter->merge)
        g_rc_box_release(splitter->merge);
}

static bool start_visit(CoshTaskSplitter *splitter)
{
    CoshVisit *visit = &splitter->visit;
    if (!cosh_walk_next(&splitter->walk, visit))
        return false;
    const CoshNeighbourhood *neighbourhood = splitter->walk.neighbourhood;
    uint64_t partial_count = 0;
    splitter->next_segment = splitter->segment_count = 0;
    for (uint32_t i = 0; i < neighbourhood->group_count; i++) {
        const CoshGroup *group = &neighbourhood->groups[i];
        CoshSnapshotMask results = cosh_group_results(group, visit->mode != COSH_MODE_SNAPSHOT) & visit->snapshots;
        if (!results)
            continue;
        CoshPartial *partials = neighbourhood->partials + partial_count;
        uint64_t count = cosh_group_partials(neighbourhood, group, visit->snapshots, partials);
        splitter->segments[splitter->segment_count++] = (CoshSegment){partials, (uint32_t)count, group->id, results};
        partial_count += count;
    }
    splitter->whole = partial_count <= splitter->task_limit;
    splitter->ran[visit->mode] = true;
    return true;
}

/* The first task of a visit also fetches and compares whatever belongs to no partial. */
static CoshTask *make_task(CoshTaskSplitter *splitter, const CoshSegment *segments, uint32_t count, GError **error)
{
    const CoshNeighbourhood *neighbourhood = splitter->walk.neighbourhood;
    const CoshVersions *versions = neighbourhood->versions;
    CoshVisit *visit = &splitter->visit;
    CoshListOptions options = {.window = versions->snapshots,
                               .buffered = visit->mode == COSH_MODE_FLAG,
                               .add_only = splitter->walk.design->coordinated_aggregator,
                               .heads = (uint32_t)versions->workload->network.heads,
                               .target = versions->of[neighbourhood->vertex]};
    uint64_t ids;
    CoshTask *task = cosh_task_from_segments(segments, count, &options, &ids, error);
    if (!task)
        return NULL;
    task->vertex = neighbourhood->vertex;
    task->opens_record = visit->opens_record;
    task->first_word = *visit->next_word;
    task->word_count = visit->counts + visit->extra_ids + ids;
    task->filtered_ids = visit->filtered ? visit->extra_ids + ids : 0;
    *visit->next_word += task->word_count;
    visit->counts = visit->extra_ids = 0;
    visit->opens_record = false;
    return task;
}

static CoshTask *cut_piece(CoshTaskSplitter *splitter, GError **error)
{
    CoshSegment *rest = &splitter->segments[splitter->next_segment];
    if (!splitter->merge) {
        splitter->pieces = cosh_ceil_div(rest->count, splitter->task_limit);
        splitter->merge = g_rc_box_new(CoshMerge);
        *splitter->merge = (CoshMerge){.pieces_left = splitter->pieces, .results = rest->results};
    }
    CoshSegment piece = *rest;
    piece.count = (uint32_t)cosh_ceil_div(rest->count, splitter->pieces);
    CoshTask *task = make_task(splitter, &piece, 1, error);
    if (!task)
        return NULL;
    rest->partials += piece.count;
    rest->count -= piece.count;
    if (--splitter->pieces > 0) {
        task->merge = g_rc_box_acquire(splitter->merge);
    } else {
        task->merge = g_steal_pointer(&splitter->merge);
        splitter->next_segment++;
    }
    return task;
}

CoshTask *cosh_task_splitter_next(CoshTaskSplitter *splitter, GError **error)
{
    if (splitter->next_segment == splitter->segment_count && !start_visit(splitter))
        return NULL;
    if (splitter->whole) {
        splitter->next_segment = splitter->segment_count;
        return make_task(splitter, splitter->segments, splitter->segment_count, error);
    }
    if (splitter->merge || splitter->segments[splitter->next_segment].count > splitter->task_limit)
        return cut_piece(splitter, error);
    return make_task(splitter, &splitter->segments[splitter->next_segment++], 1, error);
}
