#include "explorer/output/print.h"
#include "explorer/technology/constant.h"
#include "explorer/technology/load.h"
#include "workloads/text/value.h"

static void append_values(GString *yaml, const CoshConstant *constant, const CoshTechnology *technology)
{
    const double *values = cosh_constant_values(constant, technology);
    char number[COSH_NUMBER_CHARS];
    if (constant->shape == COSH_CONSTANT_SCALAR) {
        g_string_append_printf(yaml, "%s\n", cosh_format_number(number, values[0]));
        return;
    }
    for (size_t i = 0; i < constant->count; i++) {
        g_autofree char *label = cosh_constant_label(constant, i);
        g_string_append_printf(yaml, "%s%s: %s", i ? ", " : "{", label, cosh_format_number(number, values[i]));
    }
    g_string_append(yaml, "}\n");
}

char *cosh_technology_changes(const CoshTechnology *technology, int indent)
{
    GString *yaml = g_string_new(NULL);
    for (size_t i = 0; i < cosh_constant_count; i++) {
        if (cosh_constant_is_shipped(&cosh_constants[i], technology))
            continue;
        g_string_append_printf(yaml, "%*s%s: ", indent, "", cosh_constants[i].name);
        append_values(yaml, &cosh_constants[i], technology);
    }
    return g_string_free(yaml, FALSE);
}

static void append_text(GString *yaml, const char *key, const char *text)
{
    g_autofree char *quoted = cosh_quoted_text(text);
    g_string_append_printf(yaml, "  %s: %s\n", key, quoted);
}

char *cosh_technology_to_yaml(const CoshTechnology *technology, const char *origin)
{
    GString *yaml =
        g_string_new("# cosh's technology constants. --technology FILE reads this file, or any part of it;\n"
                     "# a line such as \"fp32_mul_pj: 4.2\" is enough to change one.\n");
    for (size_t i = 0; i < cosh_constant_count; i++) {
        const CoshConstant *constant = &cosh_constants[i];
        g_string_append_printf(yaml, "\n%s:\n  value: ", constant->name);
        append_values(yaml, constant, technology);
        append_text(yaml, "unit", constant->unit);
        append_text(yaml, "meaning", constant->meaning);
        append_text(yaml, "source", cosh_constant_source(constant, technology, origin));
    }
    return g_string_free(yaml, FALSE);
}
