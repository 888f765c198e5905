/* Area, energy and power of every unit. The simulator and the analytical model both price their runs here. */
#pragma once

#include "model/design/design.h"
#include "model/design/result.h"
#include "model/tech/technology.h"

#include <stdint.h>

typedef struct {
    double area_mm2;
    double leakage_w;
    double idle_w, busy_w; /* dynamic power on the die, so without the DRAM */
    double static_w;       /* leakage, clock and HBM standby: what grows with time */
    double peak_w;         /* static_w included */
    double mac_units, sram_bytes;
} CoshUnitPrice;

/* Dynamic power on the die, for a unit that is busy for this share of the time. */
static inline double cosh_dynamic_w(const CoshUnitPrice *price, double utilization)
{
    return price->idle_w + utilization * (price->busy_w - price->idle_w);
}

/* Prices one unit, and sets the entries of event_pj that belong to it. O(1), no allocation. */
CoshUnitPrice cosh_price_unit(const CoshTechnology *technology, const CoshDesign *design, CoshUnit unit,
                              double event_pj[COSH_EVENT_COUNT]);

/* The only design keys that cosh_price_unit and cosh_buffer_latency_cycles read for the unit. */
CoshKeyMask cosh_price_keys(CoshUnit unit);

/* Pipelined cycles from a request to the word, crossbar included, for one of the three shared buffers. */
int64_t cosh_buffer_latency_cycles(const CoshTechnology *technology, const CoshDesign *design, CoshUnit buffer);

double cosh_max_clock_mhz(const CoshTechnology *technology, double node_nm);

/* From a result's cycles and events, fills each unit's area and energy and every other figure but the error bars. */
void cosh_price_run(const CoshTechnology *technology, const CoshDesign *design, CoshResult *result);
