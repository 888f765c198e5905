/* Each target gives any bytes to one reader, in the current folder, and aborts if a promise of that reader is broken.
 */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name; /* also that of its folder in corpus/ */
    void (*run)(const char *bytes, size_t length);
} FuzzTarget;

extern const FuzzTarget fuzz_targets[];
extern const size_t fuzz_target_count;
