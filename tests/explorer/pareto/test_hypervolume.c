#include "explorer/pareto/hypervolume.h"
#include "model/random/hash.h"
#include "tests/support/test.h"

static double volume_of(const double *points, size_t count, size_t dimensions, const double *reference)
{
    double volume = -1;
    REQUIRE(cosh_hypervolume((CoshRows){points, count, dimensions, dimensions}, reference, &volume, NULL));
    return volume;
}

TEST(worked_by_hand)
{
    static const double reference[] = {4, 4, 4, 4};
    CHECK_EQUAL(volume_of((const double[]){3, 1, 2}, 3, 1, reference), 3);
    /* Boxes of 3 x 1 and 2 x 3 that share 2 x 1; the third point is beyond the reference. */
    CHECK_EQUAL(volume_of((const double[]){1, 3, 2, 1, 5, 0}, 3, 2, reference), 3 + 6 - 2);
    /* Boxes of 3 x 2 x 1 and 1 x 2 x 3 that share 1 x 2 x 1. */
    CHECK_EQUAL(volume_of((const double[]){1, 2, 3, 3, 2, 1}, 2, 3, reference), 6 + 6 - 2);
    for (size_t dimensions = 1; dimensions <= 4; dimensions++)
        CHECK_EQUAL(volume_of(reference, 0, dimensions, reference), 0);
}

/* Counts the unit cells of a cube of side 8 that some point dominates. */
static double count_cells(const double *points, size_t count, size_t dimensions)
{
    size_t covered = 0;
    for (size_t cell = 0; cell < (size_t)1 << 3 * dimensions; cell++) {
        double corner[5];
        for (size_t i = 0; i < dimensions; i++)
            corner[i] = (double)(cell >> 3 * i & 7);
        size_t row = 0;
        while (row < count && !cosh_covers(points + row * dimensions, corner, dimensions))
            row++;
        covered += row < count;
    }
    return (double)covered;
}

TEST(equals_a_count_of_cells_and_comes_close_beyond_three_objectives)
{
    enum { COUNT = 30 };
    for (size_t dimensions = 2; dimensions <= 5; dimensions++) {
        for (uint64_t seed = 0; seed < 5; seed++) {
            double points[COUNT * 5];
            for (size_t i = 0; i < COUNT * dimensions; i++)
                points[i] = (double)(cosh_hash(seed, i) % 9);
            CHECK_CLOSE(volume_of(points, COUNT, dimensions, (const double[]){8, 8, 8, 8, 8}),
                        count_cells(points, COUNT, dimensions), dimensions <= 3 ? 0 : 0.01);
        }
    }
}
