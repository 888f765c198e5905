/* The order in which a graph stores its edges. */
#pragma once

#include "model/graph/graph.h"

/* Sorts by target, relation, source and first snapshot: in place, in linear time. */
void cosh_spans_sort(const CoshGraphShape *shape, CoshSpan *spans, size_t count);
