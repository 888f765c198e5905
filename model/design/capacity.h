/* The sizes and widths that follow from a design or that every design shares. docs/assumptions.md gives the reasons. */
#pragma once

#include "model/graph/shapes.h"

#include <math.h>

#define COSH_CHANNEL_BYTES (UINT64_C(1) << 30)

#define COSH_WORK_LIST_BLOCK_BYTES 1024    /* the work list is read in these, one ahead */
#define COSH_LIST_WORDS_PER_COMPARATOR 512 /* the queue between the structure pipeline and the filter */
#define COSH_WAITING_ENTRIES_PER_TASK 32   /* the dispatcher's store of G_all entries, for each of max_tasks */
#define COSH_LOADER_IDS_PER_CYCLE 16       /* merged, or looked up in the feature buffer: one access of ids */
#define COSH_SORTER_EXCHANGES 64           /* compare-and-exchange cells */
#define COSH_FA_TASKS 4                    /* held by one aggregator, from its PA to its FGP */
#define COSH_BURST 8                       /* vectors that a PA or an FGP asks of a buffer at once */
#define COSH_PA_DEPTH_CYCLES 8             /* from a PA's operands to its partial: adder tree, exponential, scaling */
#define COSH_MACS_PER_EXPONENTIAL 64       /* in a PA: enough for heads of 32 values or more */
#define COSH_STORE_QUEUE_ROWS 8            /* HBM rows of results that may wait to be written */
#define COSH_TILE_SLOTS 4                  /* parts of the aggregation buffer in the dense stages */

/* So that several are under way at once, a task or a batch takes at most one such share of what it needs. */
#define COSH_SHARES 4

static inline uint64_t cosh_ceil_div(uint64_t amount, uint64_t unit)
{
    return (amount + unit - 1) / unit;
}

static inline uint64_t cosh_agg_buffer_slots(const CoshDesign *design, const CoshNetwork *network)
{
    return (uint64_t)design->agg_buffer_bytes / (cosh_partial_words(network) * COSH_WORD_BYTES);
}

static inline uint64_t cosh_feature_buffer_lines(const CoshDesign *design, const CoshNetwork *network)
{
    return (uint64_t)design->feature_buffer_bytes / (cosh_buffer_words(network->hidden_dim) * COSH_WORD_BYTES);
}

/* Of one PA. */
static inline uint64_t cosh_pa_exponential_units(const CoshDesign *design)
{
    return cosh_ceil_div((uint64_t)design->pa_macs, COSH_MACS_PER_EXPONENTIAL);
}

static inline uint64_t cosh_share_of(uint64_t amount)
{
    return MAX(amount / COSH_SHARES, 1);
}

/* The most partials in one task. */
static inline uint64_t cosh_task_limit(const CoshDesign *design, const CoshNetwork *network)
{
    return MIN((uint64_t)cosh_design_split_degree(design), cosh_share_of(cosh_feature_buffer_lines(design, network)));
}

/* The most distinct vectors in a batch of several tasks. */
static inline uint64_t cosh_batch_limit(const CoshDesign *design, const CoshNetwork *network)
{
    return MIN((uint64_t)design->common_array_bytes / COSH_ID_BYTES,
               cosh_share_of(cosh_feature_buffer_lines(design, network)));
}

/* The most rows in a tile, for a pass over about `rows`. A long tile spreads the systolic array's fill, some 144 cycles
 * at the default size, over more rows; a short one lets loading, products and storing overlap sooner. The geometric
 * mean of the two lengths balances these. */
static inline uint64_t cosh_tile_row_limit(uint64_t rows)
{
    return (uint64_t)sqrt(144 * (double)rows);
}

/* Whether FLAG gives way to per-snapshot execution for a window, or for a target, with this change rate. */
static inline bool cosh_falls_back(const CoshDesign *design, CoshFallbackScope scope, double change_rate)
{
    return design->dataflow == COSH_DATAFLOW_FLAG && design->fallback_scope == scope &&
           change_rate > design->fallback_threshold;
}
