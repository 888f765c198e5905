/* The one error domain. An infeasible design is not an error but a result, and a bug is an assertion. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define COSH_ERROR (cosh_error_quark())

typedef enum {
    COSH_ERROR_INPUT,       /* bad usage or input: exit status 2 */
    COSH_ERROR_FAILED,      /* anything else, such as a full disk or a failed check: exit status 1 */
    COSH_ERROR_INTERRUPTED, /* Ctrl-C stopped a sweep: exit status 1 */
} CoshErrorCode;

GQuark cosh_error_quark(void);

/* Both set *error and return false. A message reads "FILE:LINE: cause; remedy", in lower case with no full stop. */
bool cosh_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool cosh_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A zeroed array whose size comes from input, or NULL with an "out of memory" error. Free it with g_free. */
void *cosh_try_array(size_t count, size_t element_bytes, GError **error) G_GNUC_MALLOC;

/* Resizes such an array, without zeroing what is added. On failure the old one is left as it was. */
void *cosh_try_resize(void *array, size_t count, size_t element_bytes, GError **error);
