/* The names that people and public data sets give to the columns of an edge list. */
#pragma once

#include "workloads/edges/columns.h"

typedef enum {
    COSH_NAME_UNKNOWN,
    COSH_NAME_ATTRIBUTE, /* known to have no role, as a weight has none */
    COSH_NAME_POSSIBLE,  /* has its role unless another column has a better claim */
    COSH_NAME_USUAL,
    COSH_NAME_EXACT,
} CoshNameStrength;

typedef struct {
    CoshNameStrength strength;
    CoshColumnRole role;
    const char *vertex_type; /* where the name tells what kind of thing the column holds; or NULL */
} CoshColumnName;

CoshColumnName cosh_column_name(const char *name);
