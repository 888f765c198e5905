#include "model/design/result.h"

const CoshFigureInfo cosh_figures[COSH_FIGURE_COUNT] = {
#define FIGURE(id, name, unit, whole, meaning) {name, unit, whole, meaning},
#include "model/design/figures.def"
#undef FIGURE
};

const char *const cosh_mode_names[COSH_MODE_COUNT] = {"flag", "snapshot", "race", "mixed"};

const char *const cosh_stage_names[COSH_STAGE_COUNT] = {"project", "aggregate", "semantic", "temporal"};
