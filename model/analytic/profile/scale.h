/* A logarithmic scale for histograms, in whole-number arithmetic so that it is the same on every machine. */
#pragma once

#include <stdint.h>

/* Bins are one wide at first, and then 2^bits to the octave. */
static inline uint32_t cosh_scale_bin(uint64_t value, uint32_t bits)
{
    uint32_t shift = (uint32_t)(63 - __builtin_clzll(value | UINT64_C(1) << bits)) - bits;
    return (shift << bits) + (uint32_t)(value >> shift);
}

/* The least value of a bin. */
static inline uint64_t cosh_scale_start(uint32_t bin, uint32_t bits)
{
    uint32_t shift = bin >> bits ? (bin >> bits) - 1 : 0;
    return (uint64_t)(bin - (shift << bits)) << shift;
}

/* How many bins hold all 32-bit values. */
#define COSH_SCALE_BINS(bits) ((33 - (bits)) << (bits))
