#include "explorer/advice/break_even.h"
#include "tests/support/test.h"

static double break_even_of(double first, double second, double third)
{
    return cosh_break_even(&(CoshChurnCurve){.count = 3, .change_rate = {0.2, 0.6, 1}},
                           (double[]){first, second, third});
}

TEST(the_break_even_is_where_the_curve_crosses_one)
{
    CHECK_CLOSE(break_even_of(2, 1.3, 0.9), 0.9, 1e-12);
    CHECK_CLOSE(break_even_of(1.1, 0.9, 0.8), 0.4, 1e-12);
}

TEST(a_small_loss_before_a_large_gain_is_borne_and_not_the_reverse)
{
    CHECK_CLOSE(break_even_of(0.98, 1.3, 0.9), 0.9, 1e-12);
    CHECK_CLOSE(break_even_of(1.2, 0.8, 1.01), 0.4, 1e-12);
}

TEST(a_curve_that_does_not_cross_gives_an_end)
{
    CHECK_EQUAL(break_even_of(2, 1.5, 1.1), 1);
    CHECK_EQUAL(break_even_of(0.9, 0.8, 0.7), 0);
    CHECK_EQUAL(break_even_of(1, 0.999, 0.998), 1);
}

/* A threshold of 1 never falls back, as no change rate is above it. */
TEST(a_loss_at_total_churn_alone_still_gives_a_threshold_below_one)
{
    CHECK_CLOSE(break_even_of(9, 5, 0.99), 0.99, 1e-12);
}
