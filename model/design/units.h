/* The units of the accelerator, and the events in them that cost energy. */
#pragma once

typedef enum {
    COSH_UNIT_HDL,
    COSH_UNIT_CVF,
    COSH_UNIT_FP,
    COSH_UNIT_TD,
    COSH_UNIT_PA,
    COSH_UNIT_FGP,
    COSH_UNIT_AGG_BUFFER,
    COSH_UNIT_FEATURE_BUFFER,
    COSH_UNIT_WEIGHT_BUFFER,
    COSH_UNIT_HBM,
    COSH_UNIT_COUNT
} CoshUnit;

extern const char *const cosh_unit_names[COSH_UNIT_COUNT];

/* The simulator counts these, the analytical model predicts them, and model/tech prices them. */
typedef enum {
#define EVENT(id, name, unit) COSH_EVENT_##id,
#include "model/design/events.def"
#undef EVENT
    COSH_EVENT_COUNT
} CoshEvent;

extern const char *const cosh_event_names[COSH_EVENT_COUNT];

static inline CoshUnit cosh_event_unit(CoshEvent event)
{
    static const CoshUnit units[COSH_EVENT_COUNT] = {
#define EVENT(id, name, unit) COSH_UNIT_##unit,
#include "model/design/events.def"
#undef EVENT
    };
    return units[event];
}
