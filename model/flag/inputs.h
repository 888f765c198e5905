/* What goes into the current layer: a row of values for each vertex in each snapshot in which it has an edge. */
#pragma once

#include "model/graph/versions.h"

typedef struct {
    CoshSnapshotMask active;
    uint64_t first_row;
} CoshVertexRows;

typedef struct {
    const CoshVersions *versions;
    CoshVertexRows *of; /* by vertex; valid for the traversal's vertices */
    uint64_t row_count;
    float *rows; /* what the layer before gave; NULL in a network of one layer */
} CoshInputs;

/* It follows `versions`, which must outlive it. */
CoshInputs *cosh_inputs_new(const CoshVersions *versions, GError **error);
void cosh_inputs_free(CoshInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshInputs, cosh_inputs_free)

/* The rows of the largest window. */
uint64_t cosh_inputs_most_rows(const CoshWorkload *workload);

/* Numbers the rows of the window that `versions` has moved to. */
void cosh_inputs_enter_window(CoshInputs *inputs);

static inline uint64_t cosh_inputs_row(const CoshInputs *inputs, uint32_t vertex, uint32_t snapshot)
{
    return inputs->of[vertex].first_row + cosh_mask_count(inputs->of[vertex].active & (cosh_mask_only(snapshot) - 1));
}

/* In the first layer these are seeded features with unit variance, which change with the vertex's version. */
void cosh_inputs_read(const CoshInputs *inputs, uint32_t vertex, uint32_t snapshot, float *values);

double cosh_inputs_rms(const CoshInputs *inputs);
