/* The order in which a sweep visits points. A point's turn in it is its number, and no point has two. */
#pragma once

#include "explorer/search/space.h"
#include "model/error.h"

#define COSH_MAX_SOBOL_AXES 40 /* GSL has direction numbers for no more */

typedef enum { COSH_SEARCH_GRID, COSH_SEARCH_RANDOM, COSH_SEARCH_SOBOL, COSH_SEARCH_EVOLVE } CoshSearchKind;

extern const char *const cosh_search_names[];

typedef struct CoshSearch CoshSearch;

/* The space must outlive the search, and have at least `budget` points. */
CoshSearch *cosh_search_new(const CoshSpace *space, CoshSearchKind kind, uint64_t budget, uint64_t seed,
                            GError **error);
void cosh_search_free(CoshSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshSearch, cosh_search_free)

/* How many points are decided: the whole budget, except that evolve decides a generation at a time. */
uint64_t cosh_search_known(const CoshSearch *search);

/* A point that is decided. Threads may call this together. */
void cosh_search_point(const CoshSearch *search, uint64_t number, CoshPoint *point);

/* The inverse: false if the point is not among those decided. */
bool cosh_search_number(const CoshSearch *search, const CoshPoint *point, uint64_t *number);

/* Evolve's next `count` points, bred from the points with these numbers. Parents with similar objectives should be
 * near each other in the list. With no parents the points are random. */
void cosh_search_breed(CoshSearch *search, const uint64_t *parents, size_t parent_count, uint64_t count);

/* What evolve has decided, for a checkpoint, and its way back into a new search; false if it cannot be that. */
void cosh_search_write(const CoshSearch *search, GString *bytes);
bool cosh_search_restore(CoshSearch *search, const void *bytes, size_t size);
