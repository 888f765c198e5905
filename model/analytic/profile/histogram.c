#include "model/analytic/profile/histogram.h"

void cosh_levels_add(CoshLevels *levels, uint32_t level, const CoshVisits *visit)
{
    if (!levels->cells[level])
        levels->cells[level] = g_new0(CoshVisits, COSH_SIZE_CLASSES);
    cosh_visits_add(&levels->cells[level][cosh_size_class(visit->partials)], visit);
}

void cosh_levels_clear(CoshLevels *levels)
{
    for (uint32_t level = 0; level < COSH_LEVELS; level++)
        g_clear_pointer(&levels->cells[level], g_free);
}

/* Neighbouring levels that are to be one stratum. */
typedef struct {
    uint32_t first_level;
    double weight, moment; /* their work, and that times their level */
} Run;

/* Ward's criterion: by how much joining two runs raises the weighted variance of the level. */
static double joining_cost(const Run *a, const Run *b)
{
    if (a->weight == 0 || b->weight == 0)
        return 0;
    double gap = a->moment / a->weight - b->moment / b->weight;
    return gap * gap * a->weight * b->weight / (a->weight + b->weight);
}

static Run run_of_level(const CoshLevels *parts, size_t count, uint32_t level)
{
    const double partials_per_visit = 4; /* about what a visit costs by itself */
    double weight = 0;
    for (const CoshLevels *levels = parts; levels < parts + count; levels++)
        for (uint32_t size = 0; levels->cells[level] && size < COSH_SIZE_CLASSES; size++)
            weight += levels->cells[level][size].partials + partials_per_visit * levels->cells[level][size].visits;
    return (Run){level, weight, weight * level};
}

void cosh_choose_strata(const CoshLevels *parts, size_t count, uint8_t stratum_of[COSH_LEVELS])
{
    Run runs[COSH_LEVELS];
    for (uint32_t level = 0; level < COSH_LEVELS; level++)
        runs[level] = run_of_level(parts, count, level);
    for (uint32_t run_count = COSH_LEVELS; run_count > COSH_STRATA; run_count--) {
        Run *end = runs + run_count, *cheapest = runs;
        for (Run *run = runs; run + 1 < end; run++)
            if (joining_cost(run, run + 1) < joining_cost(cheapest, cheapest + 1))
                cheapest = run;
        cheapest->weight += cheapest[1].weight;
        cheapest->moment += cheapest[1].moment;
        for (Run *run = cheapest + 1; run + 1 < end; run++)
            *run = run[1];
    }
    for (uint8_t stratum = 0; stratum < COSH_STRATA; stratum++)
        for (uint32_t level = runs[stratum].first_level; level < COSH_LEVELS; level++)
            stratum_of[level] = stratum;
}

void cosh_histogram_add(CoshHistogram *histogram, const CoshLevels *levels, const uint8_t stratum_of[COSH_LEVELS])
{
    for (uint32_t level = 0; level < COSH_LEVELS; level++)
        for (uint32_t size = 0; levels->cells[level] && size < COSH_SIZE_CLASSES; size++)
            cosh_visits_add(&histogram->cells[stratum_of[level]][size], &levels->cells[level][size]);
}
