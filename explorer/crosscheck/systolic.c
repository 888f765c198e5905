#include "model/sim/systolic.h"
#include "explorer/crosscheck/component.h"

enum { DATAFLOW, ROWS, COLS, M, K, N, INPUT_COUNT };

static const char *const dataflows[] = {[COSH_FP_WS] = "ws", [COSH_FP_OS] = "os", NULL};

static const CoshKey columns[INPUT_COUNT] = {
    [DATAFLOW] = {.name = "dataflow", .kind = COSH_KIND_CHOICE, .choices = dataflows},
    [ROWS] = {.name = "array_rows", .kind = COSH_KIND_COUNT, .min = 1, .max = 1 << 20, .unit = ""},
    [COLS] = {.name = "array_cols", .kind = COSH_KIND_COUNT, .min = 1, .max = 1 << 20, .unit = ""},
    [M] = {.name = "m", .kind = COSH_KIND_COUNT, .min = 1, .max = 1e12, .unit = ""},
    [K] = {.name = "k", .kind = COSH_KIND_COUNT, .min = 1, .max = 1e12, .unit = ""},
    [N] = {.name = "n", .kind = COSH_KIND_COUNT, .min = 1, .max = 1e12, .unit = ""},
};

static const char *const results[] = {"compute_cycles", NULL};

static bool run(G_GNUC_UNUSED const CoshTechnology *technology, const double *inputs, double *outputs, GError **error)
{
    CoshSystolicArray array = {(CoshFpDataflow)inputs[DATAFLOW], (uint64_t)inputs[ROWS], (uint64_t)inputs[COLS]};
    CoshSystolicSchedule schedule =
        cosh_systolic_schedule(array, (uint64_t)inputs[M], (uint64_t)inputs[K], (uint64_t)inputs[N]);
    double cycles = (double)schedule.row_folds * (double)schedule.col_folds * (double)schedule.fold_cycles;
    if (cycles >= 0x1p53)
        return cosh_refuse(error, "this product takes 2^53 cycles or more, which no figure holds exactly; split it");
    /* SCALE-Sim reports the last cycle's index. */
    outputs[0] = cycles - 1;
    return true;
}

const CoshComponent cosh_component_systolic = {"systolic", {columns, INPUT_COUNT}, INPUT_COUNT, results, run};
