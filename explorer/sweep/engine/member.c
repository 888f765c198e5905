#include "explorer/sweep/engine/member.h"

#include <math.h>

static void merge_members(const void *context, void *kept_payload, const void *other_payload)
{
    const CoshSpace *space = context;
    CoshMember *kept = kept_payload;
    const CoshMember *other = other_payload;
    if (other->defaults > kept->defaults || (other->defaults == kept->defaults && other->number < kept->number)) {
        kept->number = other->number;
        kept->defaults = other->defaults;
    }
    kept->ties += other->ties;
    for (size_t i = 0; i < space->axis_count; i++) {
        const double *values = space->axes[i].values;
        CoshSpread *spread = &kept->spreads[i], more = other->spreads[i];
        if (!cosh_axis_is_ordered(&space->axes[i])) {
            spread->low |= more.low;
            continue;
        }
        spread->low = values[more.low] < values[spread->low] ? more.low : spread->low;
        spread->high = values[more.high] > values[spread->high] ? more.high : spread->high;
    }
}

CoshFront *cosh_members_new(const CoshSpace *space, size_t objective_count)
{
    size_t member_bytes = sizeof(CoshMember) + space->axis_count * sizeof(CoshSpread);
    return cosh_front_new((CoshFrontKind){objective_count, member_bytes, .merge = merge_members, .context = space});
}

void cosh_member_describe(const CoshSpace *space, const CoshBatch *batch, size_t lane, CoshMember *member)
{
    *member = (CoshMember){.number = batch->numbers[lane] + batch->number_shift, .ties = 1};
    for (size_t i = 0; i < space->axis_count; i++) {
        const CoshAxis *axis = &space->axes[i];
        uint32_t at = cosh_batch_at(batch, lane, i);
        member->defaults += axis->key->kind != COSH_KIND_TEXT && axis->values[at] == axis->key->default_value;
        member->spreads[i] = cosh_axis_is_ordered(axis) ? (CoshSpread){at, at} : (CoshSpread){UINT32_C(1) << at, 0};
    }
}

bool cosh_member_is_valid(const CoshSpace *space, CoshRows rows, size_t row, uint64_t known)
{
    const CoshMember *member = cosh_member_at(rows, row);
    bool valid = member->number < known;
    for (size_t i = 0; i < rows.dimensions; i++)
        valid &= isfinite(cosh_rows_at(rows, row)[i]) != 0;
    for (size_t i = 0; i < space->axis_count; i++)
        valid &= !cosh_axis_is_ordered(&space->axes[i]) ||
                 MAX(member->spreads[i].low, member->spreads[i].high) < space->axes[i].count;
    return valid;
}

static void append_value(GString *text, const char *before, const CoshAxis *axis, uint32_t at)
{
    g_autofree char *value = cosh_axis_text(axis, at);
    g_string_append(g_string_append(text, before), value);
}

char *cosh_member_ranges(const CoshMember *member, const CoshSpace *space)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < space->axis_count; i++) {
        const CoshAxis *axis = &space->axes[i];
        CoshSpread spread = member->spreads[i];
        bool ordered = cosh_axis_is_ordered(axis);
        if (ordered ? spread.low == spread.high : __builtin_popcount(spread.low) < 2)
            continue;
        g_string_append_printf(text, "%s%s", text->len ? " " : "", axis->key->name);
        if (ordered) {
            append_value(text, "=", axis, spread.low);
            append_value(text, "..", axis, spread.high);
        }
        for (uint32_t at = 0; !ordered && at < axis->count; at++)
            if (spread.low >> at & 1)
                append_value(text, spread.low % (UINT32_C(1) << at) ? "|" : "=", axis, at);
    }
    return g_string_free(text, FALSE);
}
