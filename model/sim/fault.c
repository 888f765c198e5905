#include "model/sim/fault.h"

bool cosh_fault_inject(CoshTask *task, CoshFault fault)
{
    for (CoshGatherOp *op = task->ops; op < task->ops + task->op_count; op++) {
        bool joins = op->kind == COSH_OP_JOIN || op->kind == COSH_OP_JOIN_FOR_GOOD;
        if (fault == COSH_FAULT_DROP_TOKEN && joins)
            op->kind = COSH_OP_DROP;
        else if (fault == COSH_FAULT_CORRUPT_DELTA && op->kind == COSH_OP_LEAVE)
            op->kind = COSH_OP_JOIN;
        else if (fault == COSH_FAULT_WITHHOLD_TOKEN && joins)
            op->partial = task->partial_count;
        else
            continue;
        return true;
    }
    return false;
}
