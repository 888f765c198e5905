#include "explorer/evaluate/lanes.h"

#include "model/design/feasibility.h"

#include <math.h>

enum { LINE_BYTES = 64 };

/* Starts on a cache line, as a vector that straddles two takes twice as long to load. */
static void *zeroed_lines(size_t bytes)
{
    void *memory = aligned_alloc(LINE_BYTES, bytes + -bytes % LINE_BYTES);
    if (!memory)
        g_error("out of memory");
    return memset(memory, 0, bytes);
}

CoshLanes *cosh_lanes_new(size_t count)
{
    return zeroed_lines(count * sizeof(CoshLanes));
}

CoshColumnSet *cosh_column_set_new(size_t slot_count)
{
    CoshColumnSet *set = g_malloc(sizeof *set + slot_count * sizeof *set->columns);
    set->count = slot_count;
    set->cells = zeroed_lines(slot_count * COSH_COLUMN_STRIDE * sizeof *set->cells);
    for (size_t slot = 0; slot < slot_count; slot++)
        set->columns[slot] = set->cells + slot * COSH_COLUMN_STRIDE;
    return set;
}

void cosh_column_set_free(CoshColumnSet *set)
{
    g_free(set->cells);
    g_free(set);
}

/* Filling the last vector with whatever its spare lanes hold is quicker than doing a remainder one by one. */
void cosh_column_set_combine(const CoshColumnSet *set, const CoshModel *model, size_t count, CoshKeyMask changed,
                             CoshLanes *lanes)
{
    size_t spare = count > 1 ? -count % COSH_VECTOR_LANES : 0;
    cosh_model_combine(model, set->columns, count + spare, changed, &lanes->results);
}

CoshBrief cosh_lanes_get(const CoshLanes *lanes, size_t lane)
{
    CoshBrief brief = {.broken = lanes->broken[lane]};
    if (brief.broken)
        return brief;
    for (size_t figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        brief.figures[figure] = lanes->results.figures[figure][lane];
    brief.mode = (uint16_t)lanes->results.mode[lane];
    brief.bottleneck = (uint16_t)lanes->results.bottleneck[lane];
    brief.extrapolated = (uint16_t)lanes->results.extrapolated[lane];
    return brief;
}

void cosh_lanes_set(CoshLanes *lanes, size_t lane, const CoshBrief *brief)
{
    lanes->broken[lane] = (uint8_t)brief->broken;
    for (size_t figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        lanes->results.figures[figure][lane] = brief->figures[figure];
    lanes->results.mode[lane] = brief->mode;
    lanes->results.bottleneck[lane] = brief->bottleneck;
    lanes->results.extrapolated[lane] = brief->extrapolated;
}

CoshBrief cosh_brief_of(const CoshResult *result)
{
    for (uint16_t rule = 0; result->reason && rule < cosh_rule_count; rule++)
        if (cosh_rules[rule].reason == result->reason)
            return (CoshBrief){.broken = (uint16_t)(rule + 1)};
    g_assert(!result->reason);
    CoshBrief brief = {.mode = (uint16_t)result->mode, .bottleneck = (uint16_t)result->bottleneck};
    brief.extrapolated = result->extrapolated;
    memcpy(brief.figures, result->figures, sizeof brief.figures);
    return brief;
}

void cosh_brief_expand(const CoshBrief *brief, CoshEngine engine, CoshResult *result)
{
    *result = (CoshResult){.engine = engine,
                           .reason = brief->broken ? cosh_rules[brief->broken - 1].reason : NULL,
                           .mode = brief->mode,
                           .bottleneck = brief->bottleneck,
                           .extrapolated = brief->extrapolated};
    memcpy(result->figures, brief->figures, sizeof result->figures);
}

bool cosh_brief_is_valid(const CoshBrief *brief)
{
    for (size_t figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        if (!isfinite(brief->figures[figure]))
            return false;
    return brief->broken <= cosh_rule_count && brief->mode < COSH_MODE_COUNT && brief->bottleneck < COSH_UNIT_COUNT;
}
