/* How the dense phases cut their rows into tiles, each at most a quarter of the aggregation buffer. */
#pragma once

#include "model/analytic/terms/terms.h"

/* The tiles of one set of rows, or of one pass: full ones, and then the rest. */
typedef struct {
    double count;
    double first_share, last_share; /* of the rows; all but the last are like the first */
} CoshTiling;

/* The words that one tile may hold. */
double cosh_tile_words(const CoshDesign *design);

/* The mean set of one size class. */
CoshTiling cosh_tile_projection(const CoshTermInput *input, const CoshProjectionProfile *projection,
                                const CoshRowSets *sets);

/* A shape of pass under the plan; the counts are sums over its phases. */
typedef struct {
    CoshTiling tiling;              /* of the mean phase */
    double spread[COSH_STEP_COUNT]; /* how far a full tile's product rows lie from their mean, as a share of it */
    double loaded, stored, spilled; /* vectors */
    double product_rows[COSH_STEP_COUNT], adds, macs, specials;
} CoshPass;

CoshPass cosh_tile_pass(const CoshTermInput *input, const CoshPassProfile *profile);
