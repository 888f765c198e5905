/* Random values that are a function of their position, so that no order of evaluation changes them. */
#pragma once

#include <stdint.h>

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014): a bijection in which every bit stirs every other. */
static inline uint64_t cosh_mix(uint64_t x)
{
    x += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

/* Hashes an ordered pair; nest it for more values. */
static inline uint64_t cosh_hash(uint64_t a, uint64_t b)
{
    return cosh_mix(cosh_mix(a) + b);
}

/* A hash as a number from 0 up to, but not including, 1. */
static inline double cosh_hash_unit(uint64_t hash)
{
    return (double)(hash >> 11) * 0x1p-53;
}
