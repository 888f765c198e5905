/* The designs behind the points of a sweep's front. */
#pragma once

#include "explorer/pareto/front.h"
#include "explorer/sweep/engine/batch.h"

/* On an ordered axis, the positions of the lowest and the highest value; on another, `low` has a bit for each. */
typedef struct {
    uint32_t low, high;
} CoshSpread;

/* The payload of a point of the front, which stands for all the designs that tie with it. */
typedef struct {
    uint64_t number;   /* of the one with most keys at their defaults, then the first */
    uint64_t defaults; /* how many swept keys it has at their defaults */
    uint64_t ties;
    CoshSpread spreads[]; /* for each axis */
} CoshMember;

/* A front whose payloads are members. The space must outlive it. */
CoshFront *cosh_members_new(const CoshSpace *space, size_t objective_count);

static inline const CoshMember *cosh_member_at(CoshRows front, size_t row)
{
    return cosh_front_payload(front, row);
}

/* Fills in the member for one design. */
void cosh_member_describe(const CoshSpace *space, const CoshBatch *batch, size_t lane, CoshMember *member);

/* For a row from a file: whether it can be one of the first `known` points of the space. */
bool cosh_member_is_valid(const CoshSpace *space, CoshRows rows, size_t row, uint64_t known);

/* Such as "fallback_threshold=0.6..1 fallback_scope=window|off"; empty without ties. */
char *cosh_member_ranges(const CoshMember *member, const CoshSpace *space);
