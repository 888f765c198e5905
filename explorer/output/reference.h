/* The tables of keys and result fields, as `cosh params` and docs/reference.md show them. */
#pragma once

#include "explorer/output/print.h"

/* A row for each key. A default is as people type it, or with `base_units` a plain number. */
json_t *cosh_reference_keys(bool base_units);

void cosh_print_reference_page(void);
