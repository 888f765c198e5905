#include "explorer/report/plot/scale.h"
#include "tests/support/test.h"

/* The title, then the ticks' labels. */
static void check_axis(const char *unit, double least, double most, const char *expected)
{
    g_auto(CoshScale) scale = cosh_scale_fit(&(CoshPlotAxis){.title = "X", .unit = unit}, least, most);
    g_autoptr(GString) text = g_string_new(scale.title);
    for (guint i = 0; i < scale.ticks->len; i++)
        g_string_append_printf(text, " %s", g_array_index(scale.ticks, CoshTick, i).label.text);
    CHECK_THAT(g_str_equal(text->str, expected), "%s is not %s", text->str, expected);
}

TEST(ticks_are_round_in_the_multiple_of_the_title)
{
    check_axis("s", 0.0011, 0.0039, "X (ms) 1 1.5 2 2.5 3 3.5 4");
    check_axis("B", 1 << 20, 5 << 20, "X (MiB) 1 2 3 4 5");
    check_axis("%", -0.02, 0.041, "X (%) −2 −1 0 1 2 3 4");
}

TEST(a_wide_range_is_logarithmic)
{
    check_axis("mm2", 4, 300, "X (mm²) 5 10 20 50 100 200");
    check_axis("mm2", 1, 10000, "X (mm²) 1 10 100 1000 10000");
}

TEST(a_single_value_sits_in_the_middle)
{
    for (const double *value = (double[]){0, 3e-9, 42, NAN}; !isnan(*value); value++) {
        g_auto(CoshScale) scale = cosh_scale_fit(&(CoshPlotAxis){.title = "X", .unit = "s"}, *value, *value);
        CHECK_CLOSE(cosh_scale_position(&scale, *value), 0.5, 1e-9);
        CHECK(scale.ticks->len >= 2);
    }
}
