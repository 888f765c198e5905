/* The guard that makes adding and subtracting partials safe in FP32.
 *
 * When a heavy neighbour leaves, the rounding errors made while it was there stay behind. Each operation errs by a
 * share of k at that moment, and the errors add like a random walk, so sqrt(sum of k^2) tracks their size. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define COSH_GUARD_RATIO 128.0F

/* One for each group and head. Zero it when the group empties, and before summing afresh. */
typedef struct {
    float k;       /* the sum of the weights */
    float squares; /* S: the sum of k^2 over all adds and subtracts */
} CoshGuard;

/* A join adds its weight, and a leave the negative. */
static inline void cosh_guard_add(CoshGuard *guard, float weight)
{
    guard->k += weight;
    guard->squares += guard->k * guard->k;
}

/* Asked before dividing, unless the sum has just been made afresh: whether it must be. */
static inline bool cosh_guard_trips(const CoshGuard *guard)
{
    return guard->k <= 0 || sqrtf(guard->squares) > COSH_GUARD_RATIO * guard->k;
}
