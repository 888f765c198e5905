#include "model/random/hash.h"
#include "model/random/pcg32.h"
#include "tests/support/test.h"

TEST(pcg32_gives_the_published_sequence)
{
    static const uint32_t expected[] = {0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e};
    g_autoptr(gsl_rng) rng = cosh_rng_new(42, 54);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        CHECK_EQUAL(gsl_rng_get(rng), expected[i]);
    cosh_rng_seed(rng, 42, 54);
    CHECK_EQUAL(gsl_rng_uniform(rng), expected[0] / 4294967296.0);
}

TEST(gsl_seeding_selects_stream_zero)
{
    g_autoptr(gsl_rng) through_gsl = cosh_rng_new(1, 1);
    g_autoptr(gsl_rng) direct = cosh_rng_new(7, 0);
    gsl_rng_set(through_gsl, 7);
    CHECK_EQUAL(gsl_rng_get(through_gsl), gsl_rng_get(direct));
}

TEST(the_mixer_is_splitmix64)
{
    CHECK(cosh_mix(0) == UINT64_C(0xe220a8397b1dcdaf));
}

TEST(hashes_of_neighbouring_pairs_are_uniform)
{
    double sum = 0;
    for (uint64_t a = 0; a < 100; a++)
        for (uint64_t b = 0; b < 100; b++)
            sum += cosh_hash_unit(cosh_hash(a, b));
    CHECK_CLOSE(sum / 10000, 0.5, 0.02);
    CHECK(cosh_hash(1, 2) != cosh_hash(2, 1));
    CHECK(cosh_hash_unit(UINT64_MAX) < 1);
}
