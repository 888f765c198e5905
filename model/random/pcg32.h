/* PCG32 (O'Neill, 2014) as a GSL generator, so that every gsl_rng_ and gsl_ran_ function draws from it. */
#pragma once

#include <glib.h>
#include <gsl/gsl_rng.h>
#include <stdint.h>

/* Streams of one seed are different sequences. Free the generator with gsl_rng_free. */
gsl_rng *cosh_rng_new(uint64_t seed, uint64_t stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

/* Restarts a generator from cosh_rng_new, without allocating. */
void cosh_rng_seed(gsl_rng *rng, uint64_t seed, uint64_t stream);
