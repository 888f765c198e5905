/* What is kept of the points evaluated: counts, the nearest miss and the front. The order of points does not matter, so
 * tallies of any pieces of a sweep add up to the same one. */
#pragma once

#include "explorer/pareto/sieve.h"
#include "explorer/sweep/engine/evaluator.h"
#include "explorer/sweep/engine/member.h"

typedef struct {
    uint64_t evaluated, feasible;
    uint64_t unbuildable[COSH_MAX_RULES];
    uint64_t rejected[COSH_MAX_CONSTRAINTS];
    double best[COSH_MAX_CONSTRAINTS]; /* negated for a min, so that less is better; infinite until a design is built */
    double miss_excess;                /* these two mean something only while no design is feasible */
    uint64_t miss_number;
} CoshCounts;

typedef struct {
    const CoshSweep *sweep;
    CoshCounts counts;
    CoshFront *front;
} CoshTally;

CoshTally *cosh_tally_new(const CoshSweep *sweep);
void cosh_tally_free(CoshTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTally, cosh_tally_free)

/* `sieve` is NULL, or one of feasible points that this tally will be added to. */
void cosh_tally_batch(CoshTally *tally, const CoshBatch *batch, const CoshSieve *sieve);

/* Evaluates points `first` up to `end` and counts them. */
void cosh_tally_points(CoshTally *tally, CoshEvaluator *evaluator, uint64_t first, uint64_t end,
                       const CoshSieve *sieve);

/* A tally as bytes, and their sum with another tally. The bytes must be aligned like a double; false if they are not a
 * tally of this sweep's first `known` points. */
void cosh_tally_write(const CoshTally *tally, GString *bytes);
bool cosh_tally_add(CoshTally *tally, const void *bytes, size_t size, uint64_t known);
