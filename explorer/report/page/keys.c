/* How each swept key moves each objective. */
#include "explorer/report/page/page.h"

#include <math.h>

#define NO_DIFFERENCE 0.01
#define MOST_VALUES_AS_TICKS 12
#define MOST_OBJECTIVES_PLOTTED 5

/* One key's values around the chosen one. */
typedef struct {
    CoshFolder *folder;
    const char *name;
    json_t *values;
    size_t count, chosen;
    bool ordered;
    const char *unit; /* of `x`; NULL if that is only a place in the order */
} Key;

static const char *text_at(const Key *key, size_t i)
{
    return cosh_field_text(key->folder, json_array_get(key->values, i), "text");
}

static double x_at(const Key *key, size_t i)
{
    return cosh_field_number(key->folder, json_array_get(key->values, i), "x");
}

static double ratio_at(const Key *key, size_t i, CoshFigure figure)
{
    return cosh_figure_of(key->folder, json_array_get(key->values, i), figure) /
           cosh_figure_of(key->folder, json_array_get(key->values, key->chosen), figure);
}

static bool is_level(const Key *key, size_t i, size_t objective_count)
{
    bool level = i < key->count;
    for (size_t o = 0; o < objective_count && level; o++)
        level = fabs(ratio_at(key, i, key->folder->objectives[o]) - 1) <= NO_DIFFERENCE;
    return level;
}

/* The end of the run of level values from the chosen one, going up or down. */
static size_t level_end(const Key *key, size_t objective_count, bool up)
{
    size_t end = key->chosen;
    while (is_level(key, up ? end + 1 : end - 1, objective_count))
        end = up ? end + 1 : end - 1;
    return end;
}

/* The values at which the first `objective_count` objectives stay level. */
static void write_level_range(CoshPage *page, const Key *key, size_t objective_count)
{
    size_t low = level_end(key, objective_count, false), high = level_end(key, objective_count, true);
    g_string_append(page->html, "<td>");
    if (low == 0 && high == key->count - 1)
        g_string_append(page->html, "any value");
    else if (key->ordered && low < high)
        cosh_markup(page->html, "%s to %s", text_at(key, low), text_at(key, high));
    else
        cosh_markup(page->html, "<span class=same>%s</span>", text_at(key, key->chosen));
    for (size_t i = 0; !key->ordered && high - low < key->count - 1 && i < key->count; i++)
        if (i != key->chosen && is_level(key, i, objective_count))
            cosh_markup(page->html, ", %s", text_at(key, i));
}

static void write_span(CoshPage *page, double least, double most)
{
    bool falls = least<0.9995, rises = most> 1.0005;
    cosh_markup(page->html, "<td%s>%s%s%s", most - least <= NO_DIFFERENCE ? " class=same" : "",
                falls   ? cosh_change(least).text
                : rises ? ""
                        : "none",
                falls && rises ? " to " : "", rises ? cosh_change(most).text : "");
}

static void write_row(CoshPage *page, const Key *key)
{
    CoshFolder *folder = page->folder;
    cosh_markup(page->html, "\n<tr><th><code>%s</code><td><b>%s</b>", key->name, text_at(key, key->chosen));
    for (size_t o = 0; o < folder->objective_count; o++) {
        double least = 1, most = 1;
        for (size_t i = 0; i < key->count; i++) {
            least = fmin(least, ratio_at(key, i, folder->objectives[o]));
            most = fmax(most, ratio_at(key, i, folder->objectives[o]));
        }
        write_span(page, least, most);
    }
    if (folder->objective_count > 1)
        write_level_range(page, key, 1);
    write_level_range(page, key, folder->objective_count);
}

static GArray *value_ticks(const Key *key)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(CoshTick));
    for (size_t i = 0; i < key->count; i++) {
        CoshTick tick = {.value = x_at(key, i)};
        g_autofree char *start = g_strndup(text_at(key, i), sizeof tick.label.text / 2);
        g_autofree char *valid = g_utf8_make_valid(start, -1);
        g_strlcpy(tick.label.text, valid, sizeof tick.label.text);
        g_array_append_val(ticks, tick);
    }
    return ticks;
}

/* Values in even steps are best on a linear axis, however wide they range. */
static CoshPlotAxis key_axis(const Key *key, GArray *ticks)
{
    size_t last = key->count - 1;
    bool widens = last > 1 && x_at(key, last) - x_at(key, last - 1) > 1.9 * (x_at(key, 1) - x_at(key, 0));
    if (key->unit && !widens && key->count > MOST_VALUES_AS_TICKS)
        return (CoshPlotAxis){key->name, key->unit, .linear = true};
    return (CoshPlotAxis){key->name, "", .linear = !widens, .ticks = ticks};
}

static void plot_key(CoshPage *page, const Key *key)
{
    CoshFolder *folder = page->folder;
    g_autoptr(GArray) ticks = value_ticks(key);
    g_autoptr(CoshChart) chart =
        cosh_chart_new(key_axis(key, ticks), (CoshPlotAxis){.title = "Relative to this design", .unit = "×"});
    cosh_chart_include(chart, NAN, 0.95);
    cosh_chart_include(chart, NAN, 1.05);
    size_t low = level_end(key, folder->objective_count, false), high = level_end(key, folder->objective_count, true);
    cosh_chart_series(chart, COSH_STYLE_BAND, (CoshSymbol){COSH_GREY, COSH_SQUARE}, NULL);
    cosh_chart_point(chart, (CoshPlotPoint){.x = x_at(key, low), .y = 1});
    cosh_chart_point(chart, (CoshPlotPoint){.x = x_at(key, high), .y = 1});
    cosh_chart_vertical(chart, x_at(key, key->chosen), NULL);
    size_t plotted = MIN(folder->objective_count, MOST_OBJECTIVES_PLOTTED);
    for (size_t o = 0; o < plotted; o++) {
        CoshFigure figure = folder->objectives[o];
        cosh_chart_series(chart, COSH_STYLE_LINE, cosh_nth_symbol(o), cosh_figure_title(figure));
        for (size_t i = 0; i < key->count; i++) {
            json_t *value = json_array_get(key->values, i);
            g_autofree char *tip =
                g_strdup_printf("%s: %s", text_at(key, i), cosh_page_quantity(page, value, figure).text);
            cosh_chart_point(chart, (CoshPlotPoint){.x = x_at(key, i),
                                                    .y = ratio_at(key, i, figure),
                                                    .tip = tip,
                                                    .hollow = !cosh_field_flag(folder, value, "feasible")});
        }
    }
    g_autofree char *name = g_strconcat("key-", key->name, NULL);
    cosh_page_figure(page, name, cosh_chart_draw(chart), "");
}

static bool read_key(CoshFolder *folder, json_t *record, Key *key)
{
    *key = (Key){folder, cosh_field_text(folder, record, "key"), .values = cosh_field_array(folder, record, "values")};
    key->count = json_array_size(key->values);
    key->chosen = (size_t)json_integer_value(json_object_get(record, "chosen"));
    key->unit = json_string_value(json_object_get(record, "unit"));
    key->ordered = json_is_true(json_object_get(record, "ordered"));
    return cosh_field_expect(folder, key->chosen < key->count, "values");
}

static double best_of_workload(CoshFolder *folder, json_t *curves, json_t *workload, CoshFigure figure)
{
    double best = NAN;
    for (size_t c = 0; c < json_array_size(curves); c++) {
        json_t *curve = json_array_get(curves, c), *points = cosh_field_array(folder, curve, "points");
        for (size_t i = 0; i < json_array_size(points) && json_equal(workload, json_object_get(curve, "workload")); i++)
            best = fmin(best, cosh_figure_of(folder, json_array_get(points, i), figure));
    }
    return best;
}

/* Workloads differ so much in size that their curves compare only relative to each one's best. */
static void plot_curves(CoshPage *page, const Key *key, json_t *curves, CoshFigure figure)
{
    CoshFolder *folder = page->folder;
    bool relative = json_array_size(cosh_field_array(folder, page->sweep, "workloads")) > 1;
    g_autofree char *title = g_strconcat(cosh_figure_title(figure), " over its best", NULL);
    g_autoptr(GArray) ticks = value_ticks(key);
    g_autoptr(CoshChart) chart = cosh_chart_new(
        key_axis(key, ticks), relative ? (CoshPlotAxis){.title = title, .unit = "×"} : cosh_figure_axis(figure));
    for (size_t c = 0; c < json_array_size(curves); c++) {
        json_t *curve = json_array_get(curves, c), *points = cosh_field_array(folder, curve, "points");
        double best = relative ? best_of_workload(folder, curves, json_object_get(curve, "workload"), figure) : 1;
        cosh_chart_series(chart, COSH_STYLE_LINE, cosh_nth_symbol(c), cosh_field_text(folder, curve, "name"));
        for (size_t i = 0; i < key->count; i++) {
            json_t *point = json_array_get(points, i);
            g_autofree char *tip =
                g_strdup_printf("%s: %s", text_at(key, i), cosh_page_quantity(page, point, figure).text);
            cosh_chart_point(
                chart,
                (CoshPlotPoint){.x = x_at(key, i), .y = cosh_figure_of(folder, point, figure) / best, .tip = tip});
        }
    }
    g_autofree char *name = g_strconcat("curves-", cosh_figures[figure].name, NULL);
    cosh_page_figure(page, name, cosh_chart_draw(chart), "");
}

void cosh_page_curves(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *record = cosh_field_object(folder, folder->study, "curves");
    Key key;
    if (!record || !read_key(folder, record, &key))
        return;
    cosh_page_section(page, "curves", "Curves", "The whole sweep");
    cosh_markup(page->html,
                "<p>Every design along <code>%s</code>, whatever the constraints (model).</p>\n<div class=\"plots\">\n",
                key.name);
    for (size_t o = 0; o < folder->objective_count; o++)
        plot_curves(page, &key, cosh_field_array(folder, record, "curves"), folder->objectives[o]);
    g_string_append(page->html, "</div>\n");
}

void cosh_page_keys(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *keys = page->focus ? cosh_field_array(folder, page->focus, "sensitivity") : NULL;
    if (json_array_size(keys) == 0)
        return;
    cosh_page_section(page, "keys", "Keys", "What each key does");
    g_string_append(page->html,
                    "<p>One key at a time goes over its swept values while the others stay as in this design "
                    "(model). The table has the largest changes; one of at most 1% counts as no difference.</p>\n");
    cosh_page_open_table(page, (const char *[]){"Key", "Chosen", NULL});
    for (size_t o = 0; o < folder->objective_count; o++)
        cosh_markup(page->html, "<th>%s", cosh_figure_title(folder->objectives[o]));
    if (folder->objective_count > 1)
        cosh_markup(page->html, "<th>%s is level at", cosh_figure_title(folder->objectives[0]));
    g_string_append(page->html, "<th>No difference at");
    Key key;
    for (size_t k = 0; k < json_array_size(keys) && read_key(folder, json_array_get(keys, k), &key); k++)
        write_row(page, &key);
    cosh_page_close_table(page);
    g_string_append(page->html,
                    "<p>The dashed line is this design, the shade is where the key makes no difference, and a "
                    "hollow point breaks a constraint.</p>\n<div class=\"plots\">\n");
    for (size_t k = 0; k < json_array_size(keys) && read_key(folder, json_array_get(keys, k), &key); k++)
        plot_key(page, &key);
    g_string_append(page->html, "</div>\n");
}
