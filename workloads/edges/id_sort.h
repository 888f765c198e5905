/* Sorting vertices by id in linear time. */
#pragma once

#include "model/error.h"

#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t number;
    uint16_t type;
    uint8_t kind; /* the owner's to use */
} CoshIdEntry;

/* Where each key is the id itself. */
bool cosh_ids_sort_numbers(CoshIdEntry *entries, size_t count, GError **error);

/* Where each key is the offset of an id in `texts`, and each number is below `number_count`. Overwrites the keys. */
bool cosh_ids_sort_texts(CoshIdEntry *entries, size_t count, const char *texts, uint32_t number_count, GError **error);
