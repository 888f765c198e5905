#include "model/design/key.h"

#include <glib.h>

double cosh_key_get(const CoshKey *key, const void *record)
{
    const void *field = (const char *)record + key->offset;
    switch (key->kind) {
    case COSH_KIND_COUNT:
    case COSH_KIND_BYTES:
        return (double)*(const int64_t *)field;
    case COSH_KIND_REAL:
        return *(const double *)field;
    case COSH_KIND_CHOICE:
        return *(const unsigned *)field;
    case COSH_KIND_BOOL:
        return *(const bool *)field;
    case COSH_KIND_TEXT:
        break;
    }
    g_assert_not_reached();
}

void cosh_key_set(const CoshKey *key, void *record, double value)
{
    void *field = (char *)record + key->offset;
    switch (key->kind) {
    case COSH_KIND_COUNT:
    case COSH_KIND_BYTES:
        *(int64_t *)field = (int64_t)value;
        break;
    case COSH_KIND_REAL:
        *(double *)field = value;
        break;
    case COSH_KIND_CHOICE:
        *(unsigned *)field = (unsigned)value;
        break;
    case COSH_KIND_BOOL:
        *(bool *)field = value != 0;
        break;
    case COSH_KIND_TEXT:
        g_assert_not_reached();
    }
}

void cosh_keys_set_defaults(CoshKeyTable table, void *record)
{
    for (size_t i = 0; i < table.count; i++)
        if (table.keys[i].kind != COSH_KIND_TEXT)
            cosh_key_set(&table.keys[i], record, table.keys[i].default_value);
}

const CoshKey *cosh_keys_find(CoshKeyTable table, const char *name)
{
    for (size_t i = 0; i < table.count; i++)
        if (g_ascii_strcasecmp(table.keys[i].name, name) == 0)
            return &table.keys[i];
    return NULL;
}
