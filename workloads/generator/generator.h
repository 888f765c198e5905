/* Seeded synthetic graphs: power-law degrees, communities, uneven types, and edges that leave and come back. */
#pragma once

#include "model/graph/graph.h"

#define COSH_GENERATOR_SNAPSHOTS 8

/* generator_keys.def gives the meanings and the ranges, which the caller keeps to. */
typedef struct {
    int64_t vertices, vertex_types, edge_types, seed;
    double mean_degree, skew, plateau, locality, reciprocity, burstiness, churn, growth;
    int64_t snapshots;   /* 0 for COSH_GENERATOR_SNAPSHOTS */
    int64_t window;      /* 0 for the longest there is */
    bool churn_may_rise; /* to what growth causes by itself, because nobody asked for this churn */
} CoshGenerator;

CoshGenerator cosh_generator_default(void);

/* Refuses settings that contradict each other or pass a limit before it draws an edge. Time is linear in edges_total,
 * and memory in the edges that join. */
CoshGraph *cosh_generate(const CoshGenerator *generator, GError **error);
