#include "model/error.h"

GQuark cosh_error_quark(void)
{
    return g_quark_from_static_string("cosh-error");
}

bool cosh_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(COSH_ERROR, COSH_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

bool cosh_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(COSH_ERROR, COSH_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

static void *check_memory(void *array, size_t count, size_t element_bytes, GError **error)
{
    if (!array)
        cosh_fail(error, "out of memory: %.0f MiB more were needed; use a smaller workload or free some memory",
                  (double)count * (double)element_bytes / (1024 * 1024));
    return array;
}

void *cosh_try_array(size_t count, size_t element_bytes, GError **error)
{
    return check_memory(g_try_malloc0_n(MAX(count, 1), element_bytes), count, element_bytes, error);
}

void *cosh_try_resize(void *array, size_t count, size_t element_bytes, GError **error)
{
    return check_memory(g_try_realloc_n(array, MAX(count, 1), element_bytes), count, element_bytes, error);
}
