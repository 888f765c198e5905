/* Whether the answer survives the low and high technology files. */
#include "explorer/report/page/page.h"

#include <math.h>

/* A design that falls no further behind the best, in the geometric mean of the objectives, is still a good choice. */
#define STILL_GOOD 0.05

static const char *const scenarios[][2] = {{"low", "Low"}, {"swept", "As swept"}, {"high", "High"}};

static json_t *scenario(CoshPage *page, const char *name)
{
    return cosh_field_object(page->folder, cosh_field_object(page->folder, page->focus, "technology"), name);
}

static bool is_built(json_t *row)
{
    return json_object_get(row, "cycles");
}

char *cosh_page_technology_verdict(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    g_autoptr(GString) failures = g_string_new(NULL);
    double worst_loss = 0, swept_loss = fmax(cosh_field_number(folder, scenario(page, "swept"), "loss"), 0);
    for (const char *const *name = (const char *[]){"low", "high", NULL}; *name; name++) {
        json_t *row = scenario(page, *name);
        double loss = cosh_field_number(folder, row, "loss");
        const char *joint = failures->len ? ", and" : ":";
        if (!cosh_field_flag(folder, row, "feasible"))
            g_string_append_printf(failures, "%s with the %s constants it has %s", joint, *name,
                                   cosh_field_text(folder, row, "reason"));
        else if (loss > swept_loss + STILL_GOOD)
            g_string_append_printf(failures, "%s with the %s constants another design is %s better", joint, *name,
                                   cosh_share(loss).text);
        worst_loss = fmax(worst_loss, loss);
    }
    GString *verdict = g_string_new(NULL);
    json_t *low = scenario(page, "low"), *high = scenario(page, "high");
    if (is_built(low) && is_built(high))
        g_string_printf(
            verdict, "From the low to the high constants, its area goes from %s to %s and its energy from %s to %s. ",
            cosh_page_quantity(page, low, COSH_FIGURE_AREA_MM2).text,
            cosh_page_quantity(page, high, COSH_FIGURE_AREA_MM2).text,
            cosh_page_quantity(page, low, COSH_FIGURE_ENERGY_J).text,
            cosh_page_quantity(page, high, COSH_FIGURE_ENERGY_J).text);
    if (failures->len)
        g_string_append_printf(verdict, "The choice depends on the constants%s.", failures->str);
    else if (worst_loss > 0)
        g_string_append_printf(verdict, "The choice survives both: it loses %s to the best design found.",
                               cosh_small_share(worst_loss).text);
    else
        g_string_append(verdict, "The choice survives both, and no better design was found.");
    return g_string_free(verdict, FALSE);
}

void cosh_page_technology(CoshPage *page)
{
    if (!page->focus)
        return;
    cosh_page_section(page, "technology", "Technology", "Under other technology constants");
    CoshFolder *folder = page->folder;
    g_autofree char *verdict = cosh_page_technology_verdict(page);
    cosh_markup(page->html,
                "<p>Published costs differ widely, and the low and high files span "
                "them. %s The rivals come from a local search of the swept space (model).</p>\n",
                verdict);
    CoshFigure figures[COSH_FIGURE_COUNT];
    size_t count = cosh_page_figures(page, figures);
    cosh_page_open_table(page, (const char *[]){"Constants", NULL});
    for (size_t f = 0; f < count; f++)
        cosh_markup(page->html, "<th>%s", cosh_figure_title(figures[f]));
    g_string_append(page->html, "<th>Behind the best<th class=words>The best differs in");
    for (size_t s = 0; s < G_N_ELEMENTS(scenarios); s++) {
        json_t *row = scenario(page, scenarios[s][0]);
        bool feasible = cosh_field_flag(folder, row, "feasible");
        cosh_markup(page->html, "\n<tr><th>%s", scenarios[s][1]);
        for (size_t f = 0; f < count; f++)
            cosh_markup(page->html, "<td>%s", is_built(row) ? cosh_page_quantity(page, row, figures[f]).text : "");
        const char *rival = cosh_field_flag(folder, row, "rival_feasible") ? cosh_field_text(folder, row, "rival")
                                                                           : "no feasible design was found";
        cosh_markup(page->html, "<td>%s<td class=words>%s",
                    feasible ? cosh_small_share(cosh_field_number(folder, row, "loss")).text
                             : cosh_field_text(folder, row, "reason"),
                    *rival ? rival : "nothing");
    }
    cosh_page_close_table(page);
}
