/* What each constraint and each rule of feasibility rejected. */
#include "explorer/report/page/page.h"

#include <math.h>

static void write_share(CoshPage *page, double count)
{
    double share = count / cosh_field_number(page->folder, page->folder->summary, "points_evaluated");
    cosh_markup(page->html, "<td>%s<td>%s <span class=\"meter\"><i style=\"width:%.1f%%\"></i></span>",
                cosh_count(count).text, cosh_small_share(share).text, 100 * share);
}

void cosh_page_constraints(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *limits = cosh_field_array(folder, folder->summary, "constraints");
    json_t *rules = cosh_field_array(folder, folder->summary, "unbuildable");
    if (json_array_size(limits) + json_array_size(rules) == 0)
        return;
    cosh_page_section(page, "rejected", "Rejected", "What was rejected");
    g_string_append(page->html, "<p>A design counts for every limit that it breaks.</p>\n");
    cosh_page_open_table(page, (const char *[]){"Limit", "Designs", "Share", "Best reached", NULL});
    for (size_t i = 0; i < json_array_size(limits); i++) {
        json_t *limit = json_array_get(limits, i);
        const CoshFigureInfo *figure =
            &cosh_figures[cosh_field_figure(folder, cosh_field_text(folder, limit, "figure"))];
        double best = cosh_field_number(folder, limit, "best");
        cosh_markup(page->html, "\n<tr><th><code>%s</code> %s %s", figure->name,
                    g_str_equal(cosh_field_text(folder, limit, "bound"), "max") ? "≤" : "≥",
                    cosh_quantity(cosh_field_number(folder, limit, "limit"), figure->unit).text);
        write_share(page, cosh_field_number(folder, limit, "rejected"));
        cosh_markup(page->html, "<td>%s", isnan(best) ? "" : cosh_quantity(best, figure->unit).text);
    }
    for (size_t i = 0; i < json_array_size(rules); i++) {
        cosh_markup(page->html, "\n<tr><td class=words>Cannot be built: %s",
                    cosh_field_text(folder, json_array_get(rules, i), "reason"));
        write_share(page, cosh_field_number(folder, json_array_get(rules, i), "count"));
        g_string_append(page->html, "<td>");
    }
    cosh_page_close_table(page);
}
