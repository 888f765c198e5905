#include "model/flag/results.h"

#include <math.h>
#include <stdlib.h>

static void lay_out_groups(CoshResults *results, CoshNeighbourhood *neighbourhood)
{
    uint64_t group_count = 0, slot_count = 0;
    for (uint32_t target = 0; target < neighbourhood->versions->window->target_count; target++) {
        cosh_neighbourhood_load(neighbourhood, target);
        for (uint32_t i = 0; i < neighbourhood->group_count; i++) {
            const CoshGroup *group = &neighbourhood->groups[i];
            results->groups[group_count++] = (CoshResultGroup){group->live, slot_count, group->id};
            slot_count += cosh_mask_count(group->live);
        }
        results->first_group[target + 1] = group_count;
    }
}

CoshResults *cosh_results_new(const CoshVersions *versions, GError **error)
{
    uint64_t most = versions->traversal->sublists; /* a group has at least one relation */
    g_autoptr(CoshNeighbourhood) neighbourhood = cosh_neighbourhood_new(versions, error);
    g_autoptr(CoshResults) results = g_new0(CoshResults, 1);
    results->hidden_dim = (size_t)versions->workload->network.hidden_dim;
    if (!neighbourhood ||
        !(results->first_group = cosh_try_array(versions->window->target_count + 1, sizeof(uint64_t), error)) ||
        !(results->groups = cosh_try_array(most, sizeof *results->groups, error)) ||
        !(results->row_of_slot = cosh_try_array(most, sizeof *results->row_of_slot, error)) ||
        !(results->rows = cosh_try_array(most + 1, results->hidden_dim * sizeof(float), error)))
        return NULL;
    lay_out_groups(results, neighbourhood);
    for (size_t i = 0; i < results->hidden_dim; i++)
        results->rows[i] = NAN;
    results->row_count = 1;
    return g_steal_pointer(&results);
}

void cosh_results_free(CoshResults *results)
{
    if (!results)
        return;
    g_free(results->first_group);
    g_free(results->groups);
    g_free(results->row_of_slot);
    g_free(results->rows);
    g_free(results);
}

static int compare_id(const void *id, const void *group)
{
    return *(const uint16_t *)id - ((const CoshResultGroup *)group)->id;
}

const CoshResultGroup *cosh_results_group(const CoshResults *results, uint32_t target, uint16_t id)
{
    uint64_t first = results->first_group[target], count = results->first_group[target + 1] - first;
    const CoshResultGroup *group = bsearch(&id, results->groups + first, count, sizeof *group, compare_id);
    g_assert(group);
    return group;
}

static uint64_t slot_of(const CoshResultGroup *group, uint32_t snapshot)
{
    g_assert(group->live & cosh_mask_only(snapshot));
    return group->first_slot + cosh_mask_count(group->live & (cosh_mask_only(snapshot) - 1));
}

float *cosh_results_store(CoshResults *results, const CoshResultGroup *group, uint32_t snapshot)
{
    uint32_t *row = &results->row_of_slot[slot_of(group, snapshot)];
    if (!*row)
        *row = results->row_count++;
    return results->rows + *row * results->hidden_dim;
}

uint32_t cosh_results_row(const CoshResults *results, const CoshResultGroup *group, uint32_t snapshot)
{
    uint64_t slot = slot_of(group, snapshot);
    while (slot > group->first_slot && !results->row_of_slot[slot])
        slot--;
    return results->row_of_slot[slot];
}
