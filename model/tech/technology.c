#include "model/tech/technology.h"

#include <math.h>

const double cosh_nodes_nm[COSH_NODE_COUNT] = {7, 10, 14, 16, 22, 32, 45};

static const CoshTechnology shipped = {
#define CONSTANT(name, unit, meaning, source, value) .name = (value),
#define BY_NODE(name, unit, meaning, source, ...) .name = {__VA_ARGS__},
#define BY_UNIT BY_NODE
#include "model/tech/constants.def"
#undef CONSTANT
#undef BY_NODE
#undef BY_UNIT
};

const CoshConstant cosh_constants[] = {
#define ROW(shape, count, name, unit, meaning, source, ...)                                                            \
    {#name, unit, meaning, source, shape, offsetof(CoshTechnology, name), count},
#define CONSTANT(...) ROW(COSH_CONSTANT_SCALAR, 1, __VA_ARGS__)
#define BY_NODE(...) ROW(COSH_CONSTANT_BY_NODE, COSH_NODE_COUNT, __VA_ARGS__)
#define BY_UNIT(...) ROW(COSH_CONSTANT_BY_UNIT, COSH_UNIT_COUNT, __VA_ARGS__)
#include "model/tech/constants.def"
};

const size_t cosh_constant_count = G_N_ELEMENTS(cosh_constants);

double *cosh_constant_values(const CoshConstant *constant, const CoshTechnology *technology)
{
    return (double *)((char *)technology + constant->offset);
}

const CoshTechnology *cosh_technology_default(void)
{
    return &shipped;
}

CoshTechnology *cosh_technology_copy(const CoshTechnology *technology)
{
    return g_memdup2(technology, sizeof *technology);
}

void cosh_technology_free(CoshTechnology *technology)
{
    g_free(technology);
}

/* Interpolates square roots, which is exact for an area that follows the square of the node. */
double cosh_at_node(const double table[COSH_NODE_COUNT], double node_nm)
{
    size_t above = 0;
    while (above < COSH_NODE_COUNT - 1 && cosh_nodes_nm[above] < node_nm)
        above++;
    if (above == 0 || node_nm >= cosh_nodes_nm[above])
        return table[above];
    size_t below = above - 1;
    double share = (node_nm - cosh_nodes_nm[below]) / (cosh_nodes_nm[above] - cosh_nodes_nm[below]);
    double root = (1 - share) * sqrt(table[below]) + share * sqrt(table[above]);
    return root * root;
}
