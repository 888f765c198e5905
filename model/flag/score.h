/* From attention scores to weights, and seeded scores for runs that carry no feature vectors. */
#pragma once

#include "model/random/hash.h"

#include <math.h>

#define COSH_LEAKY_SLOPE 0.2

/* The exponential unit saturates here, so that no sum of weights leaves FP32's range. */
#define COSH_MAX_SCORE 60

/* theta = exp(LeakyReLU(score)). No shift is taken out: it would have to be common to all snapshots. */
static inline float cosh_score_weight(float score)
{
    float bent = score > 0 ? score : (float)COSH_LEAKY_SLOPE * score;
    return expf(bent > COSH_MAX_SCORE ? COSH_MAX_SCORE : bent < -COSH_MAX_SCORE ? -COSH_MAX_SCORE : bent);
}

/* Stands in for a.z of one end of an edge: nearly normal, with variance 1/2, as the sum of four uniform numbers. */
static inline float cosh_seeded_half_score(uint32_t vertex, uint32_t version, uint32_t relation, uint32_t head,
                                           uint32_t end)
{
    uint64_t bits = cosh_hash((uint64_t)relation << 32 | head << 1 | end, (uint64_t)vertex << 32 | version);
    uint64_t sum = (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
    return ((float)sum - 2 * 65535.0F) * (1.2247449F / 65536);
}

/* What the partial register holds. `version` is any number that changes when the vertex's features do. */
static inline float cosh_seeded_dst_score(uint32_t vertex, uint32_t version, uint32_t relation, uint32_t head)
{
    return cosh_seeded_half_score(vertex, version, relation, head, 0);
}

/* The weight of a partial whose score has standard deviation `spread`. */
static inline float cosh_seeded_weight(float spread, float dst_score, uint32_t src, uint32_t version, uint32_t relation,
                                       uint32_t head)
{
    return cosh_score_weight(spread * (dst_score + cosh_seeded_half_score(src, version, relation, head, 1)));
}
