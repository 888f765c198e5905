/* What is kept of the points evaluated: counts, the nearest miss and the front. The order of points does not matter, so
 * tallies of any pieces of a sweep add up to the same one. */
#pragma once

#include "explorer/pareto/front.h"
#include "explorer/pareto/sieve.h"
#include "explorer/sweep/engine/evaluator.h"

typedef struct {
    uint64_t evaluated, feasible;
    uint64_t unbuildable[COSH_MAX_RULES];
    uint64_t rejected[COSH_MAX_CONSTRAINTS];
    double best[COSH_MAX_CONSTRAINTS]; /* negated for a min, so that less is better; infinite until a design is built */
    double miss_excess;                /* these two mean something only while no design is feasible */
    uint64_t miss_number;
} CoshCounts;

/* On an ordered axis, the positions of the lowest and the highest value; on another, `low` has a bit for each. */
typedef struct {
    uint32_t low, high;
} CoshSpread;

/* The payload of a point of the front, which stands for all the designs that tie with it. */
typedef struct {
    uint64_t number;   /* of the one with most keys at their defaults, then the first */
    uint64_t defaults; /* how many swept keys it has at their defaults */
    uint64_t ties;
    CoshSpread spreads[]; /* for each axis */
} CoshMember;

typedef struct {
    const CoshSweep *sweep;
    CoshCounts counts;
    CoshFront *front;
} CoshTally;

CoshTally *cosh_tally_new(const CoshSweep *sweep);
void cosh_tally_free(CoshTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTally, cosh_tally_free)

/* `sieve` is NULL, or one of points that this tally will be added to. */
void cosh_tally_batch(CoshTally *tally, const CoshBatch *batch, const CoshSieve *sieve);

/* Evaluates points `first` up to `end` and counts them. */
void cosh_tally_points(CoshTally *tally, CoshEvaluator *evaluator, uint64_t first, uint64_t end,
                       const CoshSieve *sieve);

/* A tally as bytes, and their sum with another tally. The bytes must be aligned like a double; false if they are not a
 * tally of this sweep's first `known` points. */
void cosh_tally_write(const CoshTally *tally, GString *bytes);
bool cosh_tally_add(CoshTally *tally, const void *bytes, size_t size, uint64_t known);

/* Such as "fallback_threshold=0.6..1 fallback_scope=window|off"; empty without ties. */
char *cosh_member_ranges(const CoshMember *member, const CoshSpace *space);
