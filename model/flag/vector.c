#include "model/flag/vector.h"

#include <string.h>

#define LANES 8

float cosh_dot(const float *a, const float *b, size_t count)
{
    float lanes[LANES] = {0}, sum = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sum += a[i] * b[i];
    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

void cosh_scale(float *out, float factor, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = factor * values[i];
}

void cosh_add_scaled(float *restrict sum, float factor, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += factor * values[i];
}

void cosh_multiply(float *restrict out, const float *in, const float *matrix, size_t rows, size_t cols)
{
    memset(out, 0, cols * sizeof *out);
    size_t row = 0;
    for (; row + 4 <= rows; row += 4) { /* four rows for each load and store of `out` */
        const float *x = in + row, *w = matrix + row * cols;
        for (size_t col = 0; col < cols; col++)
            out[col] += (x[0] * w[col] + x[1] * w[cols + col]) + (x[2] * w[2 * cols + col] + x[3] * w[3 * cols + col]);
    }
    for (; row < rows; row++)
        cosh_add_scaled(out, in[row], matrix + row * cols, cols);
}
