/* Arithmetic on sets of snapshots. */
#pragma once

#include "model/graph/graph.h"

static inline CoshSnapshotMask cosh_mask_only(uint32_t snapshot)
{
    return UINT64_C(1) << snapshot;
}

/* The window's first `count` snapshots; count is at least 1. */
static inline CoshSnapshotMask cosh_mask_all(uint32_t count)
{
    return UINT64_MAX >> (COSH_MAX_WINDOW - count);
}

/* Written out because, without a machine-specific flag, the builtin is a library call. */
static inline uint32_t cosh_mask_count(CoshSnapshotMask mask)
{
    mask -= (mask >> 1) & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + ((mask >> 2) & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (uint32_t)((mask * UINT64_C(0x0101010101010101)) >> 56);
}

/* The earliest and the latest snapshot of a mask that is not empty. */
static inline uint32_t cosh_mask_first(CoshSnapshotMask mask)
{
    return (uint32_t)__builtin_ctzll(mask);
}

static inline uint32_t cosh_mask_last(CoshSnapshotMask mask)
{
    return COSH_MAX_WINDOW - 1 - (uint32_t)__builtin_clzll(mask);
}

/* The snapshots at which something that is `present` joins, the first included, or leaves. */
static inline CoshSnapshotMask cosh_mask_steps(CoshSnapshotMask present, CoshSnapshotMask window)
{
    return (present ^ (present << 1)) & window;
}

/* Whether something is `present` from this snapshot to the end of the window. */
static inline bool cosh_mask_stays(CoshSnapshotMask present, uint32_t snapshot, CoshSnapshotMask window)
{
    return (present ^ window) >> snapshot == 0;
}
