/* A seeded permutation of the numbers below `size` that needs no table: a Feistel network on the next even power of
 * two, applied again until the result is in range (Black and Rogaway's cycle walking, 2002). */
#pragma once

#include <stdint.h>

/* `size` is at most 2^62. */
uint64_t cosh_shuffle(uint64_t number, uint64_t size, uint64_t seed);
uint64_t cosh_unshuffle(uint64_t shuffled, uint64_t size, uint64_t seed);
