/* The `constraints` and `objectives` of a sweep file. */
#pragma once

#include "explorer/sweep/sweep.h"

/* The sweep's engine must be known, as it decides which figures there are. */
bool cosh_goals_read(const CoshYaml *file, CoshSweep *sweep, GError **error);

/* A section of the file; NULL if it is missing, or empty as when all its lines are commented out. */
const CoshYaml *cosh_sweep_section(const CoshYaml *file, const char *name);

/* A list's items, or a lone value as a list of one. */
static inline size_t cosh_item_count(const CoshYaml *node)
{
    return node->kind == COSH_YAML_LIST ? node->count : 1;
}

static inline const CoshYaml *cosh_item(const CoshYaml *node, size_t i)
{
    return node->kind == COSH_YAML_LIST ? node->items[i] : node;
}
