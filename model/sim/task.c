#include "model/sim/task.h"

CoshTask *cosh_task_new(uint32_t partials, uint64_t ops, uint32_t heads, GError **error)
{
    size_t references = (size_t)partials + MIN(partials, COSH_MAX_WINDOW);
    size_t partial_bytes = sizeof(CoshPartial) + sizeof(CoshToken) + heads * sizeof(float);
    /* One block, whose arrays are written before they are read. */
    CoshTask *task = g_try_malloc(sizeof(CoshTask) + partials * partial_bytes + ops * sizeof(CoshGatherOp) +
                                  references * sizeof(CoshReference));
    if (!task) {
        cosh_fail(error, "out of memory for the tasks in flight; lower max_tasks or free some memory");
        return NULL;
    }
    *task = (CoshTask){.partial_count = partials, .partials = (CoshPartial *)(task + 1)};
    task->tokens = (CoshToken *)(task->partials + partials);
    task->ops = (CoshGatherOp *)(task->tokens + partials);
    task->references = (CoshReference *)(task->ops + ops);
    task->weights = (float *)(task->references + references);
    return task;
}

void cosh_task_free(CoshTask *task)
{
    if (task && task->merge)
        g_rc_box_release(task->merge);
    g_free(task);
}

void cosh_queue_clear(CoshTaskQueue *queue)
{
    while (queue->head)
        cosh_task_free(cosh_queue_pop(queue));
}
