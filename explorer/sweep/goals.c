#include "explorer/sweep/goals.h"

#include "workloads/text/unknown.h"

const CoshYaml *cosh_sweep_section(const CoshYaml *file, const char *name)
{
    const CoshYaml *node = cosh_yaml_find(file, name);
    bool empty = node && node->text && g_strv_contains((const char *const[]){"", "~", "null", NULL}, node->text);
    return empty ? NULL : node;
}

static bool find_figure(const CoshYaml *node, const char *name, CoshEngine engine, CoshFigure *found, GError **error)
{
    const char *names[COSH_FIGURE_COUNT + 1] = {0};
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++) {
        names[figure] = cosh_figures[figure].name;
        if (g_ascii_strcasecmp(names[figure], name) != 0)
            continue;
        *found = figure;
        return cosh_engine_gives(engine, figure) ||
               cosh_yaml_refuse(node, error, "the simulator gives no %s; use cycles, or engine: model", name);
    }
    if (cosh_keys_find(cosh_design_keys, name))
        return cosh_yaml_refuse(node, error, "%s is a design key and not a result; limit it under axes or set", name);
    cosh_refuse_unknown(error, "figure", name, names);
    return cosh_yaml_locate(node, error);
}

static bool read_constraint(const CoshYaml *node, CoshSweep *sweep, GError **error)
{
    CoshFigure figure = 0;
    if (!find_figure(node, node->key, sweep->engine, &figure, error))
        return false;
    const CoshFigureInfo *info = &cosh_figures[figure];
    if (node->kind != COSH_YAML_MAP || node->count == 0)
        return cosh_yaml_refuse(node, error, "the constraint on %s has no max or min; write %s: {max: N}", info->name,
                                info->name);
    if (!cosh_yaml_expect_keys(node, (const char *const[]){"min", "max", NULL}, error))
        return false;
    bool bytes = strcmp(info->unit, "B") == 0;
    const CoshKey rule = {info->name, bytes ? COSH_KIND_BYTES : COSH_KIND_REAL, .max = 1e30, .unit = info->unit};
    double least = 0;
    for (int is_max = 0; is_max < 2; is_max++) {
        const CoshYaml *bound = cosh_yaml_find(node, is_max ? "max" : "min");
        if (!bound)
            continue;
        double limit = 0;
        if (!cosh_yaml_value(bound, &rule, &limit, error))
            return false;
        if (limit < least)
            return cosh_yaml_refuse(bound, error, "the max of %s is below its min; swap them", info->name);
        least = limit;
        sweep->constraints[sweep->constraint_count++] = (CoshConstraint){figure, is_max, limit};
    }
    return true;
}

static bool read_objectives(const CoshYaml *node, CoshSweep *sweep, GError **error)
{
    if (node->kind == COSH_YAML_MAP || cosh_item_count(node) == 0)
        return cosh_yaml_refuse(node, error, "objectives must list figures to minimise, as in [latency_s, area_mm2]");
    bool listed[COSH_FIGURE_COUNT] = {0};
    for (size_t i = 0; i < cosh_item_count(node); i++) {
        const CoshYaml *item = cosh_item(node, i);
        CoshFigure figure = 0;
        if (!cosh_yaml_expect(item, COSH_YAML_SCALAR, error) ||
            !find_figure(item, item->text, sweep->engine, &figure, error))
            return false;
        if (listed[figure])
            return cosh_yaml_refuse(item, error, "%s is an objective twice; remove one", item->text);
        listed[figure] = true;
        sweep->objectives[sweep->objective_count++] = figure;
    }
    return true;
}

bool cosh_goals_read(const CoshYaml *file, CoshSweep *sweep, GError **error)
{
    const CoshYaml *constraints = cosh_sweep_section(file, "constraints");
    if (constraints && !cosh_yaml_expect(constraints, COSH_YAML_MAP, error))
        return false;
    for (size_t i = 0; constraints && i < constraints->count; i++)
        if (!read_constraint(constraints->items[i], sweep, error))
            return false;
    const CoshYaml *objectives = cosh_sweep_section(file, "objectives");
    if (objectives)
        return read_objectives(objectives, sweep, error);
    static const CoshFigure usual[] = {COSH_FIGURE_LATENCY_S, COSH_FIGURE_AREA_MM2, COSH_FIGURE_ENERGY_J};
    memcpy(sweep->objectives, usual, sizeof usual);
    sweep->objective_count = G_N_ELEMENTS(usual);
    return true;
}
