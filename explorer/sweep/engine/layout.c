#include "explorer/sweep/engine/layout.h"

#include "explorer/sweep/engine/batch.h"
#include "model/design/feasibility.h"

#include <gsl/gsl_sort_double.h>

/* Computing a part costs about as much as copying this many slots. */
static const double evaluation_slots = 100;

static bool depends_on(const CoshPart *part, const CoshAxis *axis)
{
    return part->keys >> (axis->key - cosh_design_keys.keys) & 1;
}

/* A part's slots are copied whenever one of its axes moves. It is also computed again, the more often the larger a
 * share of the space its entries are. */
static void order_axes(CoshTermLayout *layout, const CoshSpace *space)
{
    size_t first = space->workload_axis_count;
    const CoshAxis *axes = space->axes + first;
    layout->order_count = space->axis_count - first;
    double costs[COSH_MAX_AXES] = {0};
    for (const CoshPart *part = layout->parts; part < layout->parts + layout->part_count; part++) {
        double entries = 1;
        for (size_t i = 0; i < layout->order_count; i++)
            entries *= depends_on(part, &axes[i]) ? axes[i].count : 1;
        double cost = (double)part->slot_count + evaluation_slots * MIN(entries / 4096, 1);
        for (size_t i = 0; i < layout->order_count; i++)
            costs[i] += depends_on(part, &axes[i]) ? cost : 0;
    }
    gsl_sort_index(layout->order, costs, 1, layout->order_count);
    for (size_t i = 0; i < layout->order_count; i++)
        layout->order[i] += first;
}

static void add_axis(CoshPart *part, const CoshSpace *space, size_t axis)
{
    if (space->axes[axis].count == 1)
        return;
    size_t previous = part->axis_count ? part->axes[part->axis_count - 1] : axis;
    part->strides[axis] = part->axis_count ? part->strides[previous] * space->axes[previous].count : 1;
    part->axes[part->axis_count++] = axis;
    part->entry_count *= space->axes[axis].count;
}

CoshTermLayout *cosh_term_layout_new(const CoshStudy *study)
{
    g_assert(cosh_rule_count <= COSH_MAX_RULES);
    const CoshSpace *space = &study->sweep->space;
    const CoshModel *model = study->cases[0].model; /* every model has the same terms */
    CoshTermLayout *layout = g_new0(CoshTermLayout, 1);
    layout->study = study;
    layout->term_count = cosh_model_term_count(model);
    layout->slot_count = cosh_model_slot_count(model);
    layout->parts = g_new(CoshPart, layout->term_count + cosh_rule_count);
    for (size_t i = 0; i < layout->term_count; i++) {
        const CoshTerm *term = cosh_model_term(model, i);
        layout->parts[layout->part_count++] =
            (CoshPart){term->keys, term->first_slot, term->slot_count, .entry_count = 1};
    }
    for (size_t i = 0; i < cosh_rule_count; i++)
        layout->parts[layout->part_count++] = (CoshPart){cosh_rules[i].keys, layout->slot_count++, 1, .entry_count = 1};
    order_axes(layout, space);
    for (CoshPart *part = layout->parts; part < layout->parts + layout->part_count; part++) {
        for (size_t i = 0; i < layout->order_count; i++)
            if (depends_on(part, &space->axes[layout->order[i]]))
                add_axis(part, space, layout->order[i]);
        for (size_t axis = 0; axis < space->workload_axis_count; axis++)
            add_axis(part, space, axis);
    }
    return layout;
}

void cosh_term_layout_free(CoshTermLayout *layout)
{
    if (layout)
        g_free(layout->parts);
    g_free(layout);
}
