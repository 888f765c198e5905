#include "model/analytic/profile/reuse.h"

#include "model/analytic/arithmetic.h"
#include "model/analytic/hbm_times.h"
#include "model/graph/shapes.h"

#define SAMPLES 24000        /* enough for a share to within a third of a percent */
#define LEAST_STRIDE 9       /* keeps a small graph's profile cheaper than its simulation */
#define LOOK_AHEAD 64        /* references, for the host's caches */
#define CACHED_VECTORS 65536 /* so few stay in those caches without it */
#define FAN_BITS 6
#define FAN (1 << FAN_BITS)
#define TIERS 3

/* Sampled references by their distance. */
typedef struct {
    uint32_t duplicates[COSH_DISTANCE_BINS]; /* to a vector that the same visit has used */
    uint32_t others[COSH_DISTANCE_BINS];
    uint32_t in_row[COSH_DISTANCE_BINS]; /* of either, in the HBM row of the one before; by the nearer of the two */
} Samples;

/* Uses are numbered in order. One is superseded when its vector is used again, so the distance between two is the
 * number of uses between them that are not. */
struct CoshReuseMeter {
    uint64_t now, next_sample, stride;
    uint64_t vector_count, vector_bytes;
    uint64_t previous_vector, previous_use; /* of the last reference, and that vector's use before it */
    uint32_t *last_use;                     /* by vector, the low bits of its number */
    uint64_t *superseded;                   /* a bit for each use */
    uint32_t *tallies[TIERS];               /* of those bits, over blocks of FAN, FAN^2 and FAN^3 uses */
    Samples samples[COSH_LEVELS];
};

CoshReuseMeter *cosh_reuse_meter_new(const CoshWorkload *workload, uint64_t references, GError **error)
{
    CoshReuseMeter *meter = g_new0(CoshReuseMeter, 1);
    uint64_t uses = workload->vector_count + references;
    meter->vector_count = workload->vector_count;
    meter->vector_bytes = cosh_stored_bytes(workload->network.hidden_dim);
    meter->stride = MAX(references / SAMPLES, LEAST_STRIDE) | 1; /* odd, as small visits come in pairs of references */
    bool built = (meter->last_use = cosh_try_array(meter->vector_count, sizeof(uint32_t), error)) &&
                 (meter->superseded = cosh_try_array(uses / FAN + 1, sizeof(uint64_t), error));
    for (uint32_t tier = 0; built && tier < TIERS; tier++)
        built = (meter->tallies[tier] = cosh_try_array((uses >> FAN_BITS * (tier + 1)) + 1, sizeof(uint32_t), error));
    if (!built)
        g_clear_pointer(&meter, cosh_reuse_meter_free);
    return meter;
}

void cosh_reuse_meter_free(CoshReuseMeter *meter)
{
    if (!meter)
        return;
    g_free(meter->last_use);
    g_free(meter->superseded);
    for (uint32_t tier = 0; tier < TIERS; tier++)
        g_free(meter->tallies[tier]);
    g_free(meter);
}

void cosh_reuse_meter_project(CoshReuseMeter *meter, uint64_t first, uint64_t end)
{
    for (uint64_t vector = first; vector < end; vector++)
        meter->last_use[vector] = (uint32_t)meter->now++;
    meter->next_sample += end - first;
}

static uint64_t distance_from(const CoshReuseMeter *meter, uint64_t use)
{
    uint32_t superseded = cosh_mask_count(meter->superseded[use / FAN] >> use % FAN >> 1);
    for (uint32_t tier = 0; tier < TIERS; tier++) {
        uint64_t block = use >> FAN_BITS * (tier + 1), last = meter->now >> FAN_BITS * (tier + 1);
        if (tier + 1 < TIERS)
            last = MIN(last, block | (FAN - 1));
        while (block < last)
            superseded += meter->tallies[tier][++block];
    }
    return (uint32_t)(meter->now - use - 1) - superseded;
}

static void sample(CoshReuseMeter *meter, Samples *samples, uint64_t vector, uint64_t use, bool duplicate)
{
    uint32_t *counts = duplicate ? samples->duplicates : samples->others;
    counts[cosh_scale_bin(distance_from(meter, use), COSH_DISTANCE_BITS)]++;
    if (vector * meter->vector_bytes / COSH_ROW_BYTES == meter->previous_vector * meter->vector_bytes / COSH_ROW_BYTES)
        samples->in_row[cosh_scale_bin(distance_from(meter, MAX(use, meter->previous_use)), COSH_DISTANCE_BITS)]++;
    meter->next_sample += meter->stride;
}

void cosh_reuse_meter_visit(CoshReuseMeter *meter, uint32_t level, const uint32_t *vectors, uint32_t count,
                            const uint32_t *end)
{
    const uint64_t start = meter->now, last_vector = meter->vector_count - 1;
    uint64_t now = start;
    for (const uint32_t *vector = vectors; vector < vectors + count; vector++) {
        if (last_vector >= CACHED_VECTORS && end - vector > LOOK_AHEAD) {
            uint32_t coming_use = meter->last_use[MIN(vector[LOOK_AHEAD / 2], last_vector)];
            __builtin_prefetch(&meter->superseded[coming_use / FAN]);
            __builtin_prefetch(&meter->tallies[0][coming_use / FAN]);
            __builtin_prefetch(&meter->last_use[MIN(vector[LOOK_AHEAD], last_vector)]);
        }
        uint64_t use = now - (uint32_t)(now - meter->last_use[*vector]);
        if (now == meter->next_sample)
            sample(meter, &meter->samples[level], *vector, use, use >= start);
        meter->superseded[use / FAN] |= UINT64_C(1) << use % FAN;
        for (uint32_t tier = 0; tier < TIERS; tier++)
            meter->tallies[tier][use >> FAN_BITS * (tier + 1)]++;
        meter->last_use[*vector] = (uint32_t)now;
        meter->now = ++now;
        meter->previous_vector = *vector;
        meter->previous_use = use;
    }
}

static double bin_start(uint32_t bin)
{
    return (double)cosh_scale_start(bin, COSH_DISTANCE_BITS);
}

static double total(const uint32_t counts[COSH_DISTANCE_BINS])
{
    uint64_t sum = 0;
    for (uint32_t bin = 0; bin < COSH_DISTANCE_BINS; bin++)
        sum += counts[bin];
    return (double)sum;
}

/* A buffer misses what lies at least its size away. */
static void draw_misses(const Samples *samples, CoshReuse *reuse)
{
    double all = total(samples->duplicates) + total(samples->others);
    double missed = all, in_row = total(samples->in_row), rows = all;
    for (uint32_t bin = 0; bin < COSH_DISTANCE_BINS; bin++) {
        rows = smaller(rows, missed - in_row);
        reuse->missed.at[bin] = (float)per(missed, all);
        reuse->missed_rows.at[bin] = (float)per(rows, all);
        missed -= samples->duplicates[bin] + samples->others[bin];
        in_row -= samples->in_row[bin];
    }
    reuse->duplicated = per(total(samples->duplicates), all);
}

/* A batch of n entries gains another from each reference that lies farther away than n. */
static void draw_sharing(const Samples *samples, CoshReuse *reuse)
{
    const double least_new_share = 1.0 / 64;
    double all = total(samples->others), farther = all, references = 0;
    for (uint32_t bin = 0; all > 0 && bin < COSH_DISTANCE_BINS; bin++) {
        double new_share = larger((farther - samples->others[bin] / 2.0) / all, least_new_share);
        references += (bin_start(bin + 1) - bin_start(bin)) / new_share;
        reuse->shared.at[bin + 1] = (float)(1 - bin_start(bin + 1) / references);
        farther -= samples->others[bin];
    }
}

void cosh_reuse_meter_read(const CoshReuseMeter *meter, const uint8_t stratum_of[COSH_LEVELS],
                           CoshReuse reuse[COSH_STRATA])
{
    Samples sums[COSH_STRATA] = {0};
    for (uint32_t level = 0; level < COSH_LEVELS; level++) {
        for (uint32_t bin = 0; bin < COSH_DISTANCE_BINS; bin++) {
            sums[stratum_of[level]].duplicates[bin] += meter->samples[level].duplicates[bin];
            sums[stratum_of[level]].others[bin] += meter->samples[level].others[bin];
            sums[stratum_of[level]].in_row[bin] += meter->samples[level].in_row[bin];
        }
    }
    for (uint32_t stratum = 0; stratum < COSH_STRATA; stratum++) {
        draw_misses(&sums[stratum], &reuse[stratum]);
        draw_sharing(&sums[stratum], &reuse[stratum]);
    }
}

double cosh_curve_at(const CoshCurve *curve, double size)
{
    uint32_t bin = cosh_scale_bin((uint64_t)MIN(size, UINT32_MAX), COSH_DISTANCE_BITS);
    double along = (size - bin_start(bin)) / (bin_start(bin + 1) - bin_start(bin));
    return curve->at[bin] + along * ((double)curve->at[bin + 1] - curve->at[bin]);
}
