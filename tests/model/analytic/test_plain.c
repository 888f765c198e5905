#include "tests/support/random_case.h"
#include "tests/support/test.h"

TEST(a_plain_model_gives_the_same_estimates)
{
    for (unsigned seed = 0; seed < 20; seed++) {
        g_auto(TestCase) random = test_random_case(seed, false);
        g_autoptr(CoshModel) plain = cosh_model_new_plain(random.workload, cosh_technology_default(), NULL, NULL);
        REQUIRE(plain);
        random.design.fallback_scope = COSH_FALLBACK_OFF;
        random.design.dataflow = seed % 2 ? COSH_DATAFLOW_FLAG : COSH_DATAFLOW_SNAPSHOT;
        CoshResult actual, expected;
        cosh_estimate(plain, &random.design, &actual);
        cosh_estimate(random.model, &random.design, &expected);
        REQUIRE(!expected.reason);
        for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
            CHECK_EQUAL(actual.figures[figure], expected.figures[figure]);
    }
}
