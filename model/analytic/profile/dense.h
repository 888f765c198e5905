/* The rows that the dense phases stream, summed over all windows and layers of one shape. */
#pragma once

#include "model/analytic/profile/histogram.h"
#include "model/graph/shapes.h"

/* The first layer projects features, and the others hidden vectors. */
#define COSH_PROJECTIONS 2

/* A network has at most two shapes of dense pass. */
#define COSH_PASSES COSH_MAX_DENSE_PASSES

/* The rows of one vertex type in one phase are a set: they share their weights and their tiles. Sums over sets. */
typedef struct {
    double sets, rows;
    double row_limit;     /* of a tile */
    double firsts, lasts; /* sets that begin and end their phase */
} CoshRowSets;

typedef struct {
    int64_t input_dim;
    double phases, rows;
    double weight_sets;                     /* distinct (layer, type) pairs */
    CoshRowSets by_rows[COSH_SIZE_CLASSES]; /* by the size class of a set */
} CoshProjectionProfile;

/* Sums over targets. */
typedef struct {
    CoshDenseWork work;
    double targets[COSH_SIZE_CLASSES], held_vectors[COSH_SIZE_CLASSES]; /* by the size class of what a target holds */
} CoshPassWork;

typedef struct {
    CoshDensePass shape;
    double phases, weight_sets;
    double row_limit;           /* of a tile, summed over the phases */
    CoshPassWork fresh, reused; /* with every result computed, and with only those that changed */
} CoshPassProfile;

/* Start it zeroed. */
typedef struct {
    CoshProjectionProfile projections[COSH_PROJECTIONS];
    CoshPassProfile passes[COSH_PASSES];
    uint32_t first_pass, end_pass; /* those of the layer being read */
} CoshDenseProfile;

/* `projected` has a flag for each layer and vertex type, false at first, and says which have had rows. */
void cosh_dense_profile_add_layer(CoshDenseProfile *profile, const CoshVersions *versions, bool *projected);
void cosh_dense_profile_add_target(CoshDenseProfile *profile, const CoshNeighbourhood *target);
