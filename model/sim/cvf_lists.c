#include "model/sim/cvf_lists.h"

/* For each snapshot of a segment: at first counts, then where the next of each kind goes. */
typedef struct {
    uint32_t entry; /* of G_all, for a partial that is first present here */
    uint32_t leave, join;
    bool empties;
} Cursor;

static void count_steps(const CoshSegment *segment, CoshSnapshotMask window, Cursor *cursors)
{
    for (uint32_t i = 0; i < segment->count; i++) {
        CoshSnapshotMask present = segment->partials[i].present;
        cursors[cosh_mask_first(present)].entry++;
        for (CoshSnapshotMask joins = present & ~(present << 1); joins; joins &= joins - 1)
            cursors[cosh_mask_first(joins)].join++;
        for (CoshSnapshotMask leaves = ~present & (present << 1) & window; leaves; leaves &= leaves - 1)
            cursors[cosh_mask_first(leaves)].leave++;
    }
}

/* A snapshot is its leaves, a clear if none is left, its joins and its result. Writes the clears and results. */
static void lay_out(CoshTask *task, const CoshSegment *segment, uint32_t first, CoshSnapshotMask snapshots,
                    Cursor *cursors)
{
    uint32_t entry = first, live = 0, op = task->op_count;
    for (; snapshots; snapshots &= snapshots - 1) {
        uint8_t snapshot = (uint8_t)cosh_mask_first(snapshots);
        Cursor counts = cursors[snapshot];
        live -= counts.leave;
        cursors[snapshot] = (Cursor){.entry = entry, .leave = op, .empties = live == 0};
        entry += counts.entry;
        op += counts.leave;
        task->subtracts |= counts.leave && live;
        task->delta_count += snapshot ? counts.leave + counts.join : 0;
        if (live == 0 && counts.join)
            task->ops[op++] = (CoshGatherOp){first, segment->group, snapshot, COSH_OP_CLEAR};
        cursors[snapshot].join = op;
        op += counts.join;
        live += counts.join;
        if (live && segment->results >> snapshot & 1)
            task->ops[op++] = (CoshGatherOp){first, segment->group, snapshot, COSH_OP_RESULT};
    }
    task->op_count = op;
}

/* A counting sort by snapshot, of the partials and of their joins and leaves at once. */
static void add_deltas(CoshTask *task, const CoshSegment *segment, uint32_t first, const CoshListOptions *options)
{
    CoshSnapshotMask snapshots = segment->results;
    for (uint32_t i = 0; i < segment->count; i++)
        snapshots |= cosh_mask_steps(segment->partials[i].present, options->window);
    Cursor cursors[COSH_MAX_WINDOW];
    for (CoshSnapshotMask left = snapshots; left; left &= left - 1)
        cursors[cosh_mask_first(left)] = (Cursor){0};
    count_steps(segment, options->window, cursors);
    lay_out(task, segment, first, snapshots, cursors);

    for (uint32_t i = 0; i < segment->count; i++) {
        CoshSnapshotMask present = segment->partials[i].present;
        uint32_t entry = cursors[cosh_mask_first(present)].entry++;
        task->partials[entry] = segment->partials[i];
        for (CoshSnapshotMask joins = present & ~(present << 1); joins; joins &= joins - 1) {
            uint8_t snapshot = (uint8_t)cosh_mask_first(joins);
            bool for_good = options->add_only && cosh_mask_stays(present, snapshot, options->window);
            task->ops[cursors[snapshot].join++] =
                (CoshGatherOp){entry, segment->group, snapshot, for_good ? COSH_OP_JOIN_FOR_GOOD : COSH_OP_JOIN};
        }
        for (CoshSnapshotMask leaves = ~present & (present << 1) & options->window; leaves; leaves &= leaves - 1) {
            uint8_t snapshot = (uint8_t)cosh_mask_first(leaves);
            task->ops[cursors[snapshot].leave++] = (CoshGatherOp){
                entry, segment->group, snapshot, cursors[snapshot].empties ? COSH_OP_DROP : COSH_OP_LEAVE};
        }
    }
}

static void add_one_snapshot(CoshTask *task, const CoshSegment *segment, uint32_t first)
{
    uint8_t snapshot = (uint8_t)cosh_mask_first(segment->results);
    for (uint32_t i = 0; i < segment->count; i++)
        task->partials[first + i] = segment->partials[i];
    task->ops[task->op_count++] = (CoshGatherOp){first, segment->group, snapshot, COSH_OP_CLEAR};
    task->ops[task->op_count++] =
        (CoshGatherOp){first + segment->count - 1, segment->group, snapshot, COSH_OP_TAKE_SUMS};
    task->ops[task->op_count++] = (CoshGatherOp){first, segment->group, snapshot, COSH_OP_RESULT};
}

/* Counts a fill of the partial register for each (relation, version of the target), and gives those versions, with
 * bit i for the i-th. */
static uint64_t count_register_fills(CoshTask *task, const CoshSegment *segment, const CoshVertexVersions *target)
{
    uint64_t all_versions = 0, versions = 0;
    for (uint32_t i = 0; i < segment->count; i++) {
        const CoshPartial *partial = &segment->partials[i];
        uint32_t vector = partial->dst_vector;
        uint64_t version = UINT64_C(1) << (vector == target->first_vector ? 0 : vector - target->second_vector + 1);
        if (i > 0 && partial->relation != partial[-1].relation)
            versions = 0;
        task->register_fills += !(versions & version);
        versions |= version;
        all_versions |= version;
    }
    return all_versions;
}

static void add_references(CoshTask *task, const CoshVertexVersions *target, uint64_t versions)
{
    for (; versions; versions &= versions - 1) {
        uint32_t version = cosh_mask_first(versions);
        task->references[task->target_vectors++].vector =
            version ? target->second_vector + version - 1 : target->first_vector;
    }
    for (uint32_t i = 0; i < task->partial_count; i++)
        task->references[task->target_vectors + i].vector = task->partials[i].src_vector;
}

CoshTask *cosh_task_from_segments(const CoshSegment *segments, uint32_t count, const CoshListOptions *options,
                                  uint64_t *ids, GError **error)
{
    uint32_t partials = 0;
    uint64_t ops = 0, edges = 0;
    for (const CoshSegment *segment = segments; segment < segments + count; segment++) {
        partials += segment->count;
        ops += 2 * (uint64_t)cosh_mask_count(segment->results) + 1;
        for (uint32_t i = 0; options->buffered && i < segment->count; i++) {
            edges += cosh_mask_count(segment->partials[i].present);
            ops += cosh_mask_count(cosh_mask_steps(segment->partials[i].present, options->window));
        }
    }
    *ids = options->buffered ? edges : partials;
    CoshTask *task = cosh_task_new(partials, ops, options->heads, error);
    if (!task)
        return NULL;
    task->buffered = options->buffered;
    uint64_t target_versions = 0;
    for (uint32_t i = 0, first = 0; i < count; first += segments[i++].count) {
        if (options->buffered)
            add_deltas(task, &segments[i], first, options);
        else
            add_one_snapshot(task, &segments[i], first);
        target_versions |= count_register_fills(task, &segments[i], &options->target);
    }
    add_references(task, &options->target, target_versions);
    return task;
}
