#include "explorer/accuracy/sampler.h"

#include "model/random/hash.h"
#include "model/random/pcg32.h"

#include <gsl/gsl_qrng.h>
#include <math.h>

#define SPREAD 8.0
#define BUFFER_SHRINK 32.0
#define MAX_INFEASIBLE_IN_A_ROW 10000
#define SOBOL_BITS 30

_Static_assert(COSH_DESIGN_KEY_COUNT <= 40, "GSL's Sobol sequence has at most 40 dimensions");

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_qrng, gsl_qrng_free)

/* Whether the key is a size or a rate, for which ratios matter, and not a share or a choice. */
static bool is_scale(const CoshKey *key)
{
    return key->kind <= COSH_KIND_REAL && key->min > 0;
}

/* A scale's range before it is clipped. */
static CoshRange scale_range(CoshDesignKeyId id)
{
    const CoshKey *key = &cosh_design_keys.keys[id];
    CoshDesign design = cosh_design_default();
    double centre = id == COSH_KEY_split_degree ? (double)cosh_design_split_degree(&design) : key->default_value;
    return (CoshRange){centre / (g_str_has_suffix(key->name, "_buffer_bytes") ? BUFFER_SHRINK : SPREAD),
                       centre * SPREAD};
}

static double legal(const CoshKey *key, double value)
{
    return round(CLAMP(value, key->min, key->max));
}

CoshRange cosh_sampler_range(const CoshSampler *sampler, CoshDesignKeyId id)
{
    const CoshKey *key = &cosh_design_keys.keys[id];
    if (sampler->pinned_keys >> id & 1) {
        double value = cosh_key_get(key, &sampler->pinned);
        return (CoshRange){value, value};
    }
    if (!is_scale(key))
        return (CoshRange){key->min, key->max};
    CoshRange range = scale_range(id);
    return (CoshRange){key->choices ? 0 : legal(key, range.low), legal(key, range.high)};
}

/* The key's value at `share` of the way through its distribution. */
static double value_at(const CoshSampler *sampler, CoshDesignKeyId id, double share)
{
    const CoshKey *key = &cosh_design_keys.keys[id];
    if (sampler->pinned_keys >> id & 1)
        return cosh_key_get(key, &sampler->pinned);
    if (key->kind == COSH_KIND_BOOL)
        return share >= sampler->ablation_share;
    if (key->kind == COSH_KIND_CHOICE)
        return floor(share * (key->max + 1));
    if (!is_scale(key))
        return round((key->min + share * (key->max - key->min)) * 100) / 100;
    /* A key that may be `auto` is so half the time. */
    if (key->choices && (share = 2 * share - 1) < 0)
        return 0;
    CoshRange range = scale_range(id);
    return legal(key, range.low * pow(range.high / range.low, share));
}

/* Owen's scrambling: each bit is flipped by a hash of those above it. The points stay as evenly spread, but differ
 * from seed to seed, and lose the likeness that some of the plain sequence's dimensions have over its first points. */
static double scramble(double share, uint64_t seed)
{
    uint64_t bits = (uint64_t)ldexp(share + 1, SOBOL_BITS), flips = 0;
    for (unsigned bit = 0; bit < SOBOL_BITS; bit++)
        flips |= (cosh_hash(seed, bits >> (bit + 1)) & 1) << bit;
    return ldexp((double)(bits ^ flips), -SOBOL_BITS) - 1;
}

bool cosh_sample_designs(const CoshSampler *sampler, CoshSampling sampling, uint64_t seed, const CoshWorkload *workload,
                         const CoshTechnology *technology, CoshDesign *designs, size_t count, GError **error)
{
    g_autoptr(gsl_rng) rng = cosh_rng_new(seed, 0);
    g_autoptr(gsl_qrng) sobol = gsl_qrng_alloc(gsl_qrng_sobol, COSH_DESIGN_KEY_COUNT);
    for (size_t found = 0, infeasible = 0; found < count;) {
        double point[COSH_DESIGN_KEY_COUNT];
        gsl_qrng_get(sobol, point);
        for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
            double share =
                sampling == COSH_SAMPLE_SOBOL ? scramble(point[id], cosh_hash(seed, id)) : gsl_rng_uniform(rng);
            cosh_key_set(&cosh_design_keys.keys[id], &designs[found], value_at(sampler, id, share));
        }
        const char *reason = cosh_infeasible_reason(workload, technology, &designs[found]);
        found += !reason;
        infeasible = reason ? infeasible + 1 : 0;
        if (infeasible == MAX_INFEASIBLE_IN_A_ROW)
            return cosh_refuse(error, "none of %d designs drawn is feasible; the last: %s", MAX_INFEASIBLE_IN_A_ROW,
                               reason);
    }
    return true;
}
