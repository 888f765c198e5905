#include "model/tech/price.h"

#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "explorer/output/record.h"
#include "model/design/feasibility.h"

static json_t *row_of(const char *unit, const CoshUnitPrice *price)
{
    return json_pack("{ss sf sf sf si}", "unit", unit, "area_mm2", price->area_mm2, "leakage_w", price->leakage_w,
                     "dynamic_w", price->busy_w, "utilization", 1);
}

/* Text ends with the DRAM and the total. The other formats carry the design instead, which makes CSV a file for
 * --measurements. */
static json_t *unit_rows(const CoshTechnology *technology, const CoshDesign *design, CoshFormat format)
{
    json_t *rows = json_array();
    CoshUnitPrice total = {0};
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        double event_pj[COSH_EVENT_COUNT];
        CoshUnitPrice price = cosh_price_unit(technology, design, unit, event_pj);
        json_t *row = row_of(cosh_unit_names[unit], &price);
        if (format != COSH_FORMAT_TEXT)
            cosh_record_add_keys(row, cosh_design_keys, design);
        json_array_append_new(rows, row);
        total.area_mm2 += price.area_mm2;
        total.leakage_w += price.leakage_w;
        total.busy_w += price.busy_w;
        total.peak_w += price.peak_w;
    }
    if (format == COSH_FORMAT_TEXT) {
        CoshUnitPrice dram = {.busy_w = total.peak_w - total.leakage_w - total.busy_w};
        total.busy_w += dram.busy_w;
        json_array_append_new(rows, row_of("DRAM, off the die", &dram));
        json_array_append_new(rows, row_of("total", &total));
    }
    return rows;
}

static bool run(const CoshOptions *options, GError **error)
{
    CoshDesign design = cosh_design_default();
    if (!cosh_apply_options(options, &design, NULL, error))
        return false;
    g_autoptr(CoshTechnology) technology = cosh_options_technology(options, error);
    if (!technology)
        return false;
    const CoshWorkload least_demanding = {.network.hidden_dim = 1};
    const char *reason = cosh_infeasible_reason(&least_demanding, technology, &design);
    if (reason)
        return cosh_refuse(error, "%s", reason);

    g_autoptr(json_t) rows = unit_rows(technology, &design, options->format);
    cosh_print_rows(rows, options->format);
    return true;
}

const CoshCommand cosh_command_price = {
    .name = "price",
    .operands = "",
    .summary = "Give a design's area, leakage and peak dynamic power by unit, with no workload",
    .example = "cosh price --set node_nm=7 --set fa_count=16",
    .options = COSH_TAKES_KEYS | COSH_TAKES(TECHNOLOGY) | COSH_TAKES(CALIBRATION) | COSH_TAKES(FORMAT),
    .run = run,
};
