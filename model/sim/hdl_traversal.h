/* The loader's traversal: which target is visited next, for which snapshots, and in which mode. */
#pragma once

#include "model/design/capacity.h"
#include "model/design/result.h"

typedef struct {
    CoshMode mode;
    CoshSnapshotMask snapshots;
    bool opens_record;
    bool filtered;       /* its ids pass through the CVF */
    uint64_t *next_word; /* of its lists; whoever fetches them moves it on */
    uint64_t counts;     /* words of those that are not ids */
    uint64_t extra_ids;  /* that are fetched and compared, but belong to none of its partials */
} CoshVisit;

typedef struct {
    const CoshDesign *design;
    CoshNeighbourhood *neighbourhood; /* holds the target of the latest visit */
    CoshMode mode;                    /* of the window */
    uint32_t position;                /* in the order: the next target to look at */
    CoshSnapshotMask fallen_back;     /* the snapshots that are left of a target that fell back by itself */
    uint64_t next_word;               /* of the latest target's lists, outside a sweep */
    struct CoshSweptTarget *swept;    /* by position, during per-snapshot sweeps */
    uint32_t sweeps;                  /* begun so far; the current one is of the snapshot before */
    uint32_t *sweep_targets, sweep_length, sweep_visits; /* those that it visits, and how many it has */
} CoshWalk;

/* `neighbourhood` and `design` must outlive it. */
bool cosh_walk_init(CoshWalk *walk, CoshNeighbourhood *neighbourhood, const CoshDesign *design, GError **error);
void cosh_walk_clear(CoshWalk *walk);

/* Starts on the current window and layer, and gives the number of records in its work list. */
uint64_t cosh_walk_begin(CoshWalk *walk);

/* Loads the next visit's target into the neighbourhood, or is false at the end. */
bool cosh_walk_next(CoshWalk *walk, CoshVisit *visit);

/* How a target of the current window, by its index, is run. */
CoshMode cosh_walk_mode(const CoshWalk *walk, uint32_t target);
