#include "tests/support/run.h"

#define SIMULATE "cosh simulate social --set vertices=300 --set clock_mhz=500 --format json"

TEST(the_timeline_has_every_working_unit_and_lies_within_the_run)
{
    g_autoptr(json_t) plain = test_run_json(SIMULATE), traced = test_run_json(SIMULATE " --trace t.json");
    CHECK(json_equal(plain, traced));
    g_autoptr(json_t) timeline = json_load_file("t.json", 0, NULL);
    json_t *events = json_object_get(timeline, "traceEvents");
    unsigned busy_processes = 0, counters = 0;
    double end_us = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        counters += g_str_equal(test_text(event, "ph"), "C");
        if (g_str_equal(test_text(event, "ph"), "X")) {
            busy_processes |= 1U << (unsigned)test_number(event, "pid");
            end_us = fmax(end_us, test_number(event, "ts") + test_number(event, "dur"));
        }
    }
    CHECK_EQUAL(busy_processes, 0x7e); /* hdl, cvf, fp, td, pa and fgp */
    CHECK(counters > 0);
    CHECK(end_us <= 1e6 * test_number(traced, "latency_s") + 1e-6);
    CHECK_CLOSE(end_us, 1e6 * test_number(traced, "latency_s"), 0.1);
}

TEST(the_dram_trace_has_all_the_traffic_in_the_order_of_time)
{
    g_autoptr(json_t) result = test_run_json(SIMULATE " --dram-trace d.txt");
    g_autoptr(json_t) counted = test_run_json(
        "awk '{ n[$2]++; late += $3 < t; t = $3 } END { print \"{\\\"reads\\\":\" n[\"READ\"] \",\\\"writes\\\":\" "
        "n[\"WRITE\"] \",\\\"late\\\":\" late \"}\" }' d.txt");
    CHECK_EQUAL(test_number(counted, "reads"), test_number(result, "events.hbm_reads"));
    CHECK_EQUAL(test_number(counted, "writes"), test_number(result, "events.hbm_writes"));
    CHECK_EQUAL(test_number(counted, "late"), 0);
}

TEST(a_trace_replaces_no_input)
{
    test_write("edges.csv", "src,dst,time\n1,2,0\n2,1,1\n");
    test_write("graph.yaml", "edges: edges.csv\n");
    CHECK_REFUSED("would replace this input", "cosh simulate graph.yaml --trace edges.csv");
    CHECK_REFUSED("would replace this input", "cosh simulate graph.yaml --dram-trace graph.yaml");
}
