#include "model/sim/cvf_lists.h"
#include "tests/support/test.h"

/* The program as text: C clear, + join, * join for good, - leave, x drop, R result; then the neighbour or snapshot. */
static char *spell(const CoshTask *task)
{
    GString *text = g_string_new(NULL);
    for (const CoshGatherOp *op = task->ops; op < task->ops + task->op_count; op++) {
        bool of_snapshot = op->kind == COSH_OP_CLEAR || op->kind == COSH_OP_RESULT;
        g_string_append_printf(text, "%c%u ", "C+*-xTR"[op->kind],
                               of_snapshot ? op->snapshot : task->partials[op->partial].src);
    }
    return g_string_free(text, false);
}

static CoshTask *filter(const CoshPartial *partials, uint32_t count, CoshSnapshotMask results, uint64_t *ids)
{
    CoshSegment segment = {partials, count, .results = results};
    CoshListOptions options = {.window = 0xf, .buffered = true, .add_only = true, .heads = 1, .target.starts = 1};
    CoshTask *task = cosh_task_from_segments(&segment, 1, &options, ids, NULL);
    REQUIRE(task);
    return task;
}

TEST(joins_and_leaves_follow_the_snapshots)
{
    /* 7 comes late, 8 is always there, 9 leaves and comes back. */
    const CoshPartial partials[] = {{.present = 0x2, .src = 7}, {.present = 0xf, .src = 8}, {.present = 0x9, .src = 9}};
    uint64_t ids;
    CoshTask *task = filter(partials, 3, 0xf, &ids);
    g_autofree char *program = spell(task);
    CHECK_CONTAINS(program, "C0 *8 +9 R0 -9 +7 R1 -7 R2 *9 R3 ");
    CHECK(task->op_count == 11 && task->delta_count == 4 && ids == 7 && task->subtracts);
    CHECK(task->partials[0].src == 8 && task->partials[1].src == 9 && task->partials[2].src == 7);
    cosh_task_free(task);
}

TEST(a_group_that_empties_is_cleared_and_not_subtracted_from)
{
    const CoshPartial partials[] = {{.present = 0x1, .src = 1}, {.present = 0x1, .src = 2}, {.present = 0x6, .src = 3}};
    uint64_t ids;
    CoshTask *task = filter(partials, 3, 0x3, &ids);
    g_autofree char *program = spell(task);
    CHECK_CONTAINS(program, "C0 +1 +2 R0 x1 x2 C1 +3 R1 x3 ");
    CHECK(task->op_count == 10 && !task->subtracts);
    cosh_task_free(task);
}

TEST(the_partial_register_is_filled_for_each_relation_and_version_of_the_target)
{
    const CoshPartial partials[] = {{0x3, 1, 1, 20, 0}, {0xc, 1, 1, 30, 0}, {0x1, 2, 2, 20, 0}, {0x8, 2, 2, 30, 1}};
    CoshSegment segment = {partials, 4, .results = 0xf};
    CoshListOptions options = {.window = 0xf, .buffered = true, .heads = 1, .target = {0x5, 20, 30}};
    uint64_t ids;
    CoshTask *task = cosh_task_from_segments(&segment, 1, &options, &ids, NULL);
    REQUIRE(task);
    CHECK(task->register_fills == 3 && task->target_vectors == 2);
    CHECK(task->references[0].vector == 20 && task->references[1].vector == 30);
    cosh_task_free(task);
}
