/* Commands build their answers as JSON values; these print them to standard output in the format asked for. */
#pragma once

#include "explorer/cli/options.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A string from any bytes, such as a file's name; json_string gives NULL for those that are not UTF-8. */
json_t *cosh_json_text(const char *text);

/* The text in double quotes, as JSON and YAML both read it. */
char *cosh_quoted_text(const char *text);

/* An integer if the value is whole. */
json_t *cosh_json_number(double value);

/* One object. Text lists its fields, with nested objects and arrays of objects as tables; CSV has a header and one
 * row, and leaves nested objects out. */
void cosh_print_record(json_t *record, CoshFormat format);

/* An array of flat objects, as an aligned table, a JSON array or CSV. The columns are the keys, as first met. */
void cosh_print_rows(json_t *rows, CoshFormat format);

/* The same array as CSV text. */
GString *cosh_rows_to_csv(json_t *rows);
