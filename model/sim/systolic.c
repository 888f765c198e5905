#include "model/sim/systolic.h"

static uint64_t folds(uint64_t extent, uint64_t cells)
{
    return (extent + cells - 1) / cells;
}

CoshSystolicSchedule cosh_systolic_schedule(CoshSystolicArray array, uint64_t m, uint64_t k, uint64_t n)
{
    /* Operands enter skewed, so the far corner finishes this long after the near one. */
    uint64_t skew_cycles = array.rows + array.cols - 2;
    uint64_t col_folds = folds(n, array.cols);
    if (array.dataflow == COSH_FP_OS)
        return (CoshSystolicSchedule){folds(m, array.rows), col_folds, k + skew_cycles};
    /* The weights shift in, a row a cycle, before the inputs stream. */
    return (CoshSystolicSchedule){folds(k, array.rows), col_folds, array.rows + m + skew_cycles};
}

uint64_t cosh_systolic_cycles(CoshSystolicArray array, uint64_t m, uint64_t k, uint64_t n)
{
    CoshSystolicSchedule schedule = cosh_systolic_schedule(array, m, k, n);
    return schedule.row_folds * schedule.col_folds * schedule.fold_cycles;
}
