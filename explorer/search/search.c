#include "explorer/search/search.h"

#include "explorer/search/breed.h"
#include "explorer/search/shuffle.h"
#include "explorer/search/visited.h"
#include "model/random/hash.h"
#include "model/random/pcg32.h"

#include <gsl/gsl_qrng.h>

enum { MAX_DRAFTS = 12, BOLDNESS_PER_MUTATION = 8, TAMING = 3 };

const char *const cosh_search_names[] = {"grid", "random", "sobol", "evolve", NULL};

struct CoshSearch {
    const CoshSpace *space;
    CoshSearchKind kind;
    uint64_t budget, seed;
    size_t shuffled_axes; /* as many of the first axes as a shuffle can number */
    uint64_t shuffled_size;
    CoshVisited visited;  /* sobol and evolve only */
    uint64_t next_random; /* every random point before this one is visited */
};

/* Random points are distinct because their shuffled axes are. Any further axes are drawn independently. */
static void random_point(const CoshSearch *search, uint64_t number, CoshPoint *point)
{
    const CoshSpace *space = search->space;
    uint64_t index = cosh_shuffle(number % search->shuffled_size, search->shuffled_size, search->seed);
    cosh_space_decode(space, 0, search->shuffled_axes, index, point);
    for (size_t axis = search->shuffled_axes; axis < space->axis_count; axis++)
        point->at[axis] = (uint32_t)(cosh_hash(cosh_hash(search->seed, number), axis) % space->axes[axis].count);
}

static void visit_random_point(CoshSearch *search)
{
    CoshPoint point;
    do
        random_point(search, search->next_random++, &point);
    while (!cosh_visited_add(&search->visited, &point));
}

/* The seed shifts the sequence around the unit cube, which keeps it even (Cranley and Patterson, 1976). */
static void visit_sobol_points(CoshSearch *search)
{
    const CoshSpace *space = search->space;
    gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, (unsigned)MAX(space->axis_count, 1));
    for (uint64_t number = 0; number < search->budget; number++) {
        double unit[COSH_MAX_SOBOL_AXES];
        gsl_qrng_get(sobol, unit);
        CoshPoint point;
        for (size_t axis = 0; axis < space->axis_count; axis++) {
            double shifted = unit[axis] + cosh_hash_unit(cosh_hash(search->seed, axis));
            point.at[axis] = (uint32_t)(shifted * space->axes[axis].count) % space->axes[axis].count;
        }
        if (!cosh_visited_add(&search->visited, &point))
            visit_random_point(search);
    }
    gsl_qrng_free(sobol);
}

CoshSearch *cosh_search_new(const CoshSpace *space, CoshSearchKind kind, uint64_t budget, uint64_t seed, GError **error)
{
    g_autoptr(CoshSearch) search = g_new0(CoshSearch, 1);
    *search = (CoshSearch){.space = space, .kind = kind, .budget = budget, .seed = seed, .shuffled_size = 1};
    while (search->shuffled_axes < space->axis_count && cosh_space_size(space, 0, search->shuffled_axes + 1) < 0x1p62)
        search->shuffled_size *= space->axes[search->shuffled_axes++].count;
    if (kind >= COSH_SEARCH_SOBOL && !cosh_visited_init(&search->visited, space, budget, error))
        return NULL;
    if (kind == COSH_SEARCH_SOBOL)
        visit_sobol_points(search);
    return g_steal_pointer(&search);
}

void cosh_search_free(CoshSearch *search)
{
    if (search)
        cosh_visited_clear(&search->visited);
    g_free(search);
}

uint64_t cosh_search_known(const CoshSearch *search)
{
    return search->kind == COSH_SEARCH_EVOLVE ? search->visited.count : search->budget;
}

void cosh_search_point(const CoshSearch *search, uint64_t number, CoshPoint *point)
{
    if (search->kind == COSH_SEARCH_GRID)
        cosh_space_decode(search->space, 0, search->space->axis_count, number, point);
    else if (search->kind == COSH_SEARCH_RANDOM)
        random_point(search, number, point);
    else
        cosh_visited_get(&search->visited, number, point);
}

bool cosh_search_number(const CoshSearch *search, const CoshPoint *point, uint64_t *number)
{
    if (search->kind >= COSH_SEARCH_SOBOL)
        return cosh_visited_find(&search->visited, point, number);
    *number = cosh_space_encode(search->space, 0, search->shuffled_axes, point);
    if (search->kind == COSH_SEARCH_GRID)
        return true;
    *number = cosh_unshuffle(*number, search->shuffled_size, search->seed);
    CoshPoint drawn;
    random_point(search, *number, &drawn);
    return *number < search->budget && memcmp(drawn.at, point->at, search->space->axis_count * sizeof *drawn.at) == 0;
}

typedef struct {
    const CoshSearch *search;
    const uint64_t *numbers;
} Lineage;

static void get_parent(const void *context, size_t parent, CoshPoint *point)
{
    const Lineage *lineage = context;
    cosh_search_point(lineage->search, lineage->numbers[parent], point);
}

/* Each draft that was visited already makes the next bolder, and each child that is new makes the next tamer. */
static bool visit_child(CoshSearch *search, const CoshParents *parents, gsl_rng *rng, unsigned *boldness)
{
    cosh_rng_seed(rng, cosh_hash(search->seed, search->visited.count), search->visited.count);
    for (unsigned draft = 0; draft < MAX_DRAFTS; draft++) {
        CoshPoint child;
        cosh_breed(parents, *boldness / BOLDNESS_PER_MUTATION, rng, &child);
        if (cosh_visited_add(&search->visited, &child)) {
            *boldness -= MIN(*boldness, TAMING);
            return true;
        }
        *boldness = MIN(*boldness + 1, BOLDNESS_PER_MUTATION * 2 * (unsigned)search->space->axis_count);
    }
    return false;
}

void cosh_search_breed(CoshSearch *search, const uint64_t *parents, size_t parent_count, uint64_t count)
{
    Lineage lineage = {search, parents};
    CoshParents pool = {search->space, &lineage, get_parent, parent_count};
    g_autoptr(gsl_rng) rng = cosh_rng_new(0, 0);
    unsigned boldness = 0;
    for (uint64_t i = 0; i < count; i++)
        if (parent_count == 0 || !visit_child(search, &pool, rng, &boldness))
            visit_random_point(search);
}

void cosh_search_write(const CoshSearch *search, GString *bytes)
{
    const CoshVisited *visited = &search->visited;
    if (search->kind == COSH_SEARCH_EVOLVE)
        g_string_append_len(bytes, (const char *)visited->points, (gssize)(visited->count * visited->point_bytes));
}

bool cosh_search_restore(CoshSearch *search, const void *bytes, size_t size)
{
    return search->kind == COSH_SEARCH_EVOLVE ? cosh_visited_load(&search->visited, bytes, size) : size == 0;
}
