/* A key describes one field of a record, so that one table row drives --set, YAML, sweep axes, CSV and the docs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COSH_KIB INT64_C(1024)
#define COSH_MIB (1024 * COSH_KIB)
#define COSH_GIB (1024 * COSH_MIB)

typedef enum {
    COSH_KIND_COUNT,  /* int64_t */
    COSH_KIND_BYTES,  /* int64_t, written with a size suffix */
    COSH_KIND_REAL,   /* double */
    COSH_KIND_CHOICE, /* an enum that indexes `choices` */
    COSH_KIND_BOOL,   /* bool */
    COSH_KIND_TEXT,   /* parsed by the table's owner; cosh_key_get and cosh_key_set do not apply */
} CoshKind;

typedef enum {
    COSH_ROLE_HARDWARE, /* has a price */
    COSH_ROLE_POLICY,   /* chosen at run time, on the same silicon */
    COSH_ROLE_NETWORK,
    COSH_ROLE_GRAPH,
} CoshRole;

typedef struct {
    const char *name;
    CoshKind kind;
    CoshRole role;
    size_t offset;
    double default_value, min, max;
    const char *unit;
    const char *const *choices; /* NULL-terminated. For a number, choices[0] is a word that stands for 0 */
    const char *meaning;
    const char *default_text; /* shown in place of default_value where that depends on the input */
} CoshKey;

typedef struct {
    const CoshKey *keys;
    size_t count;
} CoshKeyTable;

/* Any value but text travels as a double: a choice as its index, a boolean as 0 or 1. Setting checks no range. */
double cosh_key_get(const CoshKey *key, const void *record);
void cosh_key_set(const CoshKey *key, void *record, double value);

/* The word that a value is written as, such as "true", "flag" or "auto"; NULL for a plain number. */
static inline const char *cosh_key_word(const CoshKey *key, double value)
{
    if (key->kind == COSH_KIND_BOOL)
        return value != 0 ? "true" : "false";
    return key->kind == COSH_KIND_CHOICE || (key->choices && value == 0) ? key->choices[(size_t)value] : NULL;
}

void cosh_keys_set_defaults(CoshKeyTable table, void *record);

/* NULL when the table has no such key. Letter case does not matter. */
const CoshKey *cosh_keys_find(CoshKeyTable table, const char *name);
