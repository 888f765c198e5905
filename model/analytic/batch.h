/* The model in two steps, so that a sweep can tabulate the first and vectorise the second.
 *
 * A term turns a few design keys into a few numbers, its slots. Combining turns all slots into the figures. */
#pragma once

#include "model/analytic/model.h"

#define COSH_BATCH 64

typedef struct {
    const char *name;
    CoshKeyMask keys; /* its slots depend on no other key, not even through the slots that it reads */
    uint32_t first_slot, slot_count;
} CoshTerm;

/* Terms in the order of evaluation, the same for every model. Their slots tile 0 up to cosh_model_slot_count. */
size_t cosh_model_term_count(const CoshModel *model);
const CoshTerm *cosh_model_term(const CoshModel *model, size_t term);
size_t cosh_model_slot_count(const CoshModel *model);

/* Writes the slots of the terms whose bits are set, which costs less than one call for each. A term may read the slots
 * of earlier terms whose keys are a subset of its own. Safe for any design within the keys' ranges, feasible or not. */
void cosh_model_evaluate_terms(const CoshModel *model, uint64_t terms, const CoshDesign *design, double *slots);

/* A column for each field and a row for each design. */
typedef struct {
    double figures[COSH_FIGURE_COUNT][COSH_BATCH];
    double mode[COSH_BATCH];         /* a CoshMode */
    double bottleneck[COSH_BATCH];   /* a CoshUnit */
    double extrapolated[COSH_BATCH]; /* 0 or 1 */
} CoshBatchResults;

/* columns[slot] points at `count` values of that slot, at most COSH_BATCH. Gives the same bits as cosh_estimate.
 * It does not apply the rules of feasibility.h; the figures of a design that breaks one mean nothing. */
void cosh_model_combine(const CoshModel *model, const double *const *columns, size_t count, CoshBatchResults *results);
