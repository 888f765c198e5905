#include "explorer/search/breed.h"

#include <glib.h>

/* The shares of children that are crossed with a mate, and that repeat the difference between two other parents. */
static const double crossed_share = 0.25, shifted_share = 0.25;

static uint32_t clamp_to(const CoshAxis *axis, int64_t position)
{
    return (uint32_t)CLAMP(position, 0, (int64_t)axis->count - 1);
}

/* From 1 up to `most`, with each power of two equally likely: mostly near, sometimes anywhere. */
static int64_t draw_reach(gsl_rng *rng, uint64_t most)
{
    uint64_t scale = UINT64_C(1) << gsl_rng_uniform_int(rng, g_bit_storage(most));
    return 1 + (int64_t)gsl_rng_uniform_int(rng, scale);
}

static int64_t draw_sign(gsl_rng *rng)
{
    return gsl_rng_uniform_int(rng, 2) ? 1 : -1;
}

static size_t draw_near(const CoshParents *parents, size_t parent, gsl_rng *rng)
{
    int64_t reach = draw_reach(rng, parents->count);
    int64_t other = (int64_t)parent + draw_sign(rng) * reach;
    return (size_t)CLAMP(other, 0, (int64_t)parents->count - 1);
}

static void mutate(const CoshSpace *space, gsl_rng *rng, CoshPoint *child)
{
    size_t i = gsl_rng_uniform_int(rng, space->axis_count);
    const CoshAxis *axis = &space->axes[i];
    if (!cosh_axis_is_ordered(axis)) {
        child->at[i] = (uint32_t)gsl_rng_uniform_int(rng, axis->count);
        return;
    }
    int64_t reach = draw_reach(rng, axis->count / 2);
    child->at[i] = clamp_to(axis, child->at[i] + draw_sign(rng) * reach);
}

static void cross(const CoshParents *parents, size_t parent, gsl_rng *rng, CoshPoint *child)
{
    CoshPoint mate;
    parents->get(parents->context, draw_near(parents, parent, rng), &mate);
    for (size_t i = 0; i < parents->space->axis_count; i++)
        if (gsl_rng_uniform_int(rng, 2))
            child->at[i] = mate.at[i];
}

/* Keys that must grow together to pay, such as MACs and their buffer, move together, as in differential evolution. */
static void shift(const CoshParents *parents, size_t parent, gsl_rng *rng, CoshPoint *child)
{
    CoshPoint from, to;
    size_t first = draw_near(parents, parent, rng);
    parents->get(parents->context, first, &from);
    parents->get(parents->context, draw_near(parents, first, rng), &to);
    for (size_t i = 0; i < parents->space->axis_count; i++)
        if (cosh_axis_is_ordered(&parents->space->axes[i]))
            child->at[i] = clamp_to(&parents->space->axes[i], (int64_t)child->at[i] + to.at[i] - from.at[i]);
}

void cosh_breed(const CoshParents *parents, unsigned extra_mutations, gsl_rng *rng, CoshPoint *child)
{
    size_t parent = gsl_rng_uniform_int(rng, parents->count);
    parents->get(parents->context, parent, child);
    double choice = gsl_rng_uniform(rng);
    if (choice < crossed_share)
        cross(parents, parent, rng, child);
    else if (choice < crossed_share + shifted_share)
        shift(parents, parent, rng, child);
    else
        mutate(parents->space, rng, child);
    for (unsigned i = 0; i < extra_mutations; i++)
        mutate(parents->space, rng, child);
}
