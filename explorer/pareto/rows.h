/* Points in objective space. Every objective is minimised; negate one to maximise it. */
#pragma once

#include "model/error.h"

#include <stdint.h>

#define COSH_MAX_OBJECTIVES 64

/* A view of fewer than 2^32 rows, `stride` doubles apart, that each start with `dimensions` finite objectives. */
typedef struct {
    const double *values;
    size_t count, dimensions, stride;
} CoshRows;

static inline const double *cosh_rows_at(CoshRows rows, size_t row)
{
    return rows.values + row * rows.stride;
}

/* Whether `a` is no worse than `b` in any objective. */
static inline bool cosh_covers(const double *a, const double *b, size_t dimensions)
{
    for (size_t i = 0; i < dimensions; i++)
        if (a[i] > b[i])
            return false;
    return true;
}

static inline bool cosh_ties(const double *a, const double *b, size_t dimensions)
{
    return cosh_covers(a, b, dimensions) && cosh_covers(b, a, dimensions);
}

/* A row's number in the low half; the sort uses the high half for its own ends. */
typedef uint64_t CoshRowRef;

static inline uint32_t cosh_row_number(CoshRowRef ref)
{
    return (uint32_t)ref;
}

/* Rows 0 up to `count`, followed by as much room again for cosh_rows_sort. */
CoshRowRef *cosh_row_refs_new(size_t count, GError **error);

/* A stable radix sort of `count` references by the first objective, then the second and so on. Linear time. */
void cosh_rows_sort(CoshRows rows, CoshRowRef *refs, CoshRowRef *spare, size_t count);

/* The same rows with objective `i` as their only one. */
static inline CoshRows cosh_rows_column(CoshRows rows, size_t i)
{
    return (CoshRows){rows.values + i, rows.count, 1, rows.stride};
}
