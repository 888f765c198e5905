#include "explorer/search/shuffle.h"

#include "model/random/hash.h"

#include <stdbool.h>

enum { ROUNDS = 5 };

/* Each round stirs one half into the other, so the same rounds in reverse undo them. */
static uint64_t walk(uint64_t number, uint64_t size, uint64_t seed, bool backward)
{
    unsigned half_bits = (unsigned)(65 - __builtin_clzll(size)) / 2;
    uint64_t mask = (UINT64_C(1) << half_bits) - 1, key = cosh_mix(seed);
    uint64_t halves[2] = {number & mask, number >> half_bits};
    do {
        for (uint64_t i = 0; i < ROUNDS; i++) {
            uint64_t round = backward ? ROUNDS - 1 - i : i;
            halves[round % 2] ^= cosh_mix(key + (round << 32) + halves[1 - round % 2]) & mask;
        }
        number = halves[1] << half_bits | halves[0];
    } while (number >= size);
    return number;
}

uint64_t cosh_shuffle(uint64_t number, uint64_t size, uint64_t seed)
{
    return walk(number, size, seed, false);
}

uint64_t cosh_unshuffle(uint64_t shuffled, uint64_t size, uint64_t seed)
{
    return walk(shuffled, size, seed, true);
}
