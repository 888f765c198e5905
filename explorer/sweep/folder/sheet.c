#include "explorer/sweep/folder/sheet.h"

#include "explorer/output/csv.h"
#include "explorer/output/row.h"
#include "explorer/sweep/verdict.h"

static void append_text(GString *csv, const char *text)
{
    cosh_csv_append_text(csv, text);
    g_string_append_c(csv, ',');
}

CoshSheet *cosh_sheet_new(const CoshSweep *sweep)
{
    CoshSheet *sheet = g_new0(CoshSheet, 1);
    *sheet = (CoshSheet){sweep, g_string_new(NULL), g_string_new(NULL), {0}};
    for (guint i = 0; i < sweep->fixed->len; i++) {
        const CoshFixedKey *fixed = &g_array_index(sweep->fixed, CoshFixedKey, i);
        if (cosh_is_design_key(fixed->key))
            continue;
        append_text(sheet->fixed_names, fixed->key->name);
        append_text(sheet->fixed_values, fixed->text);
    }
    for (size_t i = 0; i < sweep->constraint_count; i++)
        sheet->rejections[i] = cosh_constraint_rejection(&sweep->constraints[i]);
    return sheet;
}

void cosh_sheet_free(CoshSheet *sheet)
{
    g_string_free(sheet->fixed_names, TRUE);
    g_string_free(sheet->fixed_values, TRUE);
    for (size_t i = 0; i < sheet->sweep->constraint_count; i++)
        g_free(sheet->rejections[i]);
    g_free(sheet);
}

static void append_own_name(GString *csv, const CoshSweepWorkload *workload, const char *field)
{
    g_autofree char *name = g_strdup_printf("%s.%s", workload->name, field);
    cosh_csv_append_text(g_string_append_c(csv, ','), name);
}

void cosh_sheet_append_header(const CoshSheet *sheet, CoshEngine engine, GString *csv)
{
    const CoshSweep *sweep = sheet->sweep;
    append_text(csv, "point");
    g_string_append(csv, sheet->fixed_names->str);
    for (size_t i = 0; i < sweep->space.workload_axis_count; i++)
        append_text(csv, sweep->space.axes[i].key->name);
    cosh_row_append_design_header(csv);
    cosh_row_append_result_header(g_string_append_c(csv, ','), engine);
    for (size_t i = 0; sweep->workload_count > 1 && i < sweep->workload_count; i++) {
        append_own_name(csv, &sweep->workloads[i], "mode");
        append_own_name(csv, &sweep->workloads[i], "bottleneck");
        for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
            if (cosh_engine_gives(engine, figure))
                append_own_name(csv, &sweep->workloads[i], cosh_figures[figure].name);
    }
}

void cosh_sheet_append_row(const CoshSheet *sheet, uint64_t number, const CoshPoint *point, const CoshResult *results,
                           GString *csv)
{
    const CoshSweep *sweep = sheet->sweep;
    if (number != COSH_UNNUMBERED)
        cosh_csv_append_number(csv, (double)number);
    g_string_append_len(g_string_append_c(csv, ','), sheet->fixed_values->str, (gssize)sheet->fixed_values->len);
    for (size_t i = 0; i < sweep->space.workload_axis_count; i++)
        append_text(csv, sweep->space.axes[i].texts[point->at[i]]);
    CoshDesign design = cosh_sweep_design(sweep, point);
    cosh_row_append_design(csv, &design);
    CoshResult mean = cosh_mean_result(results, sweep->workload_count);
    const CoshConstraint *broken = cosh_broken_constraint(sweep, results);
    cosh_row_append_result(g_string_append_c(csv, ','), &mean,
                           broken ? sheet->rejections[broken - sweep->constraints] : NULL);
    for (size_t i = 0; sweep->workload_count > 1 && i < sweep->workload_count; i++)
        cosh_row_append_figures(g_string_append_c(csv, ','), &results[i]);
}
