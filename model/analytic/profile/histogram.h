/* Visits summed by stratum and size. */
#pragma once

#include "model/analytic/arithmetic.h"
#include "model/analytic/profile/strata.h"
#include "model/analytic/profile/visits.h"

/* Class 0 has the visits without a partial; the others end at 1, 2, 3, 4, 6, 8, 12, 16... partials. */
#define COSH_SIZE_BITS 1
#define COSH_SIZE_CLASSES 36 /* the last has no end */

static inline uint32_t cosh_size_class(double size)
{
    uint32_t size_class = size > 0 ? cosh_scale_bin((uint64_t)size - 1, COSH_SIZE_BITS) + 1 : 0;
    return MIN(size_class, COSH_SIZE_CLASSES - 1);
}

/* The largest size in a class. */
static inline double cosh_size_class_end(uint32_t size_class)
{
    return (double)cosh_scale_start(size_class, COSH_SIZE_BITS);
}

/* Sizes are taken to be spread evenly about their mean: this far, which is as far as their class allows. */
static inline double cosh_size_class_reach(uint32_t size_class, double mean)
{
    return smaller(excess(cosh_size_class_end(size_class), mean),
                   excess(mean, cosh_size_class_end(size_class - 1) + 1));
}

typedef struct {
    CoshVisits cells[COSH_STRATA][COSH_SIZE_CLASSES];
} CoshHistogram;

/* A histogram in the making. Start it zeroed. */
typedef struct {
    CoshVisits *cells[COSH_LEVELS]; /* each NULL, or a cell for each size class */
} CoshLevels;

void cosh_levels_add(CoshLevels *levels, uint32_t level, const CoshVisits *visit);
void cosh_levels_clear(CoshLevels *levels);

/* Cuts the levels of these parts of one stream into the strata within which they differ least. */
void cosh_choose_strata(const CoshLevels *parts, size_t count, uint8_t stratum_of[COSH_LEVELS]);

void cosh_histogram_add(CoshHistogram *histogram, const CoshLevels *levels, const uint8_t stratum_of[COSH_LEVELS]);
