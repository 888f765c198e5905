#include "explorer/sweep/verdict.h"

#include "workloads/text/value.h"

#include <math.h>

/* Halley's iteration in place of pow, whose last bit differs between machines. */
double cosh_geometric_mean(const double *values, size_t count)
{
    g_assert(count > 0);
    bool all_equal = true;
    uint64_t mean_bits = 0; /* a double's bits are roughly its logarithm, so this starts within 6% */
    for (size_t i = 0; i < count; i++) {
        if (!(values[i] > 0))
            return 0;
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        mean_bits += bits / COSH_MAX_WORKLOADS;
        all_equal &= values[i] == values[0];
    }
    if (all_equal)
        return values[0];
    mean_bits = mean_bits / count * COSH_MAX_WORKLOADS;
    double mean = 0, n = (double)count, product = 0;
    memcpy(&mean, &mean_bits, sizeof mean);
    while (fabs(product - 1) > 1e-5) { /* each step cubes the error */
        product = 1;
        for (size_t i = 0; i < count; i++)
            product *= values[i] / mean;
        mean += mean * 2 * (product - 1) / (n + 1 + (n - 1) * product);
    }
    return mean;
}

double cosh_mean_figure(CoshFigure figure, const double *values, size_t count)
{
    double mean = cosh_geometric_mean(values, count);
    return cosh_figures[figure].whole ? rint(mean) : mean;
}

CoshResult cosh_mean_result(const CoshResult *results, size_t count)
{
    CoshResult mean = results[0];
    if (count == 1)
        return mean;
    size_t votes[COSH_UNIT_COUNT] = {0};
    for (const CoshResult *result = results; result < results + count; result++) {
        if (result->reason)
            return *result;
        if (result->mode != mean.mode)
            mean.mode = COSH_MODE_MIXED;
        mean.extrapolated |= result->extrapolated;
        if (++votes[result->bottleneck] > votes[mean.bottleneck])
            mean.bottleneck = result->bottleneck;
    }
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++) {
        double values[COSH_MAX_WORKLOADS];
        for (size_t i = 0; i < count; i++)
            values[i] = results[i].figures[figure];
        mean.figures[figure] = cosh_mean_figure(figure, values, count);
    }
    return mean;
}

const CoshConstraint *cosh_broken_constraint(const CoshSweep *sweep, const CoshResult *results)
{
    for (const CoshConstraint *it = sweep->constraints; it < sweep->constraints + sweep->constraint_count; it++)
        for (const CoshResult *result = results; result < results + sweep->workload_count; result++)
            if (!result->reason && cosh_engine_gives(result->engine, it->figure) &&
                cosh_constraint_breaks(it, result->figures[it->figure]))
                return it;
    return NULL;
}

char *cosh_constraint_rejection(const CoshConstraint *constraint)
{
    char limit[COSH_NUMBER_CHARS];
    return g_strdup_printf("%s %s %s", cosh_figures[constraint->figure].name, constraint->is_max ? "above" : "below",
                           cosh_format_number(limit, constraint->limit));
}

bool cosh_is_feasible(const CoshSweep *sweep, const CoshResult *results)
{
    for (size_t i = 0; i < sweep->workload_count; i++)
        if (results[i].reason)
            return false;
    return !cosh_broken_constraint(sweep, results);
}

double cosh_log_objective(double value)
{
    return log(MAX(value, 1e-30));
}
