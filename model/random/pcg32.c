#include "model/random/pcg32.h"

typedef struct {
    uint64_t state, increment;
} Pcg32;

static unsigned long next(void *state)
{
    Pcg32 *pcg = state;
    uint64_t old = pcg->state;
    pcg->state = old * UINT64_C(6364136223846793005) + pcg->increment;
    uint32_t shifted = (uint32_t)(((old >> 18) ^ old) >> 27);
    uint32_t rotation = (uint32_t)(old >> 59);
    return (shifted >> rotation) | (shifted << (-rotation & 31));
}

static double next_unit(void *state)
{
    return (double)next(state) * 0x1p-32;
}

static void start(Pcg32 *pcg, uint64_t seed, uint64_t stream)
{
    *pcg = (Pcg32){.increment = stream << 1 | 1};
    next(pcg);
    pcg->state += seed;
    next(pcg);
}

static void start_stream_zero(void *state, unsigned long seed)
{
    start(state, seed, 0);
}

static const gsl_rng_type pcg32 = {"pcg32", UINT32_MAX, 0, sizeof(Pcg32), start_stream_zero, next, next_unit};

gsl_rng *cosh_rng_new(uint64_t seed, uint64_t stream)
{
    gsl_rng *rng = gsl_rng_alloc(&pcg32);
    g_assert(rng);
    cosh_rng_seed(rng, seed, stream);
    return rng;
}

void cosh_rng_seed(gsl_rng *rng, uint64_t seed, uint64_t stream)
{
    start(gsl_rng_state(rng), seed, stream);
}
