#include "explorer/sweep/engine/tables.h"

#include "model/design/feasibility.h"
#include "model/vectorised.h"

#include <math.h>

typedef struct Table Table;
struct Table {
    const CoshPart *part;
    GPtrArray *inputs; /* the earlier tables whose slots this one's term may read */
    /* Tags are entries plus 1, so that 0 means none. */
    uint64_t *row_tags;
    double *rows;
    uint64_t lane_tags[COSH_BATCH], tag_shift;
    uint64_t scratch_tag; /* whose slots the scratch holds */
    bool uniform;         /* all lanes share an entry */
    bool stale, level;    /* the columns are out of date; each holds one value throughout */
};

struct CoshTables {
    const CoshTermLayout *layout;
    const CoshBatch *batch;
    size_t workload;
    const CoshCase *current;
    Table *tables;
    CoshDesign design; /* and the slots below: scratch for computing an entry */
    CoshPoint design_point;
    double *scratch;
    CoshSplitMemo *splits;
    CoshKeyMask moved; /* since the last batch */
    CoshColumnSet *slots;
};

static void table_init(CoshTables *tables, size_t index)
{
    const CoshTermLayout *layout = tables->layout;
    const CoshPart *part = &layout->parts[index];
    Table *table = &tables->tables[index];
    *table = (Table){.part = part, .inputs = g_ptr_array_new()};
    table->row_tags = g_new0(uint64_t, part->table_rows);
    table->rows = g_malloc_n(part->table_rows, MAX(part->slot_count, 1) * sizeof(double));
    for (size_t earlier = 0; index < layout->term_count && earlier < index; earlier++)
        if (!(layout->parts[earlier].keys & ~part->keys))
            g_ptr_array_add(table->inputs, &tables->tables[earlier]);
}

CoshTables *cosh_tables_new(const CoshTermLayout *layout, const CoshBatch *batch, size_t workload)
{
    CoshTables *tables = g_new0(CoshTables, 1);
    *tables = (CoshTables){.layout = layout, .batch = batch, .workload = workload};
    tables->design = cosh_sweep_design(layout->study->sweep, &tables->design_point);
    tables->tables = g_new(Table, layout->part_count);
    for (size_t i = 0; i < layout->part_count; i++)
        table_init(tables, i);
    tables->scratch = g_new0(double, layout->slot_count);
    tables->splits = cosh_split_memo_new();
    tables->slots = cosh_column_set_new(layout->slot_count);
    return tables;
}

void cosh_tables_free(CoshTables *tables)
{
    if (!tables)
        return;
    for (Table *table = tables->tables; table < tables->tables + tables->layout->part_count; table++) {
        g_ptr_array_unref(table->inputs);
        g_free(table->row_tags);
        g_free(table->rows);
    }
    g_free(tables->tables);
    g_free(tables->scratch);
    g_free(tables->splits);
    cosh_column_set_free(tables->slots);
    g_free(tables);
}

COSH_VECTORISED void cosh_tables_load(CoshTables *tables)
{
    const CoshTermLayout *layout = tables->layout;
    const CoshBatch *batch = tables->batch;
    size_t count = batch->count;
    tables->current = cosh_study_cases(layout->study, &batch->points[0]) + tables->workload;
    tables->moved = COSH_ALL_KEYS;
    uint32_t boxes[COSH_MAX_AXES][COSH_BATCH], places[COSH_MAX_AXES][COSH_BATCH];
    for (size_t axis = 0; axis < layout->study->sweep->space.axis_count; axis++) {
        for (size_t lane = 0; lane < count; lane++) {
            boxes[axis][lane] = batch->points[lane].at[axis] / layout->box[axis];
            places[axis][lane] = batch->points[lane].at[axis] % layout->box[axis];
        }
    }
    for (Table *table = tables->tables; table < tables->tables + layout->part_count; table++) {
        const CoshPart *part = table->part;
        uint64_t *tags = table->lane_tags, differences = 0;
        memset(tags, 0, count * sizeof *tags);
        for (const size_t *axis = part->axes; axis < part->axes + part->axis_count; axis++) {
            uint64_t stride = part->strides[*axis], box_stride = part->box_strides[*axis];
            for (size_t lane = 0; lane < count; lane++)
                tags[lane] += stride * places[*axis][lane] + box_stride * boxes[*axis][lane];
        }
        for (size_t lane = 0; lane < count; lane++)
            differences |= tags[lane] ^ tags[0];
        table->tag_shift = 1;
        table->uniform = part->numbered && !differences;
        table->stale = true;
    }
}

void cosh_tables_move(CoshTables *tables, size_t axis, int64_t steps)
{
    tables->moved |= cosh_axis_keys(&tables->layout->study->sweep->space, axis);
    for (Table *table = tables->tables; table < tables->tables + tables->layout->part_count; table++) {
        uint64_t stride = table->part->strides[axis];
        table->tag_shift += stride * (uint64_t)steps;
        table->stale |= stride != 0;
    }
}

static void aim_design(CoshTables *tables, const CoshPart *part, size_t lane)
{
    const CoshSpace *space = &tables->layout->study->sweep->space;
    for (size_t i = part->axis_count; i-- > 0 && part->axes[i] >= space->workload_axis_count;) {
        size_t axis = part->axes[i];
        uint32_t at = cosh_batch_at(tables->batch, lane, axis);
        if (tables->design_point.at[axis] != at)
            cosh_key_set(space->axes[axis].key, &tables->design, space->axes[axis].values[at]);
        tables->design_point.at[axis] = at;
    }
}

/* Leaves the lane's entry in the scratch. Its inputs come from the columns, which are up to date for earlier parts. */
static void compute(CoshTables *tables, Table *table, size_t lane)
{
    const CoshTermLayout *layout = tables->layout;
    for (guint i = 0; i < table->inputs->len; i++) {
        Table *input = table->inputs->pdata[i];
        uint64_t tag = input->lane_tags[lane] + input->tag_shift;
        if (input->part->numbered && input->scratch_tag == tag)
            continue;
        input->scratch_tag = tag;
        for (size_t slot = input->part->first_slot, end = slot + input->part->slot_count; slot < end; slot++)
            tables->scratch[slot] = tables->slots->columns[slot][lane];
    }
    aim_design(tables, table->part, lane);
    size_t index = (size_t)(table - tables->tables);
    if (index < layout->term_count)
        cosh_model_evaluate_terms(tables->current->model, UINT64_C(1) << index, &tables->design, tables->splits,
                                  tables->scratch);
    else
        tables->scratch[table->part->first_slot] = !cosh_rules[index - layout->term_count].holds(
            tables->current->workload, layout->study->technology, &tables->design);
}

static inline const double *look_up(CoshTables *tables, Table *table, size_t lane)
{
    uint64_t tag = table->lane_tags[lane] + table->tag_shift, row = tag & (table->part->table_rows - 1);
    size_t slot_count = table->part->slot_count;
    double *slots = table->rows + row * slot_count;
    if (table->row_tags[row] != tag || !table->part->numbered) {
        compute(tables, table, lane);
        memcpy(slots, tables->scratch + table->part->first_slot, slot_count * sizeof *slots);
        table->row_tags[row] = table->scratch_tag = tag;
    }
    return slots;
}

/* Of a part's slots, often only a few change with the axis that moved. */
static void broadcast(Table *table, const double *slots, double *cells)
{
    for (size_t slot = 0; slot < table->part->slot_count; slot++, cells += COSH_COLUMN_STRIDE) {
        double value = slots[slot];
        if (table->level && *cells == value && signbit(*cells) == signbit(value))
            continue;
        for (size_t lane = 0; lane < COSH_BATCH; lane++)
            cells[lane] = value;
    }
}

static void refresh(CoshTables *tables, Table *table)
{
    const CoshPart *part = table->part;
    size_t count = tables->batch->count;
    bool level = table->uniform && count >= COSH_VECTOR_LANES;
    if (level)
        broadcast(table, look_up(tables, table, 0), tables->slots->cells + part->first_slot * COSH_COLUMN_STRIDE);
    for (size_t lane = 0; !level && lane < count; lane++)
        cosh_column_set_put(tables->slots, part->first_slot, part->slot_count, lane, look_up(tables, table, lane));
    table->stale = false;
    table->level = level;
}

static void mark_broken(const CoshTables *tables, CoshLanes *lanes)
{
    const CoshTermLayout *layout = tables->layout;
    size_t count = tables->batch->count;
    memset(lanes->broken, 0, sizeof lanes->broken);
    for (size_t index = layout->part_count; index-- > layout->term_count;) {
        const double *column = tables->slots->columns[layout->parts[index].first_slot];
        if (tables->tables[index].uniform && column[0] == 0)
            continue;
        for (size_t lane = 0; lane < count; lane++)
            lanes->broken[lane] = column[lane] != 0 ? (uint8_t)(index - layout->term_count + 1) : lanes->broken[lane];
    }
}

COSH_VECTORISED void cosh_tables_evaluate(CoshTables *tables)
{
    const CoshTermLayout *layout = tables->layout;
    CoshLanes *lanes = &tables->batch->workloads[tables->workload];
    bool rules_changed = false;
    for (size_t index = 0; index < layout->part_count; index++) {
        if (tables->tables[index].stale) {
            refresh(tables, &tables->tables[index]);
            rules_changed |= index >= layout->term_count;
        }
    }
    if (rules_changed)
        mark_broken(tables, lanes);
    cosh_column_set_combine(tables->slots, tables->current->model, tables->batch->count, tables->moved, lanes);
    tables->moved = 0;
}
