#include "model/tech/sram.h"
#include "explorer/crosscheck/component.h"

enum { NODE, CAPACITY, WORD, BANKS, INPUT_COUNT };

static const CoshKey columns[INPUT_COUNT] = {
    [NODE] = {.name = "node_nm", .kind = COSH_KIND_REAL, .min = 7, .max = 45, .unit = "nm"},
    [CAPACITY] = {.name = "capacity_bytes", .kind = COSH_KIND_BYTES, .min = 1, .max = COSH_GIB, .unit = "B"},
    [WORD] = {.name = "word_bytes", .kind = COSH_KIND_BYTES, .min = 1, .max = 64 * COSH_KIB, .unit = "B"},
    [BANKS] = {.name = "banks", .kind = COSH_KIND_COUNT, .min = 1, .max = 1024, .unit = "banks"},
};

static const char *const results[] = {"area_mm2", "read_energy_pj", "write_energy_pj", "leakage_mw", "access_ns", NULL};

static bool run(const CoshTechnology *technology, const double *inputs, double *outputs, GError **error)
{
    if (inputs[CAPACITY] < inputs[BANKS] * inputs[WORD])
        return cosh_refuse(error, "capacity_bytes is less than a word in each bank; raise it, or lower banks");
    CoshSramPrice price =
        cosh_sram_price(technology, (CoshSram){inputs[NODE], inputs[CAPACITY], inputs[WORD], inputs[BANKS]});
    const double figures[] = {price.area_mm2, price.read_energy_pj, price.write_energy_pj, price.leakage_mw,
                              price.access_ns};
    memcpy(outputs, figures, sizeof figures);
    return true;
}

const CoshComponent cosh_component_sram = {"sram", {columns, INPUT_COUNT}, INPUT_COUNT, results, run};
