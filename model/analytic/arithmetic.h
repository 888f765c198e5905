/* The model's arithmetic beyond + - * /. Each function is monotone, and gives the same bits on every machine. */
#pragma once

#include <glib.h>
#include <math.h>

/* Not fmax and fmin, whose care for NaNs keeps a loop from vectorising. */
static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

static inline double smaller(double a, double b)
{
    return a < b ? a : b;
}

static inline double square(double x)
{
    return x * x;
}

/* How far `amount` is above `limit`. */
static inline double excess(double amount, double limit)
{
    return larger(amount - limit, 0);
}

/* 0 when there is nothing to divide among. */
static inline double per(double amount, double count)
{
    return amount / larger(count, 1e-30);
}

static inline double mix(double from, double to, double share)
{
    return from + share * (to - from);
}

/* The time T of two activities that would take a and b alone, from (T - a)(T - b) = coupling a b. With a coupling of
 * 0 they overlap perfectly and T is the larger; with 1 they take turns and T is the sum. */
static inline double overlap(double a, double b, double coupling)
{
    return (a + b) / 2 + sqrt(square(a - b) / 4 + coupling * a * b);
}

/* The same for two that a queue decouples, so that the shorter soon ceases to matter: the rule holds for the squares.
 */
static inline double overlap_queued(double a, double b, double coupling)
{
    return sqrt(overlap(a * a, b * b, coupling));
}

/* The time T of an activity that takes `alone`, of which `exposed` grows with the load that `other` traffic puts on
 * the same resource in that time: T = alone + exposed * other / T. */
static inline double under_load(double alone, double exposed, double other)
{
    return alone / 2 + sqrt(square(alone) / 4 + exposed * other);
}

/* Nearly the smaller of the two, with a round corner. */
static inline double soft_smaller(double a, double b)
{
    return per(a * b, sqrt(a * a + b * b));
}

/* For x from 0 to 2^63. Without a machine-specific flag, floor is a library call. */
static inline double whole_part(double x)
{
    return (double)(gint64)x;
}

/* The share that is above `limit`, of values spread evenly from `low` to `high`. */
static inline double share_above(double low, double high, double limit)
{
    return high <= limit ? 0 : low >= limit ? 1 : (high - limit) / (high - low);
}

/* The mean of ceil(x) for x spread evenly from `low` to `high`. */
static inline double mean_ceil(double low, double high)
{
    double first = whole_part(low), last = whole_part(high);
    if (first == last)
        return first + (high > first);
    double inner = (last - first - 1) * (first + last + 2) / 2;
    return ((first + 1 - low) * (first + 1) + inner + (high - last) * (last + 1)) / (high - low);
}

/* The mean cycles of a whole number of items, `items` on average, where the cycles of all are rounded up. */
static inline double rounded_cycles(double items, double item_cycles)
{
    const double almost_one = 1 - 1e-9; /* so that an exact product that came out a bit high is not rounded up */
    double fewer = whole_part(items);
    return mix(whole_part(fewer * item_cycles + almost_one), whole_part((fewer + 1) * item_cycles + almost_one),
               items - fewer);
}
