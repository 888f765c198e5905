#include "explorer/pareto/staircase.h"

enum { LEVELS = 6 }; /* 64^6 > 2^32 */
#define NONE SIZE_MAX

typedef struct {
    double y, z;
} Step;

/* Each row has a rank by y. The steps are a set of ranks: a bit for each, under levels that mark non-empty words. */
struct CoshStaircase {
    Step *arrivals;
    uint32_t *ranks; /* of the arrivals */
    size_t next;
    Step *steps; /* by rank; z falls as the rank rises */
    uint64_t *levels[LEVELS];
    Step limit;
    double area;
};

static void insert(CoshStaircase *staircase, size_t rank)
{
    for (size_t level = 0; level < LEVELS; level++, rank /= 64) {
        uint64_t before = staircase->levels[level][rank / 64];
        staircase->levels[level][rank / 64] = before | UINT64_C(1) << rank % 64;
        if (before)
            return;
    }
}

static void erase(CoshStaircase *staircase, size_t rank)
{
    for (size_t level = 0; level < LEVELS; level++, rank /= 64)
        if (staircase->levels[level][rank / 64] &= ~(UINT64_C(1) << rank % 64))
            return;
}

/* The nearest step of a higher or of a lower rank, or NONE. */
static inline size_t neighbour(const CoshStaircase *staircase, size_t rank, bool higher)
{
    for (size_t level = 0; level < LEVELS; level++, rank /= 64) {
        uint64_t side = higher ? ~UINT64_C(1) << rank % 64 : (UINT64_C(1) << rank % 64) - 1;
        uint64_t word = staircase->levels[level][rank / 64] & side;
        if (!word)
            continue;
        for (rank /= 64;; word = staircase->levels[--level][rank]) {
            rank = rank * 64 + (size_t)(higher ? __builtin_ctzll(word) : 63 - __builtin_clzll(word));
            if (level == 0)
                return rank;
        }
    }
    return NONE;
}

/* A missing objective is `absent` in every point. */
static Step step_of(const double *point, size_t dimensions, double absent)
{
    return (Step){dimensions > 2 ? point[1] : absent, dimensions > 1 ? point[dimensions - 1] : absent};
}

/* The sort is stable, so every earlier arrival whose y is no worse has a lower rank. */
static bool rank_arrivals(CoshStaircase *staircase, size_t count, GError **error)
{
    g_autofree CoshRowRef *by_y = cosh_row_refs_new(count, error);
    if (!by_y)
        return false;
    cosh_rows_sort((CoshRows){&staircase->arrivals->y, count, 1, 2}, by_y, by_y + count, count);
    for (size_t rank = 0; rank < count; rank++)
        staircase->ranks[cosh_row_number(by_y[rank])] = (uint32_t)rank;
    return true;
}

CoshStaircase *cosh_staircase_new(CoshRows rows, const CoshRowRef *sorted, const double *reference, GError **error)
{
    g_autoptr(CoshStaircase) staircase = g_new0(CoshStaircase, 1);
    staircase->limit = step_of(reference, rows.dimensions, 1);
    for (size_t level = 0, words = rows.count / 64; level < LEVELS; level++, words /= 64)
        staircase->levels[level] = g_new0(uint64_t, words + 1);
    if (!(staircase->arrivals = cosh_try_array(rows.count, sizeof(Step), error)) ||
        !(staircase->ranks = cosh_try_array(rows.count, sizeof(uint32_t), error)))
        return NULL;
    for (size_t i = 0; i < rows.count; i++)
        staircase->arrivals[i] = step_of(cosh_rows_at(rows, cosh_row_number(sorted[i])), rows.dimensions, 0);
    if (!rank_arrivals(staircase, rows.count, error) ||
        !(staircase->steps = cosh_try_array(rows.count, sizeof(Step), error)))
        return NULL;
    return g_steal_pointer(&staircase);
}

void cosh_staircase_free(CoshStaircase *staircase)
{
    if (!staircase)
        return;
    for (size_t level = 0; level < LEVELS; level++)
        g_free(staircase->levels[level]);
    g_free(staircase->arrivals);
    g_free(staircase->ranks);
    g_free(staircase->steps);
    g_free(staircase);
}

CoshStepFate cosh_staircase_next(CoshStaircase *staircase)
{
    Step step = staircase->arrivals[staircase->next];
    size_t rank = staircase->ranks[staircase->next++];
    size_t lower = neighbour(staircase, rank, false);
    Step corner = {step.y, lower == NONE ? staircase->limit.z : staircase->steps[lower].z};
    if (corner.z <= step.z)
        return COSH_STEP_COVERED;
    /* The area grows by a strip under each step that the new one replaces, and by one more up to the next step. */
    for (;;) {
        size_t higher = neighbour(staircase, rank, true);
        Step beyond = higher == NONE ? staircase->limit : staircase->steps[higher];
        staircase->area += (beyond.y - corner.y) * (corner.z - step.z);
        if (higher == NONE || beyond.z < step.z)
            break;
        erase(staircase, higher);
        corner = beyond;
    }
    staircase->steps[rank] = step;
    insert(staircase, rank);
    return COSH_STEP_ADDED;
}

double cosh_staircase_area(const CoshStaircase *staircase)
{
    return staircase->area;
}
