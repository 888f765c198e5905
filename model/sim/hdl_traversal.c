#include "model/sim/hdl_traversal.h"

struct CoshSweptTarget {
    CoshSnapshotMask live;
    uint64_t next_word;
};

bool cosh_walk_init(CoshWalk *walk, CoshNeighbourhood *neighbourhood, const CoshDesign *design, GError **error)
{
    const CoshGraph *graph = neighbourhood->versions->workload->graph;
    uint32_t most_targets = 0;
    for (uint32_t window = 0; window < graph->window_count; window++)
        most_targets = MAX(most_targets, graph->windows[window].target_count);
    *walk = (CoshWalk){.design = design, .neighbourhood = neighbourhood};
    return (walk->swept = cosh_try_array(most_targets, sizeof *walk->swept, error)) &&
           (walk->sweep_targets = cosh_try_array(most_targets, sizeof *walk->sweep_targets, error));
}

void cosh_walk_clear(CoshWalk *walk)
{
    g_free(walk->swept);
    g_free(walk->sweep_targets);
}

static CoshMode window_mode(const CoshDesign *design, const CoshTraversal *traversal)
{
    if (design->dataflow == COSH_DATAFLOW_RACE)
        return COSH_MODE_RACE;
    if (design->dataflow == COSH_DATAFLOW_SNAPSHOT ||
        cosh_falls_back(design, COSH_FALLBACK_WINDOW, traversal->change_rate))
        return COSH_MODE_SNAPSHOT;
    return COSH_MODE_FLAG;
}

uint64_t cosh_walk_begin(CoshWalk *walk)
{
    const CoshWindow *window = walk->neighbourhood->versions->window;
    const CoshTraversal *traversal = walk->neighbourhood->versions->traversal;
    walk->mode = window_mode(walk->design, traversal);
    walk->position = walk->sweeps = walk->sweep_length = walk->sweep_visits = 0;
    if (walk->mode == COSH_MODE_FLAG)
        return window->target_count;
    for (uint32_t position = 0; position < window->target_count; position++) {
        uint32_t target = traversal->order[position];
        CoshSnapshotMask live = 0;
        for (uint64_t edge = window->first_edge[target]; edge < window->first_edge[target + 1]; edge++)
            live |= window->present[edge];
        walk->swept[position] = (struct CoshSweptTarget){live, traversal->first_word[target]};
    }
    return traversal->lists;
}

CoshMode cosh_walk_mode(const CoshWalk *walk, uint32_t target)
{
    if (walk->design->fallback_scope != COSH_FALLBACK_VERTEX)
        return walk->mode;
    double change_rate = cosh_target_change_rate(walk->neighbourhood->versions->window, target);
    return cosh_falls_back(walk->design, COSH_FALLBACK_VERTEX, change_rate) ? COSH_MODE_SNAPSHOT : walk->mode;
}

static uint64_t count_ids(const CoshNeighbourhood *neighbourhood, const CoshGroup *group, uint32_t snapshot)
{
    const CoshSnapshotMask *present = neighbourhood->versions->window->present;
    uint64_t ids = 0;
    for (uint32_t run = group->first_run; run < group->end_run && group->live >> snapshot & 1; run++)
        for (uint64_t edge = neighbourhood->runs[run].first_edge; edge < neighbourhood->runs[run].end_edge; edge++)
            ids += present[edge] >> snapshot & 1;
    return ids;
}

/* RACE also fetches the list of the snapshot before, which lies just in front, and compares the two. */
static void compare_with_earlier(const CoshNeighbourhood *neighbourhood, uint32_t snapshot, CoshVisit *visit)
{
    for (uint32_t i = 0; i < neighbourhood->group_count; i++) {
        const CoshGroup *group = &neighbourhood->groups[i];
        uint64_t earlier_ids = count_ids(neighbourhood, group, snapshot - 1);
        *visit->next_word -= earlier_ids;
        /* A group that did not change has as many ids as before, and no partials. */
        visit->extra_ids += group->changed & visit->snapshots ? earlier_ids : 2 * earlier_ids;
    }
    --*visit->next_word;
    visit->counts++;
    visit->filtered = true;
}

static void begin_sweep(CoshWalk *walk)
{
    const CoshVersions *versions = walk->neighbourhood->versions;
    uint32_t length = 0;
    for (uint32_t position = 0; position < versions->window->target_count; position++) {
        walk->sweep_targets[length] = versions->traversal->order[position];
        length += (walk->swept[position].live & cosh_mask_only(walk->sweeps)) != 0;
    }
    walk->sweep_length = length;
    walk->position = walk->sweep_visits = 0;
    walk->sweeps++;
}

static bool next_in_sweep(CoshWalk *walk, CoshVisit *visit)
{
    while (walk->sweep_visits == walk->sweep_length) {
        if (walk->sweeps == walk->neighbourhood->versions->window->snapshot_count)
            return false;
        begin_sweep(walk);
    }
    uint32_t snapshot = walk->sweeps - 1;
    while (!(walk->swept[walk->position].live >> snapshot & 1))
        walk->position++;
    cosh_neighbourhood_load_first(walk->neighbourhood, walk->sweep_targets + walk->sweep_visits,
                                  walk->sweep_length - walk->sweep_visits, cosh_mask_only(snapshot));
    *visit = (CoshVisit){.mode = walk->mode,
                         .snapshots = cosh_mask_only(snapshot),
                         .opens_record = true,
                         .next_word = &walk->swept[walk->position++].next_word,
                         .counts = 1};
    if (walk->mode == COSH_MODE_RACE && walk->neighbourhood->live << 1 & visit->snapshots)
        compare_with_earlier(walk->neighbourhood, snapshot, visit);
    walk->sweep_visits++;
    return true;
}

bool cosh_walk_next(CoshWalk *walk, CoshVisit *visit)
{
    if (walk->mode != COSH_MODE_FLAG)
        return next_in_sweep(walk, visit);
    const CoshVersions *versions = walk->neighbourhood->versions;
    *visit = (CoshVisit){.opens_record = !walk->fallen_back, .filtered = true, .next_word = &walk->next_word};
    if (!walk->fallen_back) {
        if (walk->position == versions->window->target_count)
            return false;
        cosh_neighbourhood_load_first(walk->neighbourhood, versions->traversal->order + walk->position,
                                      versions->window->target_count - walk->position, versions->snapshots);
        uint32_t target = versions->traversal->order[walk->position++];
        walk->next_word = versions->traversal->first_word[target];
        walk->fallen_back = cosh_walk_mode(walk, target) == COSH_MODE_FLAG ? 0 : walk->neighbourhood->live;
    }
    visit->mode = walk->fallen_back ? COSH_MODE_SNAPSHOT : COSH_MODE_FLAG;
    visit->snapshots = walk->fallen_back ? cosh_mask_only(cosh_mask_first(walk->fallen_back)) : versions->snapshots;
    visit->counts = cosh_mask_count(walk->neighbourhood->live & visit->snapshots);
    walk->fallen_back &= ~visit->snapshots;
    return true;
}
