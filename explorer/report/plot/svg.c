#include "explorer/report/plot/svg.h"

#include "explorer/output/file.h"

#define LEGEND_LINE 16.0
#define LEGEND_CHARACTERS 48

CoshSymbol cosh_nth_symbol(size_t n)
{
    static const char *const colours[] = {COSH_BLUE,   COSH_VERMILION, COSH_GREEN, COSH_PURPLE,
                                          COSH_ORANGE, COSH_SKY,       COSH_INK};
    return (CoshSymbol){colours[n % G_N_ELEMENTS(colours)], (CoshShape)(n % COSH_STAR)};
}

double cosh_text_width(const char *text)
{
    double width = 0;
    for (const char *c = text; *c; c = g_utf8_find_next_char(c, NULL))
        width += strchr("fijlrtI ,.'-", *c) ? 3.4
                 : strchr("mwMW", *c)       ? 9.5
                 : g_ascii_isupper(*c)      ? 7.8
                 : *c & 0x80                ? 11
                                            : 6.2;
    return width;
}

void cosh_svg_symbol(GString *svg, CoshSymbol symbol, double x, double y, double radius, bool hollow, const char *tip)
{
    /* Each has about the area of the circle, whose radius is 10. */
    static const char *const outlines[] = {
        [COSH_CIRCLE] = "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0z",
        [COSH_SQUARE] = "M-9-9H9V9H-9z",
        [COSH_TRIANGLE] = "M0-13L12 9H-12z",
        [COSH_DIAMOND] = "M0-13L13 0L0 13L-13 0z",
        [COSH_NABLA] = "M0 13L12-9H-12z",
        [COSH_CROSS] = "M-4-12H4V-4H12V4H4V12H-4V4H-12V-4H-4z",
        [COSH_STAR] = "M0-16L4.5-6.2L15.2-4.9L7.2 2.3L9.4 12.9L0 7.6L-9.4 12.9L-7.2 2.3L-15.2-4.9L-4.5-6.2z",
        [COSH_DASHES] = "M-14-2H-3V2H-14zM3-2H14V2H3z",
    };
    cosh_markup(
        svg,
        "<path transform=\"translate(%.1f %.1f) scale(%g)\" d=\"%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%d\">", x,
        y, radius / 10, outlines[symbol.shape], hollow ? "#fff" : symbol.colour, hollow ? symbol.colour : "#fff",
        hollow ? 4 : 1);
    if (tip)
        cosh_markup(svg, "<title>%s</title>", tip);
    g_string_append(svg, "</path>\n");
}

void cosh_svg_legend_entry(GString *svg, CoshLegend *legend, CoshSymbol symbol, const char *name)
{
    bool too_long = g_utf8_strlen(name, -1) > LEGEND_CHARACTERS;
    g_autofree char *shown = too_long ? g_utf8_substring(name, 0, LEGEND_CHARACTERS) : g_strdup(name);
    double width = cosh_text_width(shown) + 22;
    if (legend->height == 0 || legend->x + width > COSH_PLOT_WIDTH)
        *legend = (CoshLegend){.x = 8, .height = legend->height + LEGEND_LINE};
    cosh_svg_symbol(svg, symbol, legend->x, legend->height - 8, 4, false, NULL);
    cosh_markup(svg, "<text x=\"%.1f\" y=\"%.1f\">%s%s</text>\n", legend->x + 9, legend->height - 4, shown,
                too_long ? "…" : "");
    legend->x += width;
}

void cosh_svg_wrap(GString *svg, double height, const char *description)
{
    g_autoptr(GString) start = g_string_new(NULL);
    cosh_markup(
        start,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %g %g\" width=\"%g\" height=\"%g\" role=\"img\" "
        "aria-label=\"%s\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"11\" fill=\"" COSH_INK "\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        COSH_PLOT_WIDTH, height, COSH_PLOT_WIDTH, height, description);
    g_string_prepend(svg, start->str);
    g_string_append(svg, "</svg>\n");
}

bool cosh_write_plots(json_t *plots, const char *folder, GError **error)
{
    if (!cosh_make_folder(folder, error))
        return false;
    const char *name = NULL;
    json_t *svg = NULL;
    json_object_foreach (plots, name, svg) {
        g_autofree char *path = g_strdup_printf("%s/%s.svg", folder, name);
        if (!cosh_write_file(path, json_string_value(svg), json_string_length(svg), error))
            return false;
    }
    return true;
}
