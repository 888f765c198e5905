/* Combining the slots of a batch of designs: the phases in turn, and then the totals. Every loop over the designs is
 * free of branches, so that it vectorises. */
#pragma once

#include "model/analytic/parts.h"
#include "model/vectorised.h"

typedef const double *CoshColumn;

typedef struct {
#define SLOT CoshColumn
#define AGGREGATOR_TAG
#include "model/analytic/slots.def"
#undef AGGREGATOR_TAG
#undef SLOT
} CoshColumns;

/* One design of the batch, and one of its strata or dense shapes. */
typedef struct {
    const CoshModel *model;
    const CoshColumns *slots;
    size_t design;
    int part;
} CoshPlace;

/* At the place `at`: a slot, a slot that has an entry for each part, and a coefficient. */
#define SLOT(name) (at.slots->name[at.design])
#define PART(name) (at.slots->name[at.part][at.design])
#define FIT(name) (at.model->fit.name)

/* A column for each quantity, and a row for each design. */
typedef struct {
    CoshRunSums sums;
    double dense_cycles[COSH_DENSE_SHAPES][COSH_BATCH];
    double events[COSH_EVENT_COUNT][COSH_BATCH], busy_cycles[COSH_UNIT_COUNT][COSH_BATCH];
} CoshRun;

void cosh_time_aggregation(const CoshModel *model, const CoshColumns *slots, size_t count, CoshRunSums *run);

/* Sets dense_cycles, and adds to the HBM's counts. */
void cosh_time_dense_phases(const CoshModel *model, const CoshColumns *slots, size_t count, CoshRun *run);

/* cosh_model_combine, which also leaves the rest of each run. */
void cosh_combine(const CoshModel *model, const double *const *columns, size_t count, CoshKeyMask changed, CoshRun *run,
                  CoshBatchResults *results);
