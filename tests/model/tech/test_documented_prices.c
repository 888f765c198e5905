#include "model/tech/price.h"
#include "tests/support/test.h"

TEST(the_manual_gives_the_default_design_by_unit)
{
    g_autofree char *page = test_read(test_source_path("docs/technology.md"));
    CoshDesign design = cosh_design_default();
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        double event_pj[COSH_EVENT_COUNT];
        CoshUnitPrice price = cosh_price_unit(cosh_technology_default(), &design, unit, event_pj);
        g_autofree char *row = g_strdup_printf("| `%s` | %#.3g | %#.3g | %#.3g |", cosh_unit_names[unit],
                                               price.area_mm2, price.leakage_w, price.busy_w);
        CHECK_THAT(strstr(page, row), "docs/technology.md lacks the row %s", row);
    }
}
