/* What the FP32 guard costs. */
#pragma once

#include "model/graph/neighbourhood.h"

/* The partials that are added again for one group, whose `count` partials are in target->partials. */
double cosh_resum_gathers(const CoshNeighbourhood *target, uint64_t count);
