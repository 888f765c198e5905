/* One layer of a network in double precision, each snapshot summed from its own edges.
 *
 * It shares only its inputs and weights with the FP32 datapath: no versions of later layers, no partials, no groups'
 * masks and no arithmetic. Where it skips work, that is because it finds the very same numbers going in. */
#pragma once

#include "model/flag/inputs.h"
#include "model/flag/weights.h"

typedef struct CoshReference CoshReference;

/* Vectors have hidden_dim values; a target is an index into the window's. */
typedef struct {
    void *context;
    /* h_vgt, for each group that is not empty. */
    void (*result)(void *context, uint32_t target, uint16_t group, uint32_t snapshot, const double *values);
    /* What the dense stages give, for each snapshot with a neighbour. Not called with stages: aggregation. */
    void (*output)(void *context, uint32_t target, uint32_t snapshot, const double *values);
} CoshReferenceSink;

/* Projects the inputs of the current layer, whose rows may then be overwritten. Both arguments must outlive it. */
CoshReference *cosh_reference_new(const CoshInputs *inputs, const CoshWeights *weights, GError **error);
void cosh_reference_free(CoshReference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshReference, cosh_reference_free)

void cosh_reference_run(CoshReference *reference, const CoshReferenceSink *sink);
