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

/* Remembers how the last design's visits were split into tasks, which the next one often shares. For one thread, and
 * for models that outlive it. Free it with g_free. */
typedef struct CoshSplitMemo CoshSplitMemo;
CoshSplitMemo *cosh_split_memo_new(void);

/* Writes the slots of the terms whose bits are set, which costs less than one call for each. A term may read the slots
 * of earlier terms whose keys are a subset of its own. Safe for any design within the keys' ranges, feasible or not.
 * `memo` may be NULL. */
void cosh_model_evaluate_terms(const CoshModel *model, uint64_t terms, const CoshDesign *design, CoshSplitMemo *memo,
                               double *slots);

/* The aggregate phases, which take half the time of combining, read none of these keys. */
#define COSH_DENSE_ONLY_KEYS                                                                                           \
    (COSH_KEY_BIT(fp_macs) | COSH_KEY_BIT(fp_cols) | COSH_KEY_BIT(fp_dataflow) | COSH_KEY_BIT(weight_buffer_bytes))

typedef struct {
    _Alignas(64) double aggregate_cycles[COSH_BATCH];
    double room_waits[COSH_BATCH];
    double reads[COSH_BATCH], writes[COSH_BATCH], activates[COSH_BATCH]; /* of the HBM */
} CoshRunSums;

/* A column for each field and a row for each design. */
typedef struct {
    double figures[COSH_FIGURE_COUNT][COSH_BATCH];
    double mode[COSH_BATCH];         /* a CoshMode */
    double bottleneck[COSH_BATCH];   /* a CoshUnit */
    double extrapolated[COSH_BATCH]; /* 0 or 1 */
    CoshRunSums aggregation;         /* of those phases alone, for the next batch */
} CoshBatchResults;

/* columns[slot] points at `count` values of that slot, at most COSH_BATCH. Gives the same bits as cosh_estimate.
 * It does not apply the rules of feasibility.h; the figures of a design that breaks one mean nothing.
 * `changed` has the keys in which a design may differ from the one whose figures its row of `results` still holds. */
#define COSH_ALL_KEYS (~(CoshKeyMask)0)
void cosh_model_combine(const CoshModel *model, const double *const *columns, size_t count, CoshKeyMask changed,
                        CoshBatchResults *results);
