/* Fields are put into a buffer on the stack and appended together, as each append has a cost. */
#include "explorer/output/row.h"

#include "explorer/output/csv.h"
#include "workloads/text/digits.h"

/* With its comma. No name of a choice, a mode or a unit is longer than a number. */
enum { FIELD_CHARS = COSH_NUMBER_CHARS + 1 };

static char *put_value(char *out, const CoshKey *key, double value)
{
    const char *word = cosh_key_word(key, value);
    return word ? g_stpcpy(out, word) : cosh_put_number(out, value);
}

void cosh_row_append_design_header(GString *csv)
{
    for (size_t i = 0; i < cosh_design_keys.count; i++)
        g_string_append_printf(csv, "%s%s", i ? "," : "", cosh_design_keys.keys[i].name);
}

void cosh_row_append_design(GString *csv, const CoshDesign *design)
{
    char text[COSH_DESIGN_KEY_COUNT * FIELD_CHARS], *end = text;
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + COSH_DESIGN_KEY_COUNT; key++) {
        end = put_value(end, key, cosh_key_get(key, design));
        *end++ = ',';
    }
    g_string_append_len(csv, text, end - 1 - text);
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

void cosh_row_append_figures(GString *csv, const CoshResult *result)
{
    bool built = !result->reason;
    char text[(2 + COSH_FIGURE_COUNT) * FIELD_CHARS];
    char *end = g_stpcpy(text, built ? cosh_mode_names[result->mode] : "");
    *end++ = ',';
    end = g_stpcpy(end, built ? cosh_unit_names[result->bottleneck] : "");
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++) {
        if (!cosh_engine_gives(result->engine, figure))
            continue;
        *end++ = ',';
        if (built)
            end = cosh_put_number(end, result->figures[figure]);
    }
    g_string_append_len(csv, text, end - text);
}

void cosh_row_append_result(GString *csv, const CoshResult *result, const char *rejection)
{
    const char *reason = result->reason ? result->reason : rejection;
    g_string_append(csv, reason ? "false," : "true,");
    if (reason)
        cosh_csv_append_text(csv, reason);
    cosh_row_append_figures(g_string_append_c(csv, ','), result);
    if (result->engine == COSH_ENGINE_MODEL)
        g_string_append(csv, result->reason ? "," : result->extrapolated ? ",true" : ",false");
}
