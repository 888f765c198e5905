/* The vertices of edge lists, numbered as they are met and then put in an order that does not depend on the rows'. */
#pragma once

#include "workloads/edges/options.h"
#include "workloads/edges/rows.h"

/* Ids are looked up a batch at a time, so that their cache misses overlap. */
#define COSH_VERTEX_BATCH 128

typedef struct CoshVertices CoshVertices;

CoshVertices *cosh_vertices_new(CoshNearNames near_names);
void cosh_vertices_free(CoshVertices *vertices);

/* Adds an id to the batch, which must have room. */
bool cosh_vertices_push(CoshVertices *vertices, uint16_t type, const char *id, GError **error);

/* Numbers the batch and empties it. Returns how many ids it numbered: all, or those before one that it refused. */
size_t cosh_vertices_resolve(CoshVertices *vertices, uint32_t numbers[COSH_VERTEX_BATCH], GError **error);

/* Turns the numbers in the rows into places by type and then by id: whole numbers first, then text in natural order.
 * Also fills the type_count + 1 entries of first_vertex. Nothing can be pushed afterwards. */
bool cosh_vertices_renumber(CoshVertices *vertices, const uint16_t *type_ranks, uint32_t type_count,
                            uint32_t *first_vertex, CoshRows *rows, GError **error);
