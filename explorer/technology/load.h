/* Technology files: reading them over the shipped constants, and writing them. */
#pragma once

#include "model/tech/technology.h"
#include "workloads/text/yaml.h"

/* Whether `name` is "default", "low" or "high", which are compiled in, rather than a path. */
bool cosh_technology_is_builtin(const char *name);

/* The shipped constants, overridden by a file or a built-in name; NULL overrides nothing. */
CoshTechnology *cosh_technology_load(const char *name, GError **error);

/* The same on top of any constants. Both leave them as they were on failure. */
bool cosh_technology_apply(CoshTechnology *technology, const char *name, GError **error);
bool cosh_technology_override(CoshTechnology *technology, const CoshYaml *map, GError **error);

/* The constants that differ from the shipped ones, as lines of YAML that cosh_technology_override reads back exactly.
 */
char *cosh_technology_changes(const CoshTechnology *technology, int indent);

/* Every constant with its unit, meaning and source, as a technology file. `origin` is the source of those changed. */
char *cosh_technology_to_yaml(const CoshTechnology *technology, const char *origin);
