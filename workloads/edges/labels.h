/* The vertex types, edge types and relations of edge lists, numbered as they are met and then put in order. */
#pragma once

#include "model/graph/graph.h"
#include "workloads/edges/options.h"

typedef struct CoshLabels CoshLabels;

/* `what` is for messages, such as "edge types". */
CoshLabels *cosh_labels_new(const char *what, CoshNearNames near_names);
void cosh_labels_free(CoshLabels *labels);

/* Refuses a name that is new and past a limit, or near to an earlier one. */
bool cosh_labels_number(CoshLabels *labels, const char *name, uint16_t *number, GError **error);

uint32_t cosh_labels_count(const CoshLabels *labels);
const char *cosh_labels_name(const CoshLabels *labels, uint16_t number);

/* For each number, its place in the natural order of the names. Free it with g_free. */
uint16_t *cosh_labels_ranks(const CoshLabels *labels);

typedef struct CoshRelations CoshRelations;

CoshRelations *cosh_relations_new(void);
void cosh_relations_free(CoshRelations *relations);

bool cosh_relations_number(CoshRelations *relations, CoshRelation relation, uint16_t *number, GError **error);
uint32_t cosh_relations_count(const CoshRelations *relations);
CoshRelation cosh_relations_get(const CoshRelations *relations, uint16_t number);

/* For each number, its place by the ranks of source type, edge type and target type. Free it with g_free. */
uint16_t *cosh_relations_ranks(const CoshRelations *relations, const uint16_t *vertex_type_ranks,
                               const uint16_t *edge_type_ranks);
