/* Marks a function whose loops gain from wide vectors. */
#pragma once

#include <stdint.h> /* for __GLIBC__ */

/* The widest vectors that the machine has are chosen at run time; all give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define COSH_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default"), flatten))
#else
#define COSH_VECTORISED __attribute__((flatten))
#endif
