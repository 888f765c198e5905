#include "explorer/pareto/front.h"

#include "explorer/pareto/nondominated.h"
#include "explorer/pareto/sieve.h"

enum { MIN_WAITING_ROWS = 512 };

struct CoshFront {
    CoshFrontKind kind;
    size_t stride;
    double *values;
    size_t count, settled_count, capacity;
    CoshSieve *sieve; /* NULL until the rows first fill their room */
    GError *failure;
};

static double *row_at(const CoshFront *front, size_t row)
{
    return front->values + row * front->stride;
}

static void *payload_at(const CoshFront *front, size_t row)
{
    return row_at(front, row) + front->kind.dimensions;
}

CoshFront *cosh_front_new(CoshFrontKind kind)
{
    CoshFront *front = g_new0(CoshFront, 1);
    front->kind = kind;
    front->stride = kind.dimensions + (kind.payload_bytes + sizeof(double) - 1) / sizeof(double);
    front->capacity = MIN_WAITING_ROWS;
    front->values = g_new(double, front->capacity * front->stride);
    return front;
}

void cosh_front_free(CoshFront *front)
{
    if (!front)
        return;
    for (size_t row = 0; front->kind.discard && row < front->count; row++)
        front->kind.discard(payload_at(front, row));
    g_free(front->values);
    cosh_sieve_free(front->sieve);
    g_clear_error(&front->failure);
    g_free(front);
}

CoshRows cosh_front_rows(const CoshFront *front)
{
    return (CoshRows){front->values, front->count, front->kind.dimensions, front->stride};
}

/* Copies the rows that are kept to `values`, merging ties, and returns how many that leaves. */
static size_t gather(const CoshFront *front, const CoshRowRef *kept, size_t kept_count, double *values, bool *copied)
{
    const CoshFrontKind *kind = &front->kind;
    size_t count = 0;
    for (size_t i = 0; i < kept_count; i++) {
        size_t row = cosh_row_number(kept[i]);
        double *place = values + count * front->stride;
        if (kind->merge && count && cosh_ties(place - front->stride, row_at(front, row), kind->dimensions)) {
            kind->merge(kind->context, place - front->stride + kind->dimensions, payload_at(front, row));
            continue;
        }
        memcpy(place, row_at(front, row), front->stride * sizeof *place);
        copied[row] = true;
        count++;
    }
    return count;
}

static bool drop_dominated(CoshFront *front, GError **error)
{
    size_t kept_count = 0;
    g_autofree CoshRowRef *kept = cosh_nondominated(cosh_front_rows(front), &kept_count, error);
    if (!kept)
        return false;
    /* Settling again soon is wasted on a stream of which most is kept. */
    size_t growth = kept_count > front->count - front->count / 8 ? 8 : 2;
    size_t capacity = MIN(growth * kept_count + MIN_WAITING_ROWS, UINT32_MAX);
    if (capacity <= kept_count)
        return cosh_fail(error, "the front has 2^32 points; use fewer objectives");
    g_autofree bool *copied = cosh_try_array(front->count, sizeof *copied, error);
    double *values = copied ? cosh_try_array(capacity, front->stride * sizeof *values, error) : NULL;
    if (!values)
        return false;
    size_t count = gather(front, kept, kept_count, values, copied);
    for (size_t row = 0; front->kind.discard && row < front->count; row++)
        if (!copied[row])
            front->kind.discard(payload_at(front, row));
    g_free(front->values);
    front->values = values;
    front->count = front->settled_count = count;
    front->capacity = MIN(capacity, growth * count + MIN_WAITING_ROWS);
    return true;
}

bool cosh_front_settle(CoshFront *front, GError **error)
{
    if (!front->failure && (front->count == front->settled_count || drop_dominated(front, &front->failure)))
        return true;
    g_propagate_error(error, g_error_copy(front->failure));
    return false;
}

void *cosh_front_offer(CoshFront *front, const double *objectives)
{
    if (front->sieve && cosh_sieve_rejects(front->sieve, objectives))
        return NULL;
    if (front->count == front->capacity) {
        if (!cosh_front_settle(front, NULL))
            return NULL;
        cosh_sieve_free(front->sieve);
        /* A few cells for each row that it will see at the least. */
        front->sieve =
            cosh_sieve_new(cosh_front_rows(front), MIN(g_bit_storage(front->capacity) + 2, COSH_FINEST_SIEVE));
    }
    memcpy(row_at(front, front->count), objectives, front->kind.dimensions * sizeof *objectives);
    return payload_at(front, front->count++);
}

void cosh_front_offer_rows(CoshFront *front, CoshRows rows)
{
    for (size_t row = 0; row < rows.count; row++) {
        void *payload = cosh_front_offer(front, cosh_rows_at(rows, row));
        if (payload)
            memcpy(payload, cosh_front_payload(rows, row), front->kind.payload_bytes);
    }
}
