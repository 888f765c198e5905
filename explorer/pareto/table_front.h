/* `cosh pareto`: the non-dominated rows of any table. */
#pragma once

#include "explorer/cli/options.h"

/* Streams the table, and prints its front in the table's own order. `minimize` and `maximize` are NULL or
 * NULL-terminated, and each of their items may name several columns, with commas between them. */
bool cosh_print_table_front(const char *path, char **minimize, char **maximize, CoshFormat format, GError **error);
