/* What the filter makes of a group's neighbours: their entries of G_all, and the FGP's program with its delta list. */
#pragma once

#include "model/sim/task.h"

/* A group, or a piece of one. */
typedef struct {
    const CoshPartial *partials; /* by relation */
    uint32_t count;
    uint16_t group;
    CoshSnapshotMask results; /* of the whole group */
} CoshSegment;

typedef struct {
    CoshSnapshotMask window;
    bool buffered; /* as the task's */
    bool add_only; /* the FGP has a sum for the neighbours that stay */
    uint32_t heads;
    CoshVertexVersions target;
} CoshListOptions;

/* A task of these segments, with its lists and references, or NULL for lack of memory. `ids` gets the number of edges
 * that it covers, over all snapshots. */
CoshTask *cosh_task_from_segments(const CoshSegment *segments, uint32_t count, const CoshListOptions *options,
                                  uint64_t *ids, GError **error);
