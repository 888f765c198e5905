/* One target's neighbours as the network sees them: in groups, and as the partials that they need. */
#pragma once

#include "model/graph/versions.h"

/* An entry of G_all: a (neighbour, relation) while neither end changes its version. */
typedef struct {
    CoshSnapshotMask present; /* the snapshots whose sums it is part of; it may leave and join again */
    uint32_t src;
    uint32_t src_vector, dst_vector;
    uint16_t relation;
} CoshPartial;

typedef struct {
    uint64_t first_edge, end_edge;
    uint16_t group;
} CoshRelationRun;

typedef struct {
    CoshSnapshotMask live;    /* the snapshots in which it is not empty */
    CoshSnapshotMask changed; /* those in which a partial joins or leaves, so that it may have become empty */
    uint32_t first_run, end_run;
    uint16_t id; /* as in the workload's group_of */
} CoshGroup;

/* A workspace that holds one target at a time. Not shared between threads. */
typedef struct {
    const CoshVersions *versions;
    uint32_t vertex;
    CoshSnapshotMask live; /* of any group */
    uint32_t group_count;
    CoshGroup *groups; /* by ascending id; only those with an edge */
    CoshRelationRun *runs;
    CoshPartial *partials; /* room for all the partials of any target */
} CoshNeighbourhood;

/* It follows `versions`, which must outlive it, from window to window and layer to layer. */
CoshNeighbourhood *cosh_neighbourhood_new(const CoshVersions *versions, GError **error);
void cosh_neighbourhood_free(CoshNeighbourhood *neighbourhood);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshNeighbourhood, cosh_neighbourhood_free)

/* Finds the groups of the target with this index in the current window. Linear in its edges. */
void cosh_neighbourhood_load(CoshNeighbourhood *neighbourhood, uint32_t target);

/* The same for the first of `count` targets that will be loaded in turn. Breadth-first order jumps about in memory, so
 * this also starts the host's caches on the later ones, with the sources that they have in `snapshots`. */
void cosh_neighbourhood_load_first(CoshNeighbourhood *neighbourhood, const uint32_t *targets, uint32_t count,
                                   CoshSnapshotMask snapshots);

/* Writes the partials that a group needs for `snapshots`, by relation, source and time, and gives their number. */
uint64_t cosh_group_partials(const CoshNeighbourhood *neighbourhood, const CoshGroup *group, CoshSnapshotMask snapshots,
                             CoshPartial *partials);

/* The snapshots for which a group's result is computed: with `reuse`, only those in which it differs from the last. */
static inline CoshSnapshotMask cosh_group_results(const CoshGroup *group, bool reuse)
{
    return reuse ? group->live & group->changed : group->live;
}
