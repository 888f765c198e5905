/* The physical constants behind every price. constants.def holds their values, units and sources. */
#pragma once

#include "model/design/units.h"

#include <glib.h>
#include <math.h>
#include <stddef.h>

/* The nodes at which a scaling table has values, ascending. */
#define COSH_NODE_COUNT 7
static const double cosh_nodes_nm[COSH_NODE_COUNT] = {7, 10, 14, 16, 22, 32, 45};

typedef struct CoshTechnology {
#define CONSTANT(name, ...) double name;
#define BY_NODE(name, ...) double name[COSH_NODE_COUNT];
#define BY_UNIT(name, ...) double name[COSH_UNIT_COUNT];
#include "model/tech/constants.def"
#undef CONSTANT
#undef BY_NODE
#undef BY_UNIT
} CoshTechnology;

typedef enum { COSH_CONSTANT_SCALAR, COSH_CONSTANT_BY_NODE, COSH_CONSTANT_BY_UNIT } CoshConstantShape;

typedef struct {
    const char *name, *unit, *meaning;
    const char *source; /* begins with "assumption" where there is none */
    CoshConstantShape shape;
    size_t offset, count;
} CoshConstant;

extern const CoshConstant cosh_constants[];
extern const size_t cosh_constant_count;

/* A constant's `count` values. Like strchr, it leaves constness to the caller. */
double *cosh_constant_values(const CoshConstant *constant, const CoshTechnology *technology);

/* The compiled-in constants. */
const CoshTechnology *cosh_technology_default(void);

/* A technology is plain data with no padding: assign it, compare it or checksum its bytes. */
CoshTechnology *cosh_technology_copy(const CoshTechnology *technology);
void cosh_technology_free(CoshTechnology *technology);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTechnology, cosh_technology_free)

/* A scaling table's value at any node from the first to the last. It interpolates square roots, which is exact for an
 * area that follows the square of the node. Inline and without a search, so that look-ups at one node share their work.
 */
static inline double cosh_at_node(const double table[COSH_NODE_COUNT], double node_nm)
{
    size_t above = 1;
    for (size_t i = 1; i < COSH_NODE_COUNT - 1; i++)
        above += node_nm > cosh_nodes_nm[i];
    if (node_nm == cosh_nodes_nm[above])
        return table[above];
    double share = (node_nm - cosh_nodes_nm[above - 1]) / (cosh_nodes_nm[above] - cosh_nodes_nm[above - 1]);
    double root = (1 - share) * sqrt(table[above - 1]) + share * sqrt(table[above]);
    return root * root;
}
