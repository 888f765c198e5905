/* A whole grid through the model, one of the layout's boxes at a time.
 *
 * The first axes of the layout's order fill the lanes of a batch. The batch then steps through the other axes like an
 * odometer, so that most parts of the model keep their columns from one step to the next. */
#pragma once

#include "explorer/sweep/engine/tally.h"

uint64_t cosh_box_count(const CoshTermLayout *layout);

/* Boxes are numbered in a scattered order, so that the first few already give a front that rejects most points. */
void cosh_walk_box(const CoshTermLayout *layout, uint64_t number, CoshEvaluator *evaluator, CoshTally *tally,
                   const CoshSieve *sieve);
