#include "model/tech/technology.h"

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
