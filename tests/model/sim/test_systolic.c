#include "model/sim/systolic.h"
#include "tests/support/test.h"

TEST(stationary_weights_are_loaded_for_each_fold)
{
    /* On 2 x 3 cells: 2 cycles to load, 5 inputs, and 1 + 2 more for the last to cross the array. */
    CoshSystolicArray array = {COSH_FP_WS, 2, 3};
    CHECK_EQUAL(cosh_systolic_cycles(array, 5, 2, 3), 10);
    CHECK_EQUAL(cosh_systolic_cycles(array, 5, 3, 7), 2 * 3 * 10);
}

TEST(stationary_outputs_fold_over_the_inputs)
{
    CoshSystolicSchedule schedule = cosh_systolic_schedule((CoshSystolicArray){COSH_FP_OS, 2, 3}, 5, 4, 3);
    CHECK_EQUAL(schedule.row_folds, 3);
    CHECK_EQUAL(schedule.col_folds, 1);
    CHECK_EQUAL(schedule.fold_cycles, 4 + 1 + 2);
}

TEST(a_product_may_take_more_than_2_to_the_32_cycles)
{
    CHECK_EQUAL(cosh_systolic_cycles((CoshSystolicArray){COSH_FP_OS, 1, 1}, 20000000, 128, 64), 163840000000);
}
