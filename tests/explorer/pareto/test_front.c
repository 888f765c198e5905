#include "explorer/pareto/front.h"
#include "explorer/pareto/sieve.h"
#include "model/random/hash.h"
#include "tests/support/test.h"

/* Values from few levels tie often. Pulling the last objective against the others makes the front large. */
static double *random_points(uint64_t seed, size_t count, size_t dimensions, double levels, bool opposed)
{
    double *points = g_new(double, count *dimensions);
    for (size_t row = 0; row < count; row++) {
        double *point = points + row * dimensions, sum = 0;
        for (size_t i = 0; i < dimensions; i++) {
            point[i] = floor((cosh_hash_unit(cosh_hash(seed, row * dimensions + i)) - 0.5) * levels);
            if (opposed && i == dimensions - 1)
                point[i] = floor(point[i] / 16) - sum;
            sum += point[i];
        }
    }
    return points;
}

static bool is_dominated(CoshRows rows, const double *point)
{
    for (size_t row = 0; row < rows.count; row++) {
        size_t better = 0, worse = 0;
        for (size_t i = 0; i < rows.dimensions; i++) {
            better += cosh_rows_at(rows, row)[i] < point[i];
            worse += cosh_rows_at(rows, row)[i] > point[i];
        }
        if (better && !worse)
            return true;
    }
    return false;
}

/* Each payload is the row's number. */
static CoshFront *front_of(CoshRows rows, CoshFrontKind kind)
{
    kind.dimensions = rows.dimensions;
    kind.payload_bytes = sizeof(size_t);
    CoshFront *front = cosh_front_new(kind);
    for (size_t row = 0; row < rows.count; row++) {
        size_t *payload = cosh_front_offer(front, cosh_rows_at(rows, row));
        if (payload)
            *payload = row;
    }
    REQUIRE(cosh_front_settle(front, NULL));
    return front;
}

static void check_against_brute_force(CoshRows rows)
{
    g_autoptr(CoshFront) front = front_of(rows, (CoshFrontKind){0});
    CoshRows found = cosh_front_rows(front);
    g_autoptr(CoshSieve) sieve = cosh_sieve_new(found, COSH_FINEST_SIEVE);
    g_autofree unsigned *times_found = g_new0(unsigned, rows.count);
    for (size_t row = 0; row < found.count; row++)
        times_found[*(const size_t *)cosh_front_payload(found, row)]++;
    size_t wrong = 0;
    for (size_t row = 0; row < rows.count; row++) {
        bool dominated = is_dominated(rows, cosh_rows_at(rows, row));
        wrong += times_found[row] != !dominated;
        wrong += !dominated && cosh_sieve_rejects(sieve, cosh_rows_at(rows, row));
    }
    CHECK_THAT(wrong == 0, "%zu rows wrong in %zu objectives", wrong, rows.dimensions);
}

TEST(equals_a_brute_force_front_with_its_ties)
{
    static const size_t dimensions[] = {1, 2, 3, 4, 6, 20};
    static const double levels[] = {3, 40, 1e15};
    for (size_t d = 0; d < G_N_ELEMENTS(dimensions); d++) {
        for (size_t shape = 0; shape < 2 * G_N_ELEMENTS(levels); shape++) {
            size_t count = dimensions[d] <= 3 ? 5000 : 1200;
            g_autofree double *points = random_points(shape, count, dimensions[d], levels[shape / 2], shape % 2);
            check_against_brute_force((CoshRows){points, count, dimensions[d], dimensions[d]});
        }
    }
}

TEST(tells_apart_neighbouring_doubles_beside_huge_ones)
{
    double points[102][2] = {{-1e300, 1e300}, {1e300, -1e300}};
    for (size_t i = 0; i < 100; i++) {
        double step = (double)(i * 37 % 100);
        points[2 + i][0] = 1 + step * DBL_EPSILON;
        points[2 + i][1] = -step;
    }
    g_autoptr(CoshFront) front = front_of((CoshRows){points[0], 102, 2, 2}, (CoshFrontKind){0});
    CHECK_EQUAL(cosh_front_rows(front).count, 102);
}

TEST(both_zeros_tie)
{
    double points[60][2];
    for (size_t i = 0; i < 60; i++) {
        points[i][0] = i % 2 ? 0.0 : -0.0;
        points[i][1] = i < 2 ? 1 : 2;
    }
    check_against_brute_force((CoshRows){points[0], 60, 2, 2});
}

static void add_rows(const void *context G_GNUC_UNUSED, void *kept, const void *other)
{
    *(size_t *)kept += *(const size_t *)other;
}

TEST(merges_ties_and_sorts_by_the_objectives)
{
    static const double points[] = {2, 1, /**/ 1, 2, /**/ 2, 2, /**/ 2, 1, /**/ 1, 2, /**/ 2, 1};
    g_autoptr(CoshFront) front = front_of((CoshRows){points, 6, 2, 2}, (CoshFrontKind){.merge = add_rows});
    CoshRows found = cosh_front_rows(front);
    REQUIRE(found.count == 2);
    CHECK_EQUAL(cosh_rows_at(found, 0)[0], 1);
    CHECK_EQUAL(*(const size_t *)cosh_front_payload(found, 0), 1 + 4);
    CHECK_EQUAL(*(const size_t *)cosh_front_payload(found, 1), 0 + 3 + 5);
}
