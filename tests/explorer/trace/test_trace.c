#include "explorer/trace/trace.h"
#include "tests/support/run.h"

/* The timeline's events of one phase, as lines of "name thread time duration". */
static char *events_of(const char *phase)
{
    g_autoptr(json_t) timeline = json_load_file("t.json", 0, NULL);
    REQUIRE(timeline != NULL);
    json_t *events = json_object_get(timeline, "traceEvents");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (g_str_equal(test_text(event, "ph"), phase))
            g_string_append_printf(text, "%s %g %g %g\n", test_text(event, "name"),
                                   json_number_value(json_object_get(event, "tid")), test_number(event, "ts"),
                                   json_number_value(json_object_get(event, "dur")));
    }
    return g_string_free(text, FALSE);
}

TEST(slices_are_in_microseconds_joined_where_they_touch_and_apart_where_they_overlap)
{
    CoshDesign design = cosh_design_default();
    design.clock_mhz = 500;
    g_autoptr(CoshTrace) trace = cosh_trace_open("t.json", NULL, &design, NULL);
    CoshSimObserver observer = cosh_trace_observer(trace);
    CHECK(!observer.dram_access);
    observer.activity(observer.context, COSH_UNIT_PA, 2, "score", 0, 500);
    observer.activity(observer.context, COSH_UNIT_PA, 2, "score", 500, 1000);
    observer.activity(observer.context, COSH_UNIT_PA, 2, "spill", 750, 1250);
    observer.activity(observer.context, COSH_UNIT_PA, 2, "score", 1001, 1002);
    observer.occupancy(observer.context, COSH_UNIT_AGG_BUFFER, 250, 4096);
    REQUIRE(cosh_trace_commit(trace, NULL));

    g_autofree char *slices = events_of("X"), *counters = events_of("C"), *text = test_read("t.json");
    unsigned thread = COSH_UNIT_COUNT + 1;
    g_autofree char *expected =
        g_strdup_printf("score %u 0 2\nscore %u 2.002 0.002\nspill %u 1.5 1\n", thread, thread, thread + 1);
    CHECK_THAT(g_str_equal(slices, expected), "%s", slices);
    CHECK_CONTAINS(counters, "occupancy 0 0.5 0\n");
    CHECK_CONTAINS(text, "\"bytes\":4096");
    CHECK_CONTAINS(text, "\"name\":\"pa[2]\"");
}

TEST(a_dram_trace_has_a_line_for_each_access)
{
    CoshDesign design = cosh_design_default();
    g_autoptr(CoshTrace) trace = cosh_trace_open(NULL, "d.txt", &design, NULL);
    CoshSimObserver observer = cosh_trace_observer(trace);
    CHECK(!observer.activity && !observer.occupancy);
    observer.dram_access(observer.context, 0x1C0, false, 0);
    observer.dram_access(observer.context, UINT64_C(1) << 36, true, UINT64_C(5000000000));
    REQUIRE(cosh_trace_commit(trace, NULL));
    g_autofree char *text = test_read("d.txt");
    CHECK_THAT(g_str_equal(text, "0x1C0 READ 0\n0x1000000000 WRITE 5000000000\n"), "%s", text);
}

TEST(a_trace_that_is_not_completed_leaves_the_earlier_file)
{
    CoshDesign design = cosh_design_default();
    cosh_trace_free(cosh_trace_open(test_write("t.json", "earlier"), NULL, &design, NULL));
    g_autoptr(GError) error = NULL;
    CHECK(!cosh_trace_open("t.json", "./t.json", &design, &error));
    CHECK_CONTAINS(error->message, "the same file");
    g_autofree char *text = test_read("t.json");
    CHECK(g_str_equal(text, "earlier"));
}
