/* Combining the slots of a batch of designs: the phases in turn, and then the totals. Every loop over the designs is
 * free of branches, so that it vectorises. */
#pragma once

#include "model/analytic/terms.h"

/* The widest vectors that the machine has are chosen at run time; all give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define COSH_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default"), flatten))
#else
#define COSH_VECTORISED __attribute__((flatten))
#endif

typedef const double *CoshColumn;

typedef struct {
#define SLOT CoshColumn
#include "model/analytic/slots.def"
#undef SLOT
} CoshColumns;

/* What the phases add up, for each design. */
typedef struct {
    double aggregate_cycles[COSH_BATCH], dense_cycles[COSH_DENSE_SHAPES][COSH_BATCH];
    double reads[COSH_BATCH], writes[COSH_BATCH], activates[COSH_BATCH]; /* of the HBM */
    /* The waiting that a unit's own size causes, by which it may be the bottleneck while it is idle. */
    double hdl_waits[COSH_BATCH], room_waits[COSH_BATCH];

    double events[COSH_EVENT_COUNT][COSH_BATCH], busy_cycles[COSH_UNIT_COUNT][COSH_BATCH];
} CoshRun;

/* Sets the first fields of `run`, up to the waits, but for dense_cycles. */
void cosh_time_aggregation(const CoshModel *model, const CoshColumns *slots, size_t count, CoshRun *run);

/* Sets dense_cycles, and adds to the HBM's counts. */
void cosh_time_dense_phases(const CoshModel *model, const CoshColumns *slots, size_t count, CoshRun *run);

void cosh_combine(const CoshModel *model, const double *const *columns, size_t count, CoshRun *run,
                  CoshBatchResults *results);
