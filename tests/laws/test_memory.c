/* Memory follows the graph's size, not the simulated time. */
#include "tests/support/run.h"

#include <sys/resource.h>

static double largest_child_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)usage.ru_maxrss;
}

TEST(a_hundred_times_the_cycles_take_no_more_memory)
{
    g_autoptr(json_t) fast = test_run_json("cosh simulate social --format json");
    double fast_kib = largest_child_kib();
    g_autoptr(json_t) slow = test_run_json("cosh simulate social --format json --set fa_count=1 --set pa_macs=1 "
                                           "--set fgp_simd_units=1 --set simd_lanes=1 --set max_outstanding=1");
    CHECK(test_number(slow, "cycles") > 100 * test_number(fast, "cycles"));
    CHECK(largest_child_kib() < 1.2 * fast_kib);
}
