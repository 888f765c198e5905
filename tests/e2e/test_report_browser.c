/* The report in a real browser. */
#include "tests/support/browser.h"
#include "tests/support/sweeps.h"

#define ROWS "Array.from(document.querySelectorAll('#designs tbody tr:not([hidden])'))"
#define AREAS ROWS ".map(row => Number(row.cells[2].textContent))"
#define SIZES ROWS ".map(row => row.cells[8].textContent)"

static json_t *sweep(void)
{
    test_write("sweep.yaml",
               "workloads: [social]\nset: {vertices: 1500}\nengine: simulator\naxes:\n  fp_macs: [256, 1024, 4096]\n"
               "  feature_buffer_bytes: [64KiB, 512KiB, 2MiB]\n  hbm_channels: [1, 2, 8]\n");
    return test_run_json("cosh sweep sweep.yaml -o out >/dev/null && cat out/summary.json");
}

static bool holds(TestBrowser *browser, const char *expression)
{
    return test_browser_number(browser, expression) == 1;
}

static void check_sorting(TestBrowser *browser)
{
    CHECK(!holds(browser, AREAS ".every((area, i, all) => i == 0 || area >= all[i - 1])"));
    test_browser_click(browser, "#designs th:nth-child(3)");
    CHECK(holds(browser, AREAS ".every((area, i, all) => i == 0 || area >= all[i - 1])"));
    test_browser_click(browser, "#designs th:nth-child(3)");
    CHECK(holds(browser, AREAS ".every((area, i, all) => i == 0 || area <= all[i - 1])"));
    test_browser_click(browser, "#designs th:nth-child(9)");
    CHECK(holds(browser, "[...new Set(" SIZES ")].join().startsWith('64KiB,512KiB')"));
}

static void check_filtering(TestBrowser *browser, double front_size)
{
    g_autoptr(json_t) front = test_read_rows("out/pareto.csv");
    double expected = 0;
    for (size_t i = 0; i < json_array_size(front); i++)
        expected += test_number(json_array_get(front, i), "area_mm2") < 45 &&
                    test_number(json_array_get(front, i), "feature_buffer_bytes") >= 524288;
    CHECK(expected > 0 && expected < front_size);
    test_browser_click(browser, "#filter");
    test_browser_type(browser, "Area < 45 feature_buffer_bytes>=0.5MiB");
    CHECK_EQUAL(test_browser_number(browser, ROWS ".length"), expected);
    CHECK_EQUAL(test_browser_number(browser, "parseInt(document.getElementById('matches').value)"), expected);
    test_browser_type(browser, "recommended");
    CHECK(test_browser_number(browser, ROWS ".length") <= 1);
    test_browser_type(browser, " ");
    CHECK_EQUAL(test_browser_number(browser, ROWS ".length"), front_size);
}

TEST(the_table_sorts_and_filters_and_points_show_details_without_complaint)
{
    g_autoptr(json_t) summary = sweep();
    g_autoptr(TestBrowser) browser = test_browser_open("out/report.html", 390);
    if (!browser)
        return;
    CHECK(holds(browser, "document.documentElement.scrollWidth <= innerWidth"));
    CHECK_EQUAL(test_browser_number(browser, ROWS ".length"), test_number(summary, "front_size"));
    check_sorting(browser);
    check_filtering(browser, test_number(summary, "front_size"));
    test_browser_hover(browser, "figure:has([aria-label^=Bottleneck]) circle[data-row]");
    CHECK(holds(browser, "!tip.hidden && tip.textContent.includes('hbm_channels: ')"));
    CHECK_THAT(!*test_browser_complaints(browser), "%s", test_browser_complaints(browser));
}

TEST(an_error_or_a_request_would_be_noticed)
{
    test_write("bad.html", "<img src=missing.png><script>undefined.field</script>");
    g_autoptr(TestBrowser) browser = test_browser_open("bad.html", 800);
    if (!browser)
        return;
    CHECK_CONTAINS(test_browser_complaints(browser), "Network.requestWillBeSent");
    CHECK_CONTAINS(test_browser_complaints(browser), "Runtime.exceptionThrown");
}
