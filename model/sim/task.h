/* The unit of work that travels from the loader to a gather processor: some or all of one visit to a target. */
#pragma once

#include "model/sim/list_array.h"

/* The FGP's program. Its joins and leaves after the first snapshot are the delta list. */
typedef enum {
    COSH_OP_CLEAR,         /* a group begins, or is no longer empty */
    COSH_OP_JOIN,          /* add to the running sum */
    COSH_OP_JOIN_FOR_GOOD, /* add to the add-only sum */
    COSH_OP_LEAVE,
    COSH_OP_DROP,      /* leave together with all the others, so that there is nothing to subtract from */
    COSH_OP_TAKE_SUMS, /* that the PA made in its registers, of the group's partials up to this one */
    COSH_OP_RESULT,
} CoshOpKind;

typedef struct {
    uint32_t partial; /* whose token it needs; for a clear or a result, the group's first */
    uint16_t group;
    uint8_t snapshot;
    uint8_t kind; /* a CoshOpKind */
} CoshGatherOp;

/* A vector that the task needs: first those of its target, then one for each partial. */
typedef struct {
    uint32_t vector;
    uint32_t line; /* of the feature buffer once it is fetched, and before that one of the values below */
} CoshReference;

#define COSH_LINE_PRIVATE (UINT32_MAX - 2)
#define COSH_LINE_SHARED (UINT32_MAX - 1) /* later tasks of the batch want it too */
#define COSH_LINE_MULTICAST UINT32_MAX    /* an earlier reference of the batch reads it */

typedef struct {
    uint64_t cycle; /* at which it reaches the FGP */
    uint32_t place; /* of the partial; see agg_buffer.h */
} CoshToken;

/* What the pieces of a cut group share. Reference-counted by g_rc_box. */
typedef struct {
    uint64_t pieces_left;
    CoshSnapshotMask results, written;
    bool placed;
    uint32_t places[COSH_MAX_WINDOW]; /* of the sums, by snapshot */
} CoshMerge;

typedef struct CoshTask {
    struct CoshTask *next; /* in the one queue that holds it */
    uint64_t ready;        /* the cycle from which that queue's reader may take it */
    uint32_t vertex;
    bool opens_record; /* the first to need its target's record of the work list */
    bool last;         /* of the phase */
    bool buffered;     /* runs FLAG: its partials pass through the aggregation buffer */
    bool subtracts;    /* has a leave, so that the guard has something to watch */

    uint64_t first_word, word_count; /* of the lists, to fetch */
    uint64_t filtered_ids;
    uint32_t partial_count, target_vectors, register_fills, op_count, delta_count;
    CoshListArray g_all, deltas; /* from dispatch on */
    uint32_t produced;           /* partials so far */
    uint32_t room;               /* slots of the aggregation buffer that are reserved for it and not yet used */
    uint32_t held;               /* places that its partials are in */

    struct CoshBatch *batch;
    CoshMerge *merge;      /* NULL unless it is a piece */
    CoshPartial *partials; /* G_all, by group and then by first snapshot */
    CoshToken *tokens;     /* by partial */
    CoshGatherOp *ops;
    CoshReference *references;
    float *weights; /* by partial and head */
} CoshTask;

/* A task with room for so many partials and operations, or NULL for lack of memory. */
CoshTask *cosh_task_new(uint32_t partials, uint64_t ops, uint32_t heads, GError **error);
void cosh_task_free(CoshTask *task);

static inline uint32_t cosh_task_references(const CoshTask *task)
{
    return task->target_vectors + task->partial_count;
}

typedef struct {
    CoshTask *head, *tail;
} CoshTaskQueue;

static inline void cosh_queue_push(CoshTaskQueue *queue, CoshTask *task)
{
    task->next = NULL;
    *(queue->head ? &queue->tail->next : &queue->head) = task;
    queue->tail = task;
}

static inline CoshTask *cosh_queue_pop(CoshTaskQueue *queue)
{
    CoshTask *task = queue->head;
    queue->head = task->next;
    return task;
}

/* Frees the tasks that a failed run left in it. */
void cosh_queue_clear(CoshTaskQueue *queue);
