/* Reuse distances of the projected features: how many other vectors are used between two uses of one. */
#pragma once

#include "model/analytic/strata.h"
#include "model/error.h"

#define COSH_DISTANCE_BITS 3
#define COSH_DISTANCE_BINS COSH_SCALE_BINS(COSH_DISTANCE_BITS)

/* A function of a size, known at the start of each bin and linear in between. */
typedef struct {
    float at[COSH_DISTANCE_BINS + 1];
} CoshCurve;

double cosh_curve_at(const CoshCurve *curve, double size);

/* Each is a share of a stratum's references. */
typedef struct {
    CoshCurve missed;        /* by an LRU buffer of so many lines */
    CoshCurve missed_in_row; /* like the reference before, and in the same row of the HBM */
    CoshCurve shared;        /* with an earlier visit of the same batch, for batches of so many entries */
    double duplicated;       /* within their own visit */
} CoshReuse;

/* Follows one stream of references, and measures the distances of an even sample of them. */
typedef struct CoshReuseMeter CoshReuseMeter;

/* For vector numbers below `vectors`, and at most `references` besides the projector's. */
CoshReuseMeter *cosh_reuse_meter_new(uint64_t vectors, uint64_t references, uint64_t vector_bytes, GError **error);
void cosh_reuse_meter_free(CoshReuseMeter *meter);

/* The projector writes the vectors from `first` up to `end`. */
void cosh_reuse_meter_project(CoshReuseMeter *meter, uint64_t first, uint64_t end);
void cosh_reuse_meter_visit(CoshReuseMeter *meter, uint32_t level, const uint32_t *vectors, uint32_t count);

void cosh_reuse_meter_read(const CoshReuseMeter *meter, const uint8_t stratum_of[COSH_LEVELS],
                           CoshReuse reuse[COSH_STRATA]);
