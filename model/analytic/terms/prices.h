/* The price terms: one for each unit, after those of terms.h. */
#pragma once

#include "model/analytic/terms/terms.h"

/* A unit's slots; the energies of its events follow them. */
typedef enum {
    COSH_PRICE_AREA_MM2,
    COSH_PRICE_STATIC_W,
    COSH_PRICE_PEAK_W,
    COSH_PRICE_MAC_UNITS,
    COSH_PRICE_SRAM_BYTES,
    COSH_PRICE_EXTRAPOLATED, /* 1 if one of the unit's keys lies outside what was calibrated */
    COSH_PRICE_SLOTS
} CoshPriceSlot;

#define COSH_FIRST_PRICE_SLOT (sizeof(CoshSlots) / sizeof(double))
#define COSH_SLOT_COUNT (COSH_FIRST_PRICE_SLOT + (size_t)COSH_PRICE_SLOTS * COSH_UNIT_COUNT + COSH_EVENT_COUNT)

/* events.def lists the events in the order of their units. */
static inline size_t cosh_event_slot(CoshEvent event)
{
    return COSH_FIRST_PRICE_SLOT + (size_t)COSH_PRICE_SLOTS * (cosh_event_unit(event) + 1) + event;
}

static inline size_t cosh_price_slot(CoshUnit unit)
{
    size_t slot = COSH_FIRST_PRICE_SLOT + (size_t)COSH_PRICE_SLOTS * unit;
#define EVENT(id, name, owner) slot += COSH_UNIT_##owner < unit;
#include "model/design/events.def"
#undef EVENT
    return slot;
}

void cosh_price_term(const CoshModel *model, const CoshDesign *design, CoshUnit unit, double *slots);
