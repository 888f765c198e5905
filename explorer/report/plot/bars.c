#include "explorer/report/plot/bars.h"

#include "explorer/output/quantity.h"

#include <math.h>

#define FEW_GROUPS 6
#define GROUP_GAP 6.0
#define VALUE_WIDTH 44.0

GString *cosh_bars_draw(const CoshBars *bars)
{
    static const char *const colours[COSH_MOST_BAR_SERIES] = {COSH_BLUE, COSH_GREY};
    size_t series_count = bars->series[1] ? 2 : 1;
    double bar_height = bars->group_count <= FEW_GROUPS ? 20 : 10, left = 0, longest = 0;
    for (size_t g = 0; g < bars->group_count; g++) {
        left = fmax(left, cosh_text_width(bars->groups[g].label) + 8);
        for (size_t s = 0; s < series_count; s++)
            longest = fmax(longest, bars->groups[g].values[s]);
    }
    CoshMultiple multiple = cosh_multiple(longest, bars->unit);
    double pixels_per_unit = longest > 0 ? (COSH_PLOT_WIDTH - VALUE_WIDTH - left) / longest : 0;

    GString *svg = g_string_new(NULL);
    CoshLegend legend = {0};
    for (size_t s = 0; s < series_count; s++)
        cosh_svg_legend_entry(svg, &legend, (CoshSymbol){colours[s], COSH_SQUARE}, bars->series[s]);

    double top = legend.height + 8, y = top + GROUP_GAP / 2;
    for (size_t g = 0; g < bars->group_count; g++) {
        cosh_markup(svg, "<text x=\"%g\" y=\"%g\" text-anchor=\"end\">%s</text>\n", left - 5,
                    y + bar_height * (double)series_count / 2 + 4, bars->groups[g].label);
        for (size_t s = 0; s < series_count; s++) {
            double value = bars->groups[g].values[s], length = fmax(value * pixels_per_unit, 0);
            cosh_markup(
                svg,
                "<path d=\"M%g %gh%.1fv%gH%gz\" fill=\"%s\"/><text x=\"%.1f\" y=\"%g\" font-size=\"9.5\">%s</text>\n",
                left, y, length, bar_height - 1, left, colours[s], left + length + 3, y + bar_height / 2 + 3,
                cosh_rounded(value / multiple.size).text);
            y += bar_height;
        }
        y += GROUP_GAP;
    }
    g_autofree char *title = g_strdup_printf("%s (%s)", bars->title, multiple.name.text);
    cosh_markup(svg,
                "<path d=\"M%g %gV%g\" stroke=\"" COSH_INK
                "\"/><text x=\"%g\" y=\"%g\" font-size=\"12\" text-anchor=\"middle\">%s</text>\n",
                left, top, y - GROUP_GAP / 2, (left + COSH_PLOT_WIDTH - VALUE_WIDTH) / 2, y + 12, title);
    cosh_svg_wrap(svg, y + 18, title);
    return svg;
}
