/* A design space: the product of its axes. */
#pragma once

#include "model/design/key.h"

#include <stdint.h>

#define COSH_MAX_AXES 64

typedef struct {
    const CoshKey *key;
    uint32_t count;
    double *values; /* distinct, in the order given; for a key of text, 0, 1, 2... */
    char **texts;   /* NULL-terminated: the values of a workload key as they are typed. NULL for a design key */
    size_t line;    /* in the sweep file */
} CoshAxis;

/* Axes of workload keys come first. Each combination of their values is a variant of the workloads. */
typedef struct {
    CoshAxis axes[COSH_MAX_AXES];
    size_t axis_count, workload_axis_count;
} CoshSpace;

/* For each axis, the position of a value. */
typedef struct {
    uint32_t at[COSH_MAX_AXES];
} CoshPoint;

/* How many combinations axes `first` up to `end` have. A double, as a space may be far beyond 2^64. */
double cosh_space_size(const CoshSpace *space, size_t first, size_t end);

/* Combination `index` of those axes, the last one changing fastest, and its inverse. */
void cosh_space_decode(const CoshSpace *space, size_t first, size_t end, uint64_t index, CoshPoint *point);
uint64_t cosh_space_encode(const CoshSpace *space, size_t first, size_t end, const CoshPoint *point);

static inline size_t cosh_space_variant(const CoshSpace *space, const CoshPoint *point)
{
    return cosh_space_encode(space, 0, space->workload_axis_count, point);
}

/* Whether neighbouring positions are similar designs, as sizes are and choices are not. */
static inline bool cosh_axis_is_ordered(const CoshAxis *axis)
{
    return axis->key->kind != COSH_KIND_CHOICE;
}

/* A value as a person would type it. */
char *cosh_axis_text(const CoshAxis *axis, uint32_t at);

void cosh_axis_clear(CoshAxis *axis);
