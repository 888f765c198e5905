#include "explorer/output/row.h"

#include "explorer/output/csv.h"

void cosh_row_append_value(GString *csv, const CoshKey *key, double value)
{
    if (key->kind == COSH_KIND_BOOL)
        g_string_append(csv, value != 0 ? "true" : "false");
    else if (key->kind == COSH_KIND_CHOICE || (key->choices && value == 0))
        g_string_append(csv, key->choices[(size_t)value]);
    else
        cosh_csv_append_number(csv, value);
}

void cosh_row_append_design_header(GString *csv)
{
    for (size_t i = 0; i < cosh_design_keys.count; i++)
        g_string_append_printf(csv, "%s%s", i ? "," : "", cosh_design_keys.keys[i].name);
}

void cosh_row_append_design(GString *csv, const CoshDesign *design)
{
    for (size_t i = 0; i < cosh_design_keys.count; i++) {
        if (i)
            g_string_append_c(csv, ',');
        cosh_row_append_value(csv, &cosh_design_keys.keys[i], cosh_key_get(&cosh_design_keys.keys[i], design));
    }
}

void cosh_row_append_result_header(GString *csv, CoshEngine engine)
{
    g_string_append(csv, "feasible,reason,mode,bottleneck");
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        if (cosh_engine_gives(engine, figure))
            g_string_append_printf(csv, ",%s", cosh_figures[figure].name);
    if (engine == COSH_ENGINE_MODEL)
        g_string_append(csv, ",extrapolated");
}

void cosh_row_append_result(GString *csv, const CoshResult *result, const char *rejection)
{
    bool built = !result->reason;
    const char *reason = built ? rejection : result->reason;
    g_string_append(csv, reason ? "false," : "true,");
    cosh_csv_append_text(csv, reason ? reason : "");
    g_string_append_c(csv, ',');
    g_string_append(csv, built ? cosh_mode_names[result->mode] : "");
    g_string_append_c(csv, ',');
    g_string_append(csv, built ? cosh_unit_names[result->bottleneck] : "");
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++) {
        if (!cosh_engine_gives(result->engine, figure))
            continue;
        g_string_append_c(csv, ',');
        if (built)
            cosh_csv_append_number(csv, result->figures[figure]);
    }
    if (result->engine == COSH_ENGINE_MODEL)
        g_string_append(csv, !built ? "," : result->extrapolated ? ",true" : ",false");
}
