/* Names that cosh does not know. `known` is always NULL-terminated. The caller prefixes file and line. */
#pragma once

#include "workloads/text/table.h"

/* The nearest known name, or NULL if there are none, and how many edits away it is. */
const char *cosh_nearest_name(const char *name, const char *const *known, size_t *distance);

/* Refuses `name` as an unknown `what` (such as "key"), suggesting the nearest known one. */
bool cosh_refuse_unknown(GError **error, const char *what, const char *name, const char *const *known);

/* `columns` (of size_t) have unknown titles and may hold remarks. But a key that is passed over gives a wrong result,
 * so this refuses, in the header, a title that looks like a slip of the pen, and in any other row a number. */
bool cosh_check_remarks(const CoshTable *table, const CoshRow *row, const GArray *columns, const char *const *known,
                        GError **error);
