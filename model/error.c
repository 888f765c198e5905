#include "model/error.h"

#include <stdint.h>
#include <sys/mman.h>

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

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

/* Graphs are read at random, and on small pages most such reads also miss the TLB. It is only advice. */
static void prefer_huge_pages(G_GNUC_UNUSED char *array, G_GNUC_UNUSED size_t bytes)
{
#ifdef MADV_HUGEPAGE
    size_t head_bytes = -(uintptr_t)array % HUGE_PAGE_BYTES;
    if (array && bytes >= head_bytes + HUGE_PAGE_BYTES)
        madvise(array + head_bytes, bytes - head_bytes, MADV_HUGEPAGE);
#endif
}

void *cosh_try_array(size_t count, size_t element_bytes, GError **error)
{
    void *array = g_try_malloc0_n(MAX(count, 1), element_bytes);
    prefer_huge_pages(array, count * element_bytes);
    return check_memory(array, count, element_bytes, error);
}

void *cosh_try_resize(void *array, size_t count, size_t element_bytes, GError **error)
{
    return check_memory(g_try_realloc_n(array, MAX(count, 1), element_bytes), count, element_bytes, error);
}
