/* The vertices and relations of a generated graph, and how an edge between them is drawn.
 *
 * Within its type a vertex has a rank: its order of arrival, and so of lasting popularity. Ranks with the same highest
 * bit form a band of like degree, and ranks with the same low bits a community. */
#pragma once

#include "workloads/generator/generator.h"

#include <gsl/gsl_rng.h>

/* An edge between two ranks. */
typedef struct {
    uint32_t src, dst;
    uint16_t relation;
} CoshRankEdge;

typedef struct CoshPopulation CoshPopulation;

/* Draws from `rng`, which must outlive it. */
CoshPopulation *cosh_population_new(const CoshGenerator *generator, gsl_rng *rng, GError **error);
void cosh_population_free(CoshPopulation *population);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshPopulation, cosh_population_free)

/* Types and relations, which live as long as the population; no snapshots yet. */
CoshGraphShape cosh_population_shape(const CoshPopulation *population);
double cosh_population_possible_edges(const CoshPopulation *population);

/* Lets vertices arrive until this share of each type is there. */
void cosh_population_admit(CoshPopulation *population, double share);

/* Whether it takes all of a snapshot's `joins_left` to give an edge to each vertex that has arrived. */
bool cosh_population_needs(const CoshPopulation *population, uint32_t joins_left);

/* Proposes an edge, which may exist already or be a loop. Later attempts give up realism to find a free one. */
CoshRankEdge cosh_population_propose(CoshPopulation *population, uint32_t attempt, uint32_t joins_left);

/* Tells the population that a proposal became an edge. */
void cosh_population_accept(CoshPopulation *population, CoshRankEdge edge);

/* The same edge between the vertex numbers of the shape. */
CoshSpan cosh_population_span(const CoshPopulation *population, CoshRankEdge edge);
