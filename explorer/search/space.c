#include "explorer/search/space.h"

#include "workloads/text/value.h"

double cosh_space_size(const CoshSpace *space, size_t first, size_t end)
{
    double size = 1;
    for (size_t axis = first; axis < end; axis++)
        size *= space->axes[axis].count;
    return size;
}

void cosh_space_decode(const CoshSpace *space, size_t first, size_t end, uint64_t index, CoshPoint *point)
{
    for (size_t axis = end; axis-- > first;) {
        point->at[axis] = (uint32_t)(index % space->axes[axis].count);
        index /= space->axes[axis].count;
    }
}

uint64_t cosh_space_encode(const CoshSpace *space, size_t first, size_t end, const CoshPoint *point)
{
    uint64_t index = 0;
    for (size_t axis = first; axis < end; axis++)
        index = index * space->axes[axis].count + point->at[axis];
    return index;
}

char *cosh_axis_text(const CoshAxis *axis, uint32_t at)
{
    return axis->texts ? g_strdup(axis->texts[at]) : cosh_value_format(axis->key, axis->values[at]);
}

void cosh_axis_clear(CoshAxis *axis)
{
    g_free(axis->values);
    g_strfreev(axis->texts);
    *axis = (CoshAxis){0};
}
