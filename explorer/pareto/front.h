/* The front of a stream of points, in memory proportional to the front.
 *
 * A sieve turns most points away at once. The rest wait, and are settled together with the front when they outnumber
 * it, which keeps the cost of a point constant even if none is ever dominated. */
#pragma once

#include "explorer/pareto/rows.h"

typedef struct CoshFront CoshFront;

/* Each point carries a payload of the caller's, aligned like a double. */
typedef struct {
    size_t dimensions, payload_bytes;
    /* Folds a later point's payload into that of the point it ties with. Without it, ties are all kept, in order. */
    void (*merge)(const void *context, void *kept, const void *other);
    void (*discard)(void *payload); /* may be NULL; for a payload that leaves the front or is freed with it */
    const void *context;
} CoshFrontKind;

CoshFront *cosh_front_new(CoshFrontKind kind);
void cosh_front_free(CoshFront *front);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshFront, cosh_front_free)

/* Where to write the point's payload, before the next call; NULL if the point is already known to be dominated. */
void *cosh_front_offer(CoshFront *front, const double *objectives);

/* Offers points with their payloads, such as the rows of another front of the same kind. */
void cosh_front_offer_rows(CoshFront *front, CoshRows rows);

/* Drops every dominated point. Fails if memory ran out, now or at an earlier offer. */
bool cosh_front_settle(CoshFront *front, GError **error);

/* Valid until the next offer. Once settled: exactly the front, sorted by the objectives. Before: a superset. */
CoshRows cosh_front_rows(const CoshFront *front);

static inline const void *cosh_front_payload(CoshRows rows, size_t row)
{
    return cosh_rows_at(rows, row) + rows.dimensions;
}
