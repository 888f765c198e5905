#include "model/design/units.h"

const char *const cosh_unit_names[COSH_UNIT_COUNT] = {
    "hdl", "cvf", "fp", "td", "pa", "fgp", "agg_buffer", "feature_buffer", "weight_buffer", "hbm",
};

const char *const cosh_event_names[COSH_EVENT_COUNT] = {
#define EVENT(id, name, unit) name,
#include "model/design/events.def"
#undef EVENT
};
