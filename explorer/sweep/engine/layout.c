#include "explorer/sweep/engine/layout.h"

#include "explorer/sweep/engine/batch.h"
#include "model/design/feasibility.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

enum { TABLE_BYTES = 1 << 20, MIN_TABLE_ROWS = 256, AGGREGATION_NS = 40 };

/* A box is one thread's task: worth handing out, done in some milliseconds, and one of enough to share. */
enum { MIN_BOX_POINTS = 1 << 12, SMALL_BOX_POINTS = 1 << 14, LARGE_BOX_POINTS = 1 << 18, WANTED_BOXES = 64 };

static void add_part(CoshTermLayout *layout, CoshKeyMask keys, size_t first_slot, size_t slot_count)
{
    const CoshSweep *sweep = layout->study->sweep;
    CoshPart *part = &layout->parts[layout->part_count++];
    *part = (CoshPart){keys, first_slot, slot_count, .entry_count = 1, .table_rows = 1};
    for (size_t i = 0; i < sweep->space.axis_count; i++) {
        const CoshAxis *axis = &sweep->space.axes[i];
        if (axis->count > 1 && (i < sweep->space.workload_axis_count || keys & cosh_axis_keys(&sweep->space, i))) {
            part->axes[part->axis_count++] = i;
            part->entry_count *= axis->count;
        }
    }
    size_t room = TABLE_BYTES / sweep->workload_count / ((slot_count + 1) * sizeof(double));
    while ((double)part->table_rows < part->entry_count && 2 * part->table_rows <= MAX(room, MIN_TABLE_ROWS))
        part->table_rows *= 2;
}

/* A rough guess at the nanoseconds that a design spends on the parts, which need only rank the shapes of box. Each
 * entry in a box is copied, and computed too unless its table holds them all. Terms that read more keys do more. */
static double cost_per_design(const CoshTermLayout *layout, double box_points)
{
    const CoshSpace *space = &layout->study->sweep->space;
    double cost = AGGREGATION_NS;
    for (size_t axis = 0; axis < space->axis_count; axis++)
        cost /= cosh_axis_is_dense_only(space, axis) ? layout->box[axis] : 1;
    for (const CoshPart *part = layout->parts; part < layout->parts + layout->part_count; part++) {
        double entries = 1, keys = __builtin_popcountll(part->keys);
        for (size_t i = 0; i < part->axis_count; i++)
            entries *= layout->box[part->axes[i]];
        double share = entries / box_points;
        cost += (double)part->slot_count * share;
        if (part->entry_count > (double)part->table_rows)
            cost += 10 * keys * keys * (entries > (double)part->table_rows ? 1 : share);
    }
    return cost;
}

/* Grows the box, each time about doubling it along the axis where that saves most. */
static void shape_box(CoshTermLayout *layout, const CoshSpace *space)
{
    double wanted =
        CLAMP(cosh_space_size(space, 0, space->axis_count) / WANTED_BOXES, SMALL_BOX_POINTS, LARGE_BOX_POINTS);
    for (size_t axis = 0; axis < space->axis_count; axis++)
        layout->box[axis] = 1;
    for (double points = 1; 1.5 * points < wanted;) {
        double cost = cost_per_design(layout, points), best_saving = points < MIN_BOX_POINTS ? -INFINITY : -0.01 * cost;
        uint32_t *best = NULL, best_extent = 0;
        for (size_t axis = space->workload_axis_count; axis < space->axis_count; axis++) {
            uint32_t count = space->axes[axis].count, extent = layout->box[axis];
            if (extent == count)
                continue;
            layout->box[axis] = (count - 1) / MAX(count / (2 * extent), 1) + 1; /* boxes of nearly equal extent */
            double growth = (double)layout->box[axis] / extent;
            double saving = (cost - cost_per_design(layout, points * growth)) / (1 - 1 / growth);
            if (saving > best_saving) {
                best_saving = saving;
                best = &layout->box[axis];
                best_extent = *best;
            }
            layout->box[axis] = extent;
        }
        if (!best)
            return;
        points = points / *best * best_extent;
        *best = best_extent;
    }
}

static void order_axes(CoshTermLayout *layout, const CoshSpace *space)
{
    double slots[COSH_MAX_AXES] = {0};
    for (const CoshPart *part = layout->parts; part < layout->parts + layout->part_count; part++)
        for (size_t i = 0; i < part->axis_count; i++)
            slots[part->axes[i]] += (double)part->slot_count;
    gsl_sort_index(layout->order, slots, 1, space->axis_count);
}

static void number_entries(const CoshTermLayout *layout, CoshPart *part)
{
    uint64_t stride = 1;
    bool overflows = false;
    for (size_t i = 0; i < part->axis_count; i++) {
        part->strides[part->axes[i]] = stride;
        overflows |= __builtin_mul_overflow(stride, layout->box[part->axes[i]], &stride);
    }
    for (size_t i = part->axis_count; i-- > 0;) {
        part->box_strides[part->axes[i]] = stride;
        overflows |= __builtin_mul_overflow(stride, cosh_boxes_along(layout, part->axes[i]), &stride);
    }
    part->numbered = !overflows;
}

CoshTermLayout *cosh_term_layout_new(const CoshStudy *study)
{
    g_assert(cosh_rule_count <= COSH_MAX_RULES);
    const CoshModel *model = study->cases[0].model; /* every model has the same terms */
    CoshTermLayout *layout = g_new0(CoshTermLayout, 1);
    layout->study = study;
    layout->term_count = cosh_model_term_count(model);
    layout->slot_count = cosh_model_slot_count(model);
    layout->parts = g_new(CoshPart, layout->term_count + cosh_rule_count);
    for (size_t i = 0; i < layout->term_count; i++) {
        const CoshTerm *term = cosh_model_term(model, i);
        add_part(layout, term->keys, term->first_slot, term->slot_count);
    }
    for (size_t i = 0; i < cosh_rule_count; i++)
        add_part(layout, cosh_rules[i].keys, layout->slot_count++, 1);
    shape_box(layout, &study->sweep->space);
    order_axes(layout, &study->sweep->space);
    for (size_t i = 0; i < layout->part_count; i++)
        number_entries(layout, &layout->parts[i]);
    return layout;
}

void cosh_term_layout_free(CoshTermLayout *layout)
{
    if (layout)
        g_free(layout->parts);
    g_free(layout);
}
