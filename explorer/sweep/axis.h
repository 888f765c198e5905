/* One entry under a sweep file's `axes`: a value, a list, or a range with a step or a factor. */
#pragma once

#include "explorer/search/space.h"
#include "workloads/text/yaml.h"

/* Repeated values count once. On failure the axis is still to be cleared. */
bool cosh_axis_read(const CoshYaml *node, const CoshKey *key, CoshAxis *axis, GError **error);

/* The value of a key of text on one line, as --set takes it. Paths are made absolute, to hold in any folder. */
char *cosh_setting_text(const CoshYaml *node, const CoshKey *key);
