#include "model/analytic/profile/reuse.h"
#include "model/random/hash.h"
#include "tests/support/test.h"

#include <string.h>

enum { VECTORS = 6000, VISIT = 4, REFERENCES = 300000 };

/* The curves of a stream that follows the projection of all its vectors. */
static CoshReuse measure(const uint32_t *stream)
{
    CoshWorkload workload = {.network = cosh_network_default(), .vector_count = VECTORS};
    CoshReuseMeter *meter = cosh_reuse_meter_new(&workload, REFERENCES, NULL);
    cosh_reuse_meter_project(meter, 0, VECTORS);
    for (const uint32_t *visit = stream; visit < stream + REFERENCES; visit += VISIT)
        cosh_reuse_meter_visit(meter, 0, visit, VISIT, stream + REFERENCES);
    CoshReuse reuse[COSH_STRATA] = {0};
    cosh_reuse_meter_read(meter, (uint8_t[COSH_LEVELS]){0}, reuse);
    cosh_reuse_meter_free(meter);
    return reuse[0];
}

/* By moving each vector to the front of a list. */
static double lru_miss_share(const uint32_t *stream, uint32_t lines)
{
    g_autofree uint32_t *list = g_new(uint32_t, lines);
    for (uint32_t i = 0; i < lines; i++)
        list[i] = VECTORS - 1 - i;
    double misses = 0;
    for (const uint32_t *vector = stream; vector < stream + REFERENCES; vector++) {
        uint32_t place = 0;
        while (place < lines - 1 && list[place] != *vector)
            place++;
        misses += list[place] != *vector;
        memmove(list + 1, list, place * sizeof *list);
        list[0] = *vector;
    }
    return misses / REFERENCES;
}

TEST(misses_are_those_of_an_lru_list)
{
    g_autofree uint32_t *stream = g_new(uint32_t, REFERENCES);
    for (uint32_t i = 0; i < REFERENCES; i++)
        stream[i] = (uint32_t)(VECTORS * pow(cosh_hash_unit(cosh_mix(i)), 4));
    CoshReuse reuse = measure(stream);
    for (uint32_t lines = 5; lines < 1000; lines *= 5)
        CHECK_CLOSE(cosh_curve_at(&reuse.missed, lines), lru_miss_share(stream, lines), 0.02);
    CHECK_EQUAL(cosh_curve_at(&reuse.missed, 2 * VECTORS), 0);
}

TEST(a_cyclic_sweep_misses_everything_until_it_fits)
{
    g_autofree uint32_t *stream = g_new(uint32_t, REFERENCES);
    for (uint32_t i = 0; i < REFERENCES; i++)
        stream[i] = i % VECTORS;
    CoshReuse reuse = measure(stream);
    CHECK_EQUAL(cosh_curve_at(&reuse.missed, 5632), 1);
    CHECK_EQUAL(cosh_curve_at(&reuse.missed, 6144), 0);
    CHECK_CLOSE(cosh_curve_at(&reuse.missed_rows, 1000), 1.0 / 8, 0.02); /* 8 vectors of 256 B to a row */
    CHECK_EQUAL(cosh_curve_at(&reuse.shared, 1000), 0);
}

/* Visit i reads vectors 2i to 2i + 3, half of which the visit before has read. */
TEST(overlapping_visits_share_half_their_references)
{
    g_autofree uint32_t *stream = g_new(uint32_t, REFERENCES);
    for (uint32_t i = 0; i < REFERENCES; i++)
        stream[i] = (i / VISIT * 2 + i % VISIT) % VECTORS;
    CoshReuse reuse = measure(stream);
    CHECK_CLOSE(cosh_curve_at(&reuse.shared, 512), 0.5, 0.02);
    CHECK_EQUAL(reuse.duplicated, 0);
}
