/* A component model as a function from some columns of a table to others. */
#pragma once

#include "model/design/key.h"
#include "model/error.h"
#include "model/tech/technology.h"

#define COSH_COMPONENT_MAX_COLUMNS 8

typedef struct {
    const char *name;
    CoshKeyTable inputs;
    size_t required_count;      /* the inputs after these have defaults */
    const char *const *outputs; /* NULL-terminated */
    /* Refuses inputs that contradict each other. An output that has no meaning for them is NaN. */
    bool (*run)(const CoshTechnology *technology, const double *inputs, double *outputs, GError **error);
} CoshComponent;

extern const CoshComponent cosh_component_sram, cosh_component_dram, cosh_component_systolic;
