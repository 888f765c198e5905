/* The built-in workloads. All are synthetic: shaped like their namesakes, and drawn from none of their data. */
#pragma once

#include "workloads/generator/generator.h"

typedef struct {
    const char *name, *summary;
    CoshGenerator generator;
} CoshPreset;

extern const CoshPreset cosh_presets[];
extern const size_t cosh_preset_count;

/* NULL when there is none of that name. Letter case does not matter. */
const CoshPreset *cosh_preset_find(const char *name);
