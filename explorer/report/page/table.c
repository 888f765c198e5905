/* The front as a table. page.js sorts and filters it, and takes the plots' details on hover from it. */
#include "explorer/report/page/page.h"

#include <math.h>

typedef struct {
    CoshFigure figures[COSH_FIGURE_COUNT];
    CoshMultiple multiples[COSH_FIGURE_COUNT]; /* one for a whole column, so that it sorts as plain numbers */
    size_t figure_count;
    GPtrArray *keys;
} Columns;

/* A long name may break after an underscore. */
static void write_key_head(CoshPage *page, const char *key)
{
    g_auto(GStrv) words = g_strsplit(key, "_", -1);
    g_string_append(page->html, "<th>");
    for (char **word = words; *word; word++)
        cosh_markup(page->html, word[1] ? "%s_<wbr>" : "%s", *word);
}

static void write_head(CoshPage *page, Columns *columns)
{
    g_string_append(page->html, "<thead><tr><th>point");
    for (size_t f = 0; f < columns->figure_count; f++) {
        CoshFigure figure = columns->figures[f];
        double least = NAN;
        for (size_t i = 0; i < json_array_size(page->folder->front); i++)
            least = fmin(least, cosh_figure_of(page->folder, json_array_get(page->folder->front, i), figure));
        columns->multiples[f] = cosh_multiple(least, cosh_figures[figure].unit);
        cosh_markup(page->html, "<th>%s<small>%s</small>", cosh_figure_title(figure), columns->multiples[f].name.text);
    }
    for (guint k = 0; k < columns->keys->len; k++)
        write_key_head(page, columns->keys->pdata[k]);
    g_string_append(page->html, "<th class=words>ties</thead>\n");
}

static void write_row(CoshPage *page, const Columns *columns, json_t *row)
{
    CoshFolder *folder = page->folder;
    double point = cosh_field_number(folder, row, "point");
    const CoshNamedDesign *named = page->named, *end = page->named + page->named_count;
    while (named < end && cosh_field_number(folder, named->design, "point") != point)
        named++;
    if (named < end)
        cosh_markup(page->html, "<tr class=named><td>%.0f<small>%s</small>", point, named->name);
    else
        g_string_append_printf(page->html, "<tr><td>%.0f", point);
    for (size_t f = 0; f < columns->figure_count; f++) {
        double amount = cosh_figure_of(folder, row, columns->figures[f]) / columns->multiples[f].size;
        g_string_append_printf(page->html, "<td>%.*f",
                               amount == floor(amount) ? 0
                               : amount < 10           ? 3
                               : amount < 100          ? 2
                                                       : 1,
                               amount);
    }
    for (guint k = 0; k < columns->keys->len; k++) {
        g_autofree char *text = cosh_page_key_text(page, row, columns->keys->pdata[k]);
        cosh_markup(page->html, "<td>%s", text);
    }
    cosh_markup(page->html, "<td class=words>%s\n", cosh_field_text(folder, row, "tied_ranges"));
}

void cosh_page_table(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    size_t count = json_array_size(folder->front), shown = (count + page->stride - 1) / page->stride;
    if (count == 0)
        return;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_ptr_array_add(keys, "bottleneck");
    g_ptr_array_add(keys, "mode");
    const char *key = NULL;
    json_t *values = NULL;
    json_object_foreach (cosh_field_object(folder, page->sweep, "axes"), key, values)
        g_ptr_array_add(keys, (char *)key);
    Columns columns = {.keys = keys};
    columns.figure_count = cosh_page_figures(page, columns.figures);

    cosh_page_section(page, "table", "Table", "The designs of the front");
    double front_size = cosh_field_number(folder, folder->summary, "front_size");
    if ((double)shown < front_size)
        cosh_markup(
            page->html,
            "<p>This table and the plots hold %s designs spread evenly over the front; pareto.csv has all %s.</p>\n",
            cosh_count((double)shown).text, cosh_count(front_size).text);
    g_string_append(page->html,
                    "<p id=\"controls\" hidden><input id=\"filter\" type=\"search\" aria-label=\"Filter the table\" "
                    "placeholder=\"Filter, such as: area&lt;30 bottleneck=fp\"> <output id=\"matches\"></output></p>\n"
                    "<p class=\"printed\">Print shows the first 40 rows and the named designs.</p>\n"
                    "<div class=\"scroll long\"><table id=\"designs\">\n");
    write_head(page, &columns);
    for (size_t i = 0; i < count; i += page->stride)
        write_row(page, &columns, json_array_get(folder->front, i));
    cosh_page_close_table(page);
}
