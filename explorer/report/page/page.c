#include "explorer/report/page/page.h"

#include "model/design/design.h"
#include "workloads/text/value.h"

void cosh_page_section(CoshPage *page, const char *id, const char *entry, const char *title)
{
    cosh_markup(page->contents, "<a href=\"#%s\">%s</a>\n", id, entry);
    cosh_markup(page->html, "<h2 id=\"%s\">%s</h2>\n", id, title);
}

void cosh_page_figure(CoshPage *page, const char *name, GString *svg, const char *caption)
{
    g_autofree char *file_name = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_DIGITS "-_", '_');
    g_string_append_printf(page->html, "<figure>\n%s", svg->str);
    cosh_markup(page->html, "<figcaption>%s</figcaption></figure>\n", caption);
    json_object_set_new(page->plots, file_name, cosh_json_text(svg->str));
    g_string_free(svg, TRUE);
}

void cosh_page_open_table(CoshPage *page, const char *const *columns)
{
    g_string_append(page->html, "<div class=\"scroll\"><table>\n");
    if (!columns)
        return;
    g_string_append(page->html, "<tr>");
    for (const char *const *column = columns; *column; column++)
        cosh_markup(page->html, "<th>%s", *column);
}

void cosh_page_close_table(CoshPage *page)
{
    g_string_append(page->html, "</table></div>\n");
}

const char *cosh_figure_title(CoshFigure figure)
{
    static const char *const titles[COSH_FIGURE_COUNT] = {
        [COSH_FIGURE_CYCLES] = "Run time",
        [COSH_FIGURE_LATENCY_S] = "Latency",
        [COSH_FIGURE_ENERGY_J] = "Energy",
        [COSH_FIGURE_POWER_W] = "Power",
        [COSH_FIGURE_EDP_JS] = "Energy × delay",
        [COSH_FIGURE_AREA_MM2] = "Area",
        [COSH_FIGURE_CORE_AREA_MM2] = "Core area",
        [COSH_FIGURE_PEAK_POWER_W] = "Peak power",
        [COSH_FIGURE_DRAM_BYTES] = "Off-chip traffic",
        [COSH_FIGURE_MAC_OPS] = "Multiply-adds",
        [COSH_FIGURE_PARTIALS] = "Partials",
        [COSH_FIGURE_MAC_UNITS] = "MAC units",
        [COSH_FIGURE_SRAM_BYTES] = "On-chip memory",
    };
    return titles[figure] ? titles[figure] : cosh_figures[figure].name;
}

CoshPlotAxis cosh_figure_axis(CoshFigure figure)
{
    return (CoshPlotAxis){.title = cosh_figure_title(figure), .unit = cosh_figures[figure].unit};
}

CoshLabel cosh_page_quantity(CoshPage *page, json_t *record, CoshFigure figure)
{
    return cosh_quantity(cosh_figure_of(page->folder, record, figure), cosh_figures[figure].unit);
}

char *cosh_page_key_text(CoshPage *page, json_t *record, const char *key)
{
    json_t *value = json_object_get(record, key);
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    if (!json_is_number(value))
        return g_strdup(cosh_field_text(page->folder, record, key));
    const CoshKey *design_key = cosh_keys_find(cosh_design_keys, key);
    if (design_key && design_key->kind == COSH_KIND_BYTES &&
        cosh_value_check(design_key, json_number_value(value), NULL))
        return cosh_value_format(design_key, json_number_value(value));
    return g_strdup_printf("%.12g", json_number_value(value));
}

static size_t add_figure(CoshFigure *figures, size_t count, CoshFigure figure)
{
    for (size_t i = 0; i < count; i++)
        if (figures[i] == figure)
            return count;
    figures[count] = figure;
    return count + 1;
}

size_t cosh_page_figures(const CoshPage *page, CoshFigure figures[COSH_FIGURE_COUNT])
{
    static const CoshFigure usual[] = {COSH_FIGURE_LATENCY_S, COSH_FIGURE_AREA_MM2, COSH_FIGURE_ENERGY_J,
                                       COSH_FIGURE_POWER_W};
    CoshFolder *folder = page->folder;
    json_t *limits = cosh_field_array(folder, folder->summary, "constraints");
    size_t count = 0;
    for (size_t i = 0; i < folder->objective_count; i++)
        count = add_figure(figures, count, folder->objectives[i]);
    for (size_t i = 0; i < json_array_size(limits); i++)
        count = add_figure(figures, count,
                           cosh_field_figure(folder, cosh_field_text(folder, json_array_get(limits, i), "figure")));
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        count = add_figure(figures, count, usual[i]);
    return count;
}

bool cosh_page_swept_by_model(CoshPage *page)
{
    return g_str_equal(cosh_field_text(page->folder, page->sweep, "engine"), "model");
}

json_t *cosh_page_as_swept(CoshPage *page, json_t *design)
{
    return cosh_page_swept_by_model(page) ? cosh_field_object(page->folder, design, "model") : design;
}

static char *superlative(CoshFigure figure)
{
    if (figure == COSH_FIGURE_LATENCY_S || figure == COSH_FIGURE_AREA_MM2 || figure == COSH_FIGURE_ENERGY_J)
        return g_strdup(figure == COSH_FIGURE_LATENCY_S  ? "fastest"
                        : figure == COSH_FIGURE_AREA_MM2 ? "smallest"
                                                         : "most frugal");
    const char *title = cosh_figure_title(figure);
    return g_strdup_printf("least %c%s", g_ascii_isupper(title[1]) ? *title : g_ascii_tolower(*title), title + 1);
}

/* A design that has a name already gains a second. */
static void name_design(CoshPage *page, json_t *design, const char *name)
{
    if (!design)
        return;
    for (CoshNamedDesign *named = page->named; named < page->named + page->named_count; named++) {
        if (g_str_equal(cosh_field_text(page->folder, named->design, "options"),
                        cosh_field_text(page->folder, design, "options"))) {
            g_autofree char *first = named->name;
            named->name = g_strconcat(first, ", ", name, NULL);
            return;
        }
    }
    static const CoshSymbol others[] = {
        {COSH_GREEN, COSH_TRIANGLE}, {COSH_PURPLE, COSH_SQUARE}, {COSH_ORANGE, COSH_NABLA}, {COSH_SKY, COSH_CROSS}};
    CoshSymbol symbol = page->named_count ? others[(page->named_count - 1) % G_N_ELEMENTS(others)]
                                          : (CoshSymbol){COSH_VERMILION, COSH_STAR};
    page->named[page->named_count++] =
        (CoshNamedDesign){g_strdup_printf("%c%s", g_ascii_toupper(*name), name + 1), design, symbol};
}

static void name_findings(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *recommended = cosh_field_object(folder, folder->summary, "recommended");
    json_t *focus = recommended ? recommended : cosh_field_object(folder, folder->summary, "knee");
    cosh_field_expect(folder, !focus == !page->focus, "focus");
    if (!focus) {
        name_design(page, cosh_field_object(folder, folder->summary, "nearest_miss"), "nearest miss");
        return;
    }
    name_design(page, focus, recommended ? "recommended" : "knee");
    json_t *extremes = cosh_field_object(folder, folder->summary, "extremes");
    for (size_t i = 0; i < folder->objective_count && json_array_size(folder->front) > 1; i++) {
        g_autofree char *name = superlative(folder->objectives[i]);
        name_design(page, cosh_field_object(folder, extremes, cosh_figures[folder->objectives[i]].name), name);
    }
}

static bool is_article(const CoshPage *page, json_t *design)
{
    bool same = page->article;
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++)
        same &= json_equal(json_object_get(design, key->name), json_object_get(page->article, key->name));
    return same;
}

void cosh_page_name_designs(CoshPage *page)
{
    name_findings(page);
    if (page->named_count > 0 && is_article(page, page->named[0].design)) {
        name_design(page, page->named[0].design, "the article's");
        page->article = NULL;
    }
    page->marked_count = page->named_count;
    if (page->article)
        page->named[page->marked_count++] =
            (CoshNamedDesign){g_strdup("Article"), page->article, {COSH_INK, COSH_DIAMOND}};
}
