/* The terms: each turns a few design keys and the profile into its slots. docs/model.md gives their equations. */
#pragma once

#include "model/analytic/terms/split.h"

typedef struct {
#define SLOT double
#define AGGREGATOR_TAG CoshAggregatorSlots
#include "model/analytic/slots.def"
#undef AGGREGATOR_TAG
#undef SLOT
} CoshSlots;

typedef struct CoshAggregatorSlots CoshAggregatorSlots;

typedef struct {
    const CoshModel *model;
    const CoshDesign *design;
    const CoshPlan *plan;      /* for terms whose keys include the policy's */
    const CoshStratum *strata; /* for those whose keys include the task limit's too */
} CoshTermInput;

typedef void CoshTermFunction(const CoshTermInput *input, CoshSlots *slots);

CoshTermFunction cosh_policy_term, cosh_td_term, cosh_cache_term, cosh_cvf_term, cosh_hdl_term, cosh_pa_term,
    cosh_fgp_term, cosh_room_term, cosh_tiles_term, cosh_fp_term, cosh_hbm_term, cosh_widths_term, cosh_agg_buffer_term,
    cosh_feature_buffer_term, cosh_weight_buffer_term;

static inline double cosh_array_entries(int64_t array_bytes)
{
    return whole_part((double)array_bytes / COSH_ID_BYTES);
}

static inline double cosh_entry_accesses(double entries)
{
    return entries * COSH_ID_BYTES / COSH_ACCESS_BYTES;
}
