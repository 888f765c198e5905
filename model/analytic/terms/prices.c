#include "model/analytic/terms/prices.h"

#include "model/tech/price.h"

static bool is_extrapolated(const CoshCalibration *calibration, const CoshDesign *design, CoshKeyMask keys)
{
    for (; keys; keys &= keys - 1) {
        int id = __builtin_ctzll(keys);
        double value = cosh_key_get(&cosh_design_keys.keys[id], design);
        if (value < calibration->keys[id].low || value > calibration->keys[id].high)
            return true;
    }
    return false;
}

void cosh_price_term(const CoshModel *model, const CoshDesign *design, CoshUnit unit, double *slots)
{
    double event_pj[COSH_EVENT_COUNT], *own = slots + cosh_price_slot(unit);
    CoshUnitPrice price = cosh_price_unit(model->technology, design, unit, event_pj);
    own[COSH_PRICE_AREA_MM2] = price.area_mm2;
    own[COSH_PRICE_STATIC_W] = price.static_w;
    own[COSH_PRICE_PEAK_W] = price.peak_w;
    own[COSH_PRICE_MAC_UNITS] = price.mac_units;
    own[COSH_PRICE_SRAM_BYTES] = price.sram_bytes;
    own[COSH_PRICE_EXTRAPOLATED] = is_extrapolated(&model->calibration, design, cosh_price_keys(unit));
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        if (cosh_event_unit(event) == unit)
            slots[cosh_event_slot(event)] = event_pj[event];
}
