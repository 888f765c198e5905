#include "model/sim/feature_buffer.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

enum { VECTORS = 100, LINES = 32 };

/* The textbook LRU list, newest first. Gives the vector that fell off its end, or -1. */
static int touch(int recent[LINES], int vector, bool *hit)
{
    int position = 0;
    while (position < LINES - 1 && recent[position] != vector)
        position++;
    *hit = recent[position] == vector;
    int evicted = *hit ? -1 : recent[position];
    for (; position > 0; position--)
        recent[position] = recent[position - 1];
    recent[0] = vector;
    return evicted;
}

TEST(misses_and_write_backs_are_those_of_an_lru_list)
{
    CoshNetwork network = test_aggregation_network(16);
    g_autoptr(CoshWorkload) workload = test_star_workload(VECTORS - 1, &network);
    CoshDesign design = cosh_design_default();
    design.feature_buffer_bytes = (int64_t)LINES * COSH_WORD_BYTES;
    CoshMemoryPort port;
    CoshFeatureBuffer buffer;
    REQUIRE(cosh_port_init(&port, workload, &design, &(CoshSimOptions){0}, NULL));
    REQUIRE(cosh_feature_buffer_init(&buffer, workload, &design, 1, &port, NULL));

    int recent[LINES];
    bool in_hbm[VECTORS] = {false}, hit;
    uint64_t reads = 0, writes = 0;
    for (int line = 0; line < LINES; line++)
        recent[line] = -1;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t step = 0, line; step < 3000; step++) {
        uint32_t vector = step < VECTORS ? step : g_rand_int(random) % (step % 2 ? VECTORS : 20);
        uint64_t now = UINT64_C(1000) * step;
        int evicted = touch(recent, (int)vector, &hit);
        if (step < VECTORS) {
            cosh_feature_buffer_put(&buffer, now, vector);
        } else {
            CHECK((cosh_feature_buffer_fetch(&buffer, now, vector, &line) <= now) == hit && line < LINES);
            reads += !hit;
        }
        if (evicted >= 0 && !in_hbm[evicted])
            writes += in_hbm[evicted] = true;
    }
    CHECK_EQUAL(cosh_hbm_counts(port.hbm).reads, reads);
    CHECK_EQUAL(cosh_hbm_counts(port.hbm).writes, writes);
    cosh_feature_buffer_clear(&buffer);
    cosh_hbm_free(port.hbm);
}
