/* FP32 arithmetic on vectors. The order of every sum is fixed, so that results repeat across machines. */
#pragma once

#include <stddef.h>

float cosh_dot(const float *a, const float *b, size_t count);

/* out = factor x values; the two may be the same. */
void cosh_scale(float *out, float factor, const float *values, size_t count);

/* sum += factor x values */
void cosh_add_scaled(float *restrict sum, float factor, const float *values, size_t count);

/* out = in x matrix, which has `rows` rows of `cols` values. */
void cosh_multiply(float *restrict out, const float *in, const float *matrix, size_t rows, size_t cols);
