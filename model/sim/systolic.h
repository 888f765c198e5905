/* The timing of a dense product on a systolic array. */
#pragma once

#include "model/design/design.h"

typedef struct {
    CoshFpDataflow dataflow;
    uint64_t rows, cols;
} CoshSystolicArray;

/* A product larger than the array is cut into folds, which run one after another, each with its own fill and drain. */
typedef struct {
    uint64_t row_folds; /* of k when weights are stationary, of m when outputs are */
    uint64_t col_folds; /* of n */
    uint64_t fold_cycles;
} CoshSystolicSchedule;

/* For an m x k input times k x n weights, none of them 0. */
CoshSystolicSchedule cosh_systolic_schedule(CoshSystolicArray array, uint64_t m, uint64_t k, uint64_t n);

/* The cycles of all its folds. */
uint64_t cosh_systolic_cycles(CoshSystolicArray array, uint64_t m, uint64_t k, uint64_t n);
