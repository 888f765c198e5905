/* The one record that the model and the simulator both fill. */
#pragma once

#include "model/design/units.h"

#include <stdbool.h>

typedef enum {
#define FIGURE(id, ...) COSH_FIGURE_##id,
#include "model/design/figures.def"
#undef FIGURE
    COSH_FIGURE_COUNT
} CoshFigure;

typedef struct {
    const char *name, *unit;
    bool whole; /* always a whole number; a double holds those exactly up to 2^53 */
    const char *meaning;
} CoshFigureInfo;

extern const CoshFigureInfo cosh_figures[COSH_FIGURE_COUNT];

typedef enum { COSH_MODE_FLAG, COSH_MODE_SNAPSHOT, COSH_MODE_RACE, COSH_MODE_MIXED, COSH_MODE_COUNT } CoshMode;
extern const char *const cosh_mode_names[COSH_MODE_COUNT];

typedef enum {
    COSH_STAGE_PROJECT,
    COSH_STAGE_AGGREGATE,
    COSH_STAGE_SEMANTIC,
    COSH_STAGE_TEMPORAL,
    COSH_STAGE_COUNT
} CoshStage;
extern const char *const cosh_stage_names[COSH_STAGE_COUNT];

typedef enum { COSH_ENGINE_MODEL, COSH_ENGINE_SIMULATOR } CoshEngine;

typedef struct {
    double area_mm2, energy_j;
    double utilization; /* 0 to 1 */
} CoshUnitResult;

/* What a checked simulation found. An error is relative to the largest element of the reference vector. */
typedef struct {
    bool done;
    double outputs, max_error, non_finite, resums;
} CoshCheckResult;

typedef struct {
    const char *reason; /* static text: why the design cannot be built, in which case only `engine` is set; or NULL */
    CoshEngine engine;
    CoshMode mode;
    CoshUnit bottleneck;
    bool extrapolated; /* model only */
    double figures[COSH_FIGURE_COUNT];
    CoshUnitResult units[COSH_UNIT_COUNT];
    double stage_cycles[COSH_STAGE_COUNT];
    double events[COSH_EVENT_COUNT];
    CoshCheckResult check;
} CoshResult;

/* Whether `engine` gives the figure: the simulator has no error bars. */
static inline bool cosh_engine_gives(CoshEngine engine, CoshFigure figure)
{
    return engine == COSH_ENGINE_MODEL || (figure != COSH_FIGURE_CYCLES_LOW && figure != COSH_FIGURE_CYCLES_HIGH);
}
