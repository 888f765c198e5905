#include "explorer/report/report.h"

#include "explorer/output/file.h"
#include "explorer/report/page/page.h"
#include "model/design/key.h"

#define MOST_PAGE_BYTES (3 * COSH_MIB)
#define MOST_NAMES_IN_TITLE 4

static const unsigned char style[] = {
#include "explorer/report/page/page.css.inc"
};
static const unsigned char script[] = {
#include "explorer/report/page/page.js.inc"
};

static void page_clear(CoshPage *page)
{
    for (size_t i = 0; i < page->marked_count; i++)
        g_free(page->named[i].name);
    g_string_free(page->html, TRUE);
    g_string_free(page->contents, TRUE);
    json_decref(page->plots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshPage, page_clear)

static char *page_title(CoshPage *page)
{
    json_t *workloads = cosh_field_array(page->folder, page->sweep, "workloads");
    size_t count = json_array_size(workloads);
    if (count > MOST_NAMES_IN_TITLE)
        return g_strdup_printf("COSH for %zu workloads", count);
    GString *title = g_string_new("COSH for ");
    for (size_t w = 0; w < count; w++)
        g_string_append_printf(title, "%s%s",
                               w == 0          ? ""
                               : w + 1 < count ? ", "
                                               : " and ",
                               cosh_field_text(page->folder, json_array_get(workloads, w), "name"));
    return g_string_free(title, FALSE);
}

static CoshLabel summary_count(CoshPage *page, const char *name)
{
    return cosh_count(cosh_field_number(page->folder, page->folder->summary, name));
}

/* The policy bars every request, so the page stays offline whatever is in it. */
static GString *page_top(CoshPage *page)
{
    g_autofree char *title = page_title(page);
    GString *top = g_string_new("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                                "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n"
                                "<link rel=\"icon\" href=\"data:,\">\n");
    cosh_markup(top, "<title>%s</title>\n", title);
    g_string_append_printf(top, "<style>\n%s</style></head>\n", (const char *)style);
    cosh_markup(top,
                "<body><header><h1>%s</h1>\n<p>%s · %s evaluated · %s feasible · %s on the front · %s verified</p>\n",
                title, cosh_field_text(page->folder, page->sweep, "file"), summary_count(page, "points_evaluated").text,
                summary_count(page, "points_feasible").text, summary_count(page, "front_size").text,
                summary_count(page, "points_verified").text);
    if (cosh_field_flag(page->folder, page->folder->summary, "partial"))
        cosh_markup(
            top,
            "<p class=\"warning\"><b>Partial.</b> The sweep was interrupted before the last of its %s designs. Run it "
            "again to resume.</p>\n",
            summary_count(page, "points_total").text);
    g_string_append_printf(top, "<nav>\n%s</nav></header>\n", page->contents->str);
    return top;
}

static CoshPage page_build(CoshFolder *folder, size_t stride)
{
    CoshPage page = {
        .folder = folder,
        .sweep = cosh_field_object(folder, folder->summary, "sweep"),
        .focus = cosh_field_object(folder, folder->study, "focus"),
        .article = cosh_field_object(folder, folder->study, "article"),
        .stride = stride,
        .html = g_string_new(NULL),
        .contents = g_string_new(NULL),
        .plots = json_object(),
    };
    cosh_page_name_designs(&page);
    if (folder->damage)
        return page;
    cosh_page_answer(&page);
    if (!page.focus)
        cosh_page_constraints(&page);
    cosh_page_curves(&page);
    cosh_page_front(&page);
    cosh_page_advice(&page);
    cosh_page_breakdown(&page);
    cosh_page_keys(&page);
    cosh_page_fallback(&page);
    cosh_page_trust(&page);
    cosh_page_technology(&page);
    if (page.focus)
        cosh_page_constraints(&page);
    cosh_page_table(&page);
    cosh_page_inputs(&page);

    g_autoptr(GString) top = page_top(&page);
    g_string_prepend(page.html, top->str);
    cosh_markup(page.html,
                "<footer>From a sweep by cosh %s. <code>cosh report DIR --plots FOLDER</code> saves each plot as an "
                "SVG file.</footer>\n",
                cosh_field_text(folder, folder->summary, "program_version"));
    g_string_append_printf(page.html, "<script>\n%s</script></body></html>\n", (const char *)script);
    return page;
}

bool cosh_report_write(const char *folder_path, const char *plot_folder, GError **error)
{
    g_autoptr(CoshFolder) folder = cosh_folder_read(folder_path, error);
    if (!folder)
        return false;
    g_auto(CoshPage) page = page_build(folder, 1);
    for (size_t stride = 2; page.html->len >= MOST_PAGE_BYTES && stride <= 64; stride *= 2) {
        page_clear(&page);
        page = page_build(folder, stride);
    }
    g_autofree char *path = g_build_filename(folder_path, COSH_REPORT_FILE, NULL);
    return cosh_folder_is_sound(folder, error) && cosh_write_file(path, page.html->str, page.html->len, error) &&
           (!plot_folder || cosh_write_plots(page.plots, plot_folder, error));
}
