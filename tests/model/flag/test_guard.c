#include "model/flag/guard.h"
#include "model/flag/score.h"
#include "tests/support/test.h"

#include <gsl/gsl_statistics_double.h>

static CoshGuard after_heavy_leaves(float heavy)
{
    CoshGuard guard = {0};
    cosh_guard_add(&guard, 1);
    cosh_guard_add(&guard, heavy);
    cosh_guard_add(&guard, -heavy);
    return guard;
}

/* S = 1 + (1 + heavy)^2 + 1 against (128 k)^2 = 16384, with k = 1. */
TEST(the_guard_trips_when_k_has_fallen_128_fold)
{
    CoshGuard below = after_heavy_leaves(126), above = after_heavy_leaves(127);
    CHECK_EQUAL(below.squares, 16131);
    CHECK(!cosh_guard_trips(&below));
    CHECK(cosh_guard_trips(&above));
}

TEST(the_guard_trips_when_k_is_lost_or_its_square_overflows)
{
    CoshGuard absorbed = after_heavy_leaves(1e9F), overflowed = {0};
    CHECK_EQUAL(absorbed.k, 0);
    CHECK(cosh_guard_trips(&absorbed));
    cosh_guard_add(&overflowed, cosh_score_weight(1000));
    CHECK(isfinite(overflowed.k) && cosh_guard_trips(&overflowed));
}

TEST(a_weight_is_the_exponential_of_the_bent_score)
{
    CHECK_CLOSE(cosh_score_weight(2), exp(2), 1e-6);
    CHECK_CLOSE(cosh_score_weight(-5), exp(-1), 1e-6);
    CHECK(cosh_score_weight(-1e6F) > 0);
}

TEST(seeded_scores_have_the_spread_asked_for)
{
    enum { COUNT = 20000 };
    g_autofree double *scores = g_new(double, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        double bent = log((double)cosh_seeded_weight(3, cosh_seeded_dst_score(i, 0, 1, 0), i, 0, 1, 0));
        scores[i] = bent > 0 ? bent : bent / COSH_LEAKY_SLOPE;
    }
    CHECK(fabs(gsl_stats_mean(scores, 1, COUNT)) < 0.07);
    CHECK_CLOSE(gsl_stats_sd(scores, 1, COUNT), 3, 0.02);
}
