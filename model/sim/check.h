/* The FP32 datapath of a checked run: it holds the values that the simulated units move, and compares the outputs with
 * the reference. A place is a slot of the aggregation buffer or of the spill area: any number, and used again once
 * it is free. `fa` names an aggregator's sum registers: an add-only sum and a running sum, each with its k. */
#pragma once

#include "model/design/result.h"
#include "model/graph/neighbourhood.h"

typedef struct CoshCheck CoshCheck;

/* It follows `versions`, which must outlive it. Refuses a workload that is too large to check. */
CoshCheck *cosh_check_new(const CoshVersions *versions, uint32_t fa_count, GError **error);
void cosh_check_free(CoshCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshCheck, cosh_check_free)

/* Before the first and after the last call for the window and layer at which `versions` stands. */
bool cosh_check_begin_layer(CoshCheck *check, GError **error);
bool cosh_check_end_layer(CoshCheck *check, GError **error);

/* A PA computes a partial into a place; `weights` gets its theta for each head. */
void cosh_check_partial(CoshCheck *check, const CoshPartial *partial, uint32_t place, float *weights);

/* Zeroes the running sum and, unless a re-sum follows, the add-only sum. */
void cosh_check_clear(CoshCheck *check, uint32_t fa, bool resum);

typedef enum { COSH_CHECK_ADD, COSH_CHECK_SUBTRACT, COSH_CHECK_ADD_FOR_GOOD } CoshCheckGather;
void cosh_check_gather(CoshCheck *check, uint32_t fa, uint32_t place, CoshCheckGather how);

/* Per-snapshot execution: the partials are computed and added to the add-only sum. */
void cosh_check_sum(CoshCheck *check, uint32_t fa, const CoshPartial *partials, uint32_t count);

/* A piece of a split group adds its sums to those in a place, or writes them there if it is the `first`. The merge
 * is a clear, a gather of that place and a result. */
void cosh_check_accumulate(CoshCheck *check, uint32_t fa, uint32_t place, bool first);

/* Divides. A later snapshot in which the group is not empty and that gets no result of its own has this one. */
void cosh_check_result(CoshCheck *check, uint32_t fa, uint32_t dst, uint16_t group, uint32_t snapshot);

/* All but `resums`, which the simulator counts. */
CoshCheckResult cosh_check_outcome(const CoshCheck *check);
