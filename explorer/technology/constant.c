#include "explorer/technology/constant.h"

#define WIDEST_RATIO 1000.0

char *cosh_constant_label(const CoshConstant *constant, size_t index)
{
    if (constant->shape == COSH_CONSTANT_BY_NODE)
        return g_strdup_printf("%g", cosh_nodes_nm[index]);
    return g_strdup(constant->shape == COSH_CONSTANT_BY_UNIT ? cosh_unit_names[index] : "");
}

bool cosh_constant_is_shipped(const CoshConstant *constant, const CoshTechnology *technology)
{
    const double *values = cosh_constant_values(constant, technology);
    const double *shipped = cosh_constant_values(constant, cosh_technology_default());
    for (size_t i = 0; i < constant->count; i++)
        if (values[i] != shipped[i])
            return false;
    return true;
}

const char *cosh_constant_source(const CoshConstant *constant, const CoshTechnology *technology, const char *origin)
{
    return cosh_constant_is_shipped(constant, technology) ? constant->source : origin;
}

bool cosh_constant_check(const CoshConstant *constant, size_t index, double value, GError **error)
{
    double shipped = cosh_constant_values(constant, cosh_technology_default())[index];
    bool is_node = constant->offset == offsetof(CoshTechnology, logic_node_nm);
    double min = is_node ? cosh_nodes_nm[0] : shipped / WIDEST_RATIO;
    double max = is_node ? cosh_nodes_nm[COSH_NODE_COUNT - 1] : shipped * WIDEST_RATIO;
    /* The slack lets in the limits as the message prints them. */
    if (value >= min * (1 - 1e-5) && value <= max * (1 + 1e-5))
        return true;
    return cosh_refuse(error, "%s cannot be %g; give a value from %g to %g%s%s (shipped: %g)", constant->name, value,
                       min, max, *constant->unit ? " " : "", constant->unit, shipped);
}
