/* Reuse distances of the projected features: how many other vectors are used between two uses of one. */
#pragma once

#include "model/analytic/profile/strata.h"
#include "model/graph/workload.h"

#define COSH_DISTANCE_BITS 3
#define COSH_DISTANCE_BINS COSH_SCALE_BINS(COSH_DISTANCE_BITS)

/* A function of a size, known at the start of each bin and linear in between. */
typedef struct {
    float at[COSH_DISTANCE_BINS + 1];
} CoshCurve;

double cosh_curve_at(const CoshCurve *curve, double size);

/* Each is a share of a stratum's references. */
typedef struct {
    CoshCurve missed;      /* by an LRU buffer of so many lines */
    CoshCurve missed_rows; /* the same, but for those in the HBM row of a miss just before */
    CoshCurve shared;      /* with an earlier visit of the same batch, for batches of so many entries */
    double duplicated;     /* within their own visit */
} CoshReuse;

/* Follows one stream of references, and measures the distances of an even sample of them. */
typedef struct CoshReuseMeter CoshReuseMeter;

/* For at most so many references, besides the projector's. */
CoshReuseMeter *cosh_reuse_meter_new(const CoshWorkload *workload, uint64_t references, GError **error);
void cosh_reuse_meter_free(CoshReuseMeter *meter);

/* The projector writes the vectors from `first` up to `end`. */
void cosh_reuse_meter_project(CoshReuseMeter *meter, uint64_t first, uint64_t end);

/* One visit's references. What follows them, up to `end`, is read as a hint of the vectors to come. */
void cosh_reuse_meter_visit(CoshReuseMeter *meter, uint32_t level, const uint32_t *vectors, uint32_t count,
                            const uint32_t *end);

/* `reuse` starts zeroed. */
void cosh_reuse_meter_read(const CoshReuseMeter *meter, const uint8_t stratum_of[COSH_LEVELS],
                           CoshReuse reuse[COSH_STRATA]);
