#include "explorer/search/search.h"
#include "model/design/design.h"
#include "tests/support/test.h"

static CoshSpace space_of(size_t axis_count, uint32_t count)
{
    CoshSpace space = {.axis_count = axis_count};
    for (size_t i = 0; i < axis_count; i++)
        space.axes[i] = (CoshAxis){.key = &cosh_design_keys.keys[COSH_KEY_fa_count], .count = count};
    return space;
}

static CoshSearch *finished_search(const CoshSpace *space, CoshSearchKind kind, uint64_t budget, uint64_t seed)
{
    CoshSearch *search = cosh_search_new(space, kind, budget, seed, NULL);
    for (uint64_t known = 0; (known = cosh_search_known(search)) < budget;)
        cosh_search_breed(search, (const uint64_t[]){0, known / 2}, known ? 2 : 0, MIN(10, budget - known));
    return search;
}

/* Every point leads back to its own number, so no two are the same. */
static void check_distinct(const CoshSpace *space, CoshSearchKind kind, uint64_t budget)
{
    g_autoptr(CoshSearch) search = finished_search(space, kind, budget, 7);
    uint64_t wrong = 0;
    for (uint64_t number = 0, found = 0; number < budget; number++) {
        CoshPoint point;
        cosh_search_point(search, number, &point);
        for (size_t i = 0; i < space->axis_count; i++)
            wrong += point.at[i] >= space->axes[i].count;
        wrong += !cosh_search_number(search, &point, &found) || found != number;
    }
    CHECK_THAT(wrong == 0, "%s", cosh_search_names[kind]);
}

TEST(no_point_comes_twice_even_when_the_budget_is_the_whole_space)
{
    for (CoshSearchKind kind = COSH_SEARCH_GRID; kind <= COSH_SEARCH_EVOLVE; kind++) {
        CoshSpace cube = space_of(3, 7), nothing = space_of(0, 0);
        check_distinct(&cube, kind, 343);
        check_distinct(&nothing, kind, 1);
    }
}

TEST(a_space_may_be_far_beyond_64_bits)
{
    CoshSpace space = space_of(30, 1000);
    for (CoshSearchKind kind = COSH_SEARCH_RANDOM; kind <= COSH_SEARCH_EVOLVE; kind++) {
        check_distinct(&space, kind, 500);
        g_autoptr(CoshSearch) search = finished_search(&space, kind, 500, 1);
        uint64_t number = 0;
        CHECK(!cosh_search_number(search, &(CoshPoint){{1, 2, 3}}, &number));
    }
}

/* The largest departure of any value of any axis from its fair share of the points. */
static double unevenness(CoshSearchKind kind, uint64_t seed)
{
    enum { AXES = 24, VALUES = 8, BUDGET = 4096, SHARE = BUDGET / VALUES };
    CoshSpace space = space_of(AXES, VALUES);
    g_autoptr(CoshSearch) search = finished_search(&space, kind, BUDGET, seed);
    double counts[AXES * VALUES] = {0}, worst = 0;
    for (uint64_t number = 0; number < BUDGET; number++) {
        CoshPoint point;
        cosh_search_point(search, number, &point);
        for (size_t i = 0; i < AXES; i++)
            counts[i * VALUES + point.at[i]]++;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        worst = fmax(worst, fabs(counts[i] - SHARE));
    return worst;
}

TEST(random_is_uniform_and_sobol_is_even)
{
    CHECK(unevenness(COSH_SEARCH_RANDOM, 3) < 4.5 * sqrt(4096 * 0.125 * 0.875));
    CHECK(unevenness(COSH_SEARCH_RANDOM, 3) != unevenness(COSH_SEARCH_RANDOM, 4));
    CHECK(unevenness(COSH_SEARCH_SOBOL, 3) <= 1);
}
