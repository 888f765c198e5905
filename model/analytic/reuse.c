#include "model/analytic/reuse.h"

#include "model/graph/mask.h"

#define SAMPLES 32768  /* enough for a share to within half a percent */
#define LEAST_STRIDE 5 /* keeps a small graph's profile cheaper than its simulation */
#define FAN_BITS 6
#define FAN (1 << FAN_BITS)
#define TIERS 3

/* Uses are numbered in order. One is superseded when its vector is used again, so the distance between two is the
 * number of uses between them that are not. */
struct CoshReuseMeter {
    uint64_t now, next_sample, stride, vector_bytes;
    uint64_t previous_vector, previous_use; /* of the last reference, and that vector's use before it */
    uint64_t *last_use;                     /* by vector */
    uint64_t *superseded;                   /* a bit for each use */
    uint32_t *tallies[TIERS];               /* of those bits, over blocks of FAN, FAN^2 and FAN^3 uses */
    /* Samples by level and distance: of a vector last used by the same visit, or by an earlier one. */
    uint32_t duplicates[COSH_LEVELS][COSH_DISTANCE_BINS], others[COSH_LEVELS][COSH_DISTANCE_BINS];
    uint32_t in_row[COSH_LEVELS][COSH_DISTANCE_BINS]; /* by the lesser distance of the two */
};

CoshReuseMeter *cosh_reuse_meter_new(uint64_t vectors, uint64_t references, uint64_t vector_bytes, GError **error)
{
    CoshReuseMeter *meter = g_new0(CoshReuseMeter, 1);
    meter->vector_bytes = vector_bytes;
    uint64_t uses = vectors + references;
    meter->stride = MAX(references / SAMPLES, LEAST_STRIDE) | 1; /* odd, as small visits come in pairs of references */
    bool built = (meter->last_use = cosh_try_array(vectors, sizeof(uint64_t), error)) &&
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
        meter->last_use[vector] = meter->now++;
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

void cosh_reuse_meter_visit(CoshReuseMeter *meter, uint32_t level, const uint32_t *vectors, uint32_t count)
{
    uint64_t start = meter->now;
    for (uint32_t i = 0; i < count; i++, meter->now++) {
        uint64_t use = meter->last_use[vectors[i]];
        if (meter->now == meter->next_sample) {
            uint32_t *samples = use >= start ? meter->duplicates[level] : meter->others[level];
            samples[cosh_scale_bin(distance_from(meter, use), COSH_DISTANCE_BITS)]++;
            meter->next_sample += meter->stride;
            if (vectors[i] * meter->vector_bytes / 2048 == meter->previous_vector * meter->vector_bytes / 2048)
                meter->in_row[level][cosh_scale_bin(distance_from(meter, MAX(use, meter->previous_use)),
                                                    COSH_DISTANCE_BITS)]++;
        }
        meter->previous_vector = vectors[i];
        meter->previous_use = use;
        meter->superseded[use / FAN] |= UINT64_C(1) << use % FAN;
        for (uint32_t tier = 0; tier < TIERS; tier++)
            meter->tallies[tier][use >> FAN_BITS * (tier + 1)]++;
        meter->last_use[vectors[i]] = meter->now;
    }
}

static double bin_start(uint32_t bin)
{
    return (double)cosh_scale_start(bin, COSH_DISTANCE_BITS);
}

/* A buffer misses what lies at least its size away. A batch of n entries still holds what lies d away with the
 * probability 1 - d / n. */
static void draw_curves(const double *duplicates, const double *others, const double *in_row, CoshReuse *reuse)
{
    double samples = 0, farther_in_row = 0;
    for (uint32_t bin = 0; bin < COSH_DISTANCE_BINS; bin++) {
        samples += duplicates[bin] + others[bin];
        farther_in_row += in_row[bin];
    }
    double farther = samples, nearer = 0, nearer_distance = 0;
    for (uint32_t bin = 0; samples > 0 && bin < COSH_DISTANCE_BINS; bin++) {
        reuse->missed.at[bin] = (float)(farther / samples);
        reuse->missed_in_row.at[bin] = (float)(farther_in_row / samples);
        farther_in_row -= in_row[bin];
        farther -= duplicates[bin] + others[bin];
        nearer += others[bin];
        nearer_distance += others[bin] * (bin_start(bin) + bin_start(bin + 1)) / 2;
        reuse->shared.at[bin + 1] = (float)((nearer - nearer_distance / bin_start(bin + 1)) / samples);
        reuse->duplicated += duplicates[bin] / samples;
    }
}

void cosh_reuse_meter_read(const CoshReuseMeter *meter, const uint8_t stratum_of[COSH_LEVELS],
                           CoshReuse reuse[COSH_STRATA])
{
    for (uint32_t stratum = 0; stratum < COSH_STRATA; stratum++) {
        double duplicates[COSH_DISTANCE_BINS] = {0}, others[COSH_DISTANCE_BINS] = {0}, in_row[COSH_DISTANCE_BINS] = {0};
        for (uint32_t level = 0; level < COSH_LEVELS; level++) {
            for (uint32_t bin = 0; stratum_of[level] == stratum && bin < COSH_DISTANCE_BINS; bin++) {
                duplicates[bin] += meter->duplicates[level][bin];
                in_row[bin] += meter->in_row[level][bin];
                others[bin] += meter->others[level][bin];
            }
        }
        reuse[stratum] = (CoshReuse){0};
        draw_curves(duplicates, others, in_row, &reuse[stratum]);
    }
}

double cosh_curve_at(const CoshCurve *curve, double size)
{
    uint32_t bin = cosh_scale_bin((uint64_t)MIN(size, UINT32_MAX), COSH_DISTANCE_BITS);
    double along = (size - bin_start(bin)) / (bin_start(bin + 1) - bin_start(bin));
    return curve->at[bin] + along * ((double)curve->at[bin + 1] - curve->at[bin]);
}
