#include "model/analytic/arithmetic.h"
#include "model/analytic/profile/scale.h"
#include "tests/support/test.h"

TEST(overlap_runs_from_the_larger_to_the_sum)
{
    CHECK_CLOSE(overlap(3, 4, 0), 4, 1e-15);
    CHECK_CLOSE(overlap(3, 4, 1), 7, 1e-15);
    CHECK_CLOSE(overlap(3, 4, 0.5), 6, 1e-15); /* (6 - 3)(6 - 4) = 0.5 * 3 * 4 */
    CHECK_CLOSE(overlap(0, 4, 0.5), 4, 1e-15);
    CHECK_CLOSE(overlap_queued(3, 4, 1), 5, 1e-15);
}

TEST(load_lengthens_the_exposed_part)
{
    CHECK_CLOSE(under_load(8, 4, 0), 8, 1e-15);
    CHECK_CLOSE(under_load(8, 4, 5), 10, 1e-15); /* 10 = 8 + 4 * 5 / 10 */
}

TEST(mean_ceil_is_the_mean_of_ceil)
{
    CHECK_EQUAL(mean_ceil(2, 2), 2);
    CHECK_EQUAL(mean_ceil(2.5, 2.5), 3);
    CHECK_CLOSE(mean_ceil(0.5, 3.5), (0.5 * 1 + 2 + 3 + 0.5 * 4) / 3, 1e-15);
    CHECK_CLOSE(mean_ceil(1, 2), 2, 1e-15);
}

TEST(cycles_are_rounded_up_for_whole_items)
{
    CHECK_EQUAL(rounded_cycles(3, 0.5), 2);
    CHECK_EQUAL(rounded_cycles(4, 0.5), 2);
    CHECK_EQUAL(rounded_cycles(4.5, 0.5), 2.5); /* half have 4 items and half 5 */
    CHECK_EQUAL(rounded_cycles(49, 1.0 / 49), 1);
}

TEST(each_value_lies_in_its_bin)
{
    for (uint32_t bits = 1; bits <= 3; bits++) {
        for (uint64_t value = 0; value <= UINT32_MAX; value += 1 + value / 7) {
            uint32_t bin = cosh_scale_bin(value, bits);
            CHECK(cosh_scale_start(bin, bits) <= value && value < cosh_scale_start(bin + 1, bits));
        }
        CHECK_EQUAL(cosh_scale_bin(UINT32_MAX, bits), COSH_SCALE_BINS(bits) - 1);
    }
}
