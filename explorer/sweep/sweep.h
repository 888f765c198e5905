/* A sweep file with the command line's overrides, checked and resolved. Reading one reads no graph. */
#pragma once

#include "explorer/cli/options.h"
#include "explorer/search/search.h"
#include "model/design/design.h"
#include "model/design/result.h"
#include "workloads/spec.h"

#define COSH_MAX_GRID_POINTS 1e15
#define COSH_MAX_AXIS_VALUES 2000000
#define COSH_MAX_WORKLOADS 64
#define COSH_MAX_CASES 4096     /* workloads times their variants */
#define COSH_MAX_REMEMBERED 1e8 /* the budget of sobol and evolve, which remember where they have been */
#define COSH_MAX_SIMULATIONS 1e7
#define COSH_MAX_VERIFY 10000

extern const char *const cosh_engine_names[];

/* A design meets it when it does so on every workload. */
typedef struct {
    CoshFigure figure;
    bool is_max;
    double limit; /* allowed itself */
} CoshConstraint;

#define COSH_MAX_CONSTRAINTS (2 * COSH_FIGURE_COUNT)

typedef struct {
    char *name;     /* unique in the sweep */
    char *source;   /* the preset or the path, as an operand of cosh estimate in the current folder */
    CoshSpec *spec; /* with the fixed keys set */
} CoshSweepWorkload;

typedef struct {
    const CoshKey *key;
    char *text; /* as --set takes it */
} CoshFixedKey;

typedef struct {
    char *path;
    CoshSweepWorkload workloads[COSH_MAX_WORKLOADS];
    size_t workload_count;
    CoshDesign base; /* the defaults, with the fixed keys set */
    GArray *fixed;   /* of CoshFixedKey */
    CoshSpace space;
    CoshConstraint constraints[COSH_MAX_CONSTRAINTS];
    size_t constraint_count;
    CoshFigure objectives[COSH_FIGURE_COUNT]; /* all minimised */
    size_t objective_count;
    CoshSearchKind search;
    CoshEngine engine;
    uint64_t point_count; /* to evaluate: the whole grid, or the budget if that is less */
    uint64_t seed, verify;
    uint64_t keep_points;           /* at most point_count */
    char *technology, *calibration; /* as --technology and --calibration take them, or NULL */
} CoshSweep;

CoshSweep *cosh_sweep_read(const char *path, const CoshOptions *options, GError **error);
void cosh_sweep_free(CoshSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshSweep, cosh_sweep_free)

CoshDesign cosh_sweep_design(const CoshSweep *sweep, const CoshPoint *point);
