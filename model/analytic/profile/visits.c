#include "model/analytic/profile/visits.h"

#include "model/analytic/profile/resums.h"

/* How many of a vertex's versions these snapshots meet; their vectors go to `vectors` unless that is NULL. */
static uint32_t versions_in(const CoshVertexVersions *vertex, CoshSnapshotMask snapshots, uint32_t *vectors)
{
    uint32_t count = 0;
    for (; snapshots; count++) {
        uint32_t first = cosh_mask_first(snapshots);
        CoshSnapshotMask later_starts = vertex->starts & ~cosh_mask_all(first + 1);
        if (vectors)
            vectors[count] = cosh_vector_at(vertex, first);
        snapshots &= -(later_starts & -later_starts);
    }
    return count;
}

static void add_group(CoshVisits *visit, double partials, double results)
{
    visit->partials += partials;
    visit->groups++;
    visit->largest_group = MAX(visit->largest_group, partials);
    visit->results += results;
}

/* When no neighbour stays, the sums are cleared and nothing is subtracted. */
static void count_gathers(const CoshNeighbourhood *target, uint64_t count, CoshVisits *visit)
{
    CoshSnapshotMask window = target->versions->snapshots, some_stay = 0;
    for (uint64_t i = 0; i < count; i++)
        some_stay |= target->partials[i].present & target->partials[i].present << 1;
    uint64_t gathers = 0, deltas = 0;
    CoshSnapshotMask subtracts = 0;
    for (uint64_t i = 0; i < count; i++) {
        CoshSnapshotMask present = target->partials[i].present, steps = cosh_mask_steps(present, window);
        gathers += cosh_mask_count(steps & (present | some_stay));
        deltas += cosh_mask_count(steps >> 1);
        subtracts |= steps & ~present & some_stay;
    }
    visit->gathers += (double)gathers + (subtracts ? cosh_resum_gathers(target, count) : 0);
    visit->deltas += (double)deltas;
}

static void count_register_fills(const CoshNeighbourhood *target, const CoshGroup *group, CoshTargetVisits *visits)
{
    const CoshVersions *versions = target->versions;
    for (const CoshRelationRun *run = target->runs + group->first_run; run < target->runs + group->end_run; run++) {
        CoshSnapshotMask live = 0;
        for (uint64_t edge = run->first_edge; edge < run->end_edge; edge++)
            live |= versions->window->present[edge];
        visits->flag.register_fills += versions_in(&versions->of[target->vertex], live, NULL);
        for (CoshSnapshotMask left = live; left; left &= left - 1) {
            uint32_t t = cosh_mask_first(left);
            visits->snapshot[t].register_fills++;
            visits->race[t].register_fills += (double)(group->changed >> t & 1);
        }
    }
}

static void count_group(const CoshNeighbourhood *target, const CoshGroup *group, CoshTargetVisits *visits,
                        CoshReferenceCursors *references)
{
    uint64_t count = cosh_group_partials(target, group, group->live, target->partials);
    uint32_t edges[COSH_MAX_WINDOW], firsts[COSH_MAX_WINDOW];
    for (CoshSnapshotMask left = group->live; left; left &= left - 1) {
        uint32_t t = cosh_mask_first(left);
        edges[t] = firsts[t] = 0;
    }
    for (const CoshPartial *partial = target->partials; partial < target->partials + count; partial++) {
        *references->flag++ = partial->src_vector;
        firsts[cosh_mask_first(partial->present)]++;
        for (CoshSnapshotMask left = partial->present; left; left &= left - 1) {
            uint32_t t = cosh_mask_first(left);
            references->snapshot[t][edges[t]++] = partial->src_vector;
        }
    }
    for (CoshSnapshotMask left = group->live; left; left &= left - 1) {
        uint32_t t = cosh_mask_first(left);
        if (group->changed >> t & 1) {
            add_group(&visits->race[t], edges[t], 1);
            for (uint32_t i = 0; i < edges[t]; i++)
                *references->race[t]++ = references->snapshot[t][i];
        }
        add_group(&visits->snapshot[t], edges[t], 1);
        visits->snapshot[t].repeats += edges[t] - firsts[t];
        references->snapshot[t] += edges[t];
    }
    add_group(&visits->flag, (double)count, cosh_mask_count(cosh_group_results(group, true)));
    count_gathers(target, count, &visits->flag);
    count_register_fills(target, group, visits);
}

/* Each list has a word for its length. RACE reads the list before as well, if there is one, and compares the two. */
static void count_lists(const CoshNeighbourhood *target, CoshTargetVisits *visits)
{
    for (CoshSnapshotMask left = target->live; left; left &= left - 1) {
        uint32_t t = cosh_mask_first(left);
        double ids = visits->snapshot[t].partials;
        visits->snapshot[t].list_words = visits->race[t].list_words = ids + 1;
        visits->flag.list_words += ids + 1;
        visits->flag.filtered_ids += ids;
        if (target->live << 1 >> t & 1) {
            visits->race[t].list_words += visits->snapshot[t - 1].list_words;
            visits->race[t].filtered = 1;
            visits->race[t].filtered_ids = ids + visits->snapshot[t - 1].partials;
        }
    }
}

void cosh_count_visits(const CoshNeighbourhood *target, CoshTargetVisits *visits, CoshReferenceCursors *references)
{
    const CoshVertexVersions *own = &target->versions->of[target->vertex];
    CoshSnapshotMask changed = 0;
    for (uint32_t group = 0; group < target->group_count; group++)
        changed |= cosh_group_results(&target->groups[group], true);

    uint32_t target_vectors = versions_in(own, target->live, references->flag), last_vector = UINT32_MAX;
    references->flag += target_vectors;
    visits->flag = (CoshVisits){.visits = 1, .filtered = 1, .target_vectors = target_vectors};
    for (CoshSnapshotMask left = target->live; left; left &= left - 1) {
        uint32_t t = cosh_mask_first(left);
        uint32_t vector = cosh_vector_at(own, t);
        visits->snapshot[t] = (CoshVisits){.visits = 1, .target_vectors = 1, .repeats = vector == last_vector};
        visits->race[t] = (CoshVisits){.visits = 1, .target_vectors = (double)(changed >> t & 1)};
        *references->snapshot[t]++ = last_vector = vector;
        if (changed >> t & 1)
            *references->race[t]++ = vector;
    }
    for (uint32_t group = 0; group < target->group_count; group++)
        count_group(target, &target->groups[group], visits, references);
    count_lists(target, visits);
}
