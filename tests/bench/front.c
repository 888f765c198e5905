/* The streaming front of a million points, as `cosh sweep` and `cosh pareto` find it. With a folder as its argument it
 * also writes each set of points there as raw doubles, so that another tool can be timed on the same ones. */
#include "explorer/pareto/front.h"
#include "model/random/hash.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { POINTS = 1000000, REPEATS = 5 };

/* Uniform in a cube, or on a plane, where no point dominates another. */
static double *make_points(size_t dimensions, bool on_plane)
{
    double *points = g_new(double, POINTS *dimensions);
    for (size_t row = 0; row < POINTS; row++) {
        double *point = points + row * dimensions, sum = 0;
        for (size_t i = 0; i < dimensions; i++) {
            point[i] = cosh_hash_unit(cosh_hash(row, i));
            point[i] = on_plane ? -log1p(-point[i]) : point[i];
            sum += point[i];
        }
        for (size_t i = 0; on_plane && i < dimensions; i++)
            point[i] /= sum;
    }
    return points;
}

static size_t find_front(const double *points, size_t dimensions)
{
    g_autoptr(CoshFront) front =
        cosh_front_new((CoshFrontKind){.dimensions = dimensions, .payload_bytes = sizeof(size_t)});
    for (size_t row = 0; row < POINTS; row++) {
        size_t *payload = cosh_front_offer(front, points + row * dimensions);
        if (payload)
            *payload = row;
    }
    return cosh_front_settle(front, NULL) ? cosh_front_rows(front).count : 0;
}

static void measure(size_t dimensions, bool on_plane, const char *folder)
{
    g_autofree double *points = make_points(dimensions, on_plane);
    const char *shape = on_plane ? "plane" : "uniform";
    double best_s = INFINITY;
    size_t size = 0;
    for (int repeat = 0; repeat < (dimensions > 3 ? 1 : REPEATS); repeat++) {
        clock_t start = clock();
        size = find_front(points, dimensions);
        best_s = fmin(best_s, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    printf("front of 1e6 points, %zu objectives, %-8s %8.3f s cpu %8zu kept\n", dimensions, shape, best_s, size);
    if (folder) {
        g_autofree char *path = g_strdup_printf("%s/%s-%zu.f64", folder, shape, dimensions);
        g_file_set_contents(path, (const char *)points, (gssize)(POINTS * dimensions * sizeof *points), NULL);
    }
}

int main(int argc, char **argv)
{
    for (size_t dimensions = 2; dimensions <= 5; dimensions++)
        for (int on_plane = 0; on_plane < 2; on_plane++)
            measure(dimensions, on_plane, argc > 1 ? argv[1] : NULL);
    return 0;
}
