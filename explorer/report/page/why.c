/* The advice for the recommended design. */
#include "explorer/report/page/page.h"

void cosh_page_advice(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    if (!page->focus)
        return;
    cosh_page_section(page, "why", "Why", "What limits it, and what to try next");
    g_string_append(page->html, "<p>Each change was evaluated on this design. Changes may go beyond the swept keys and "
                                "take no account of the constraints.</p>\n");
    json_t *each = cosh_field_array(folder, page->focus, "advice");
    for (size_t w = 0; w < json_array_size(each); w++) {
        json_t *advice = json_array_get(each, w), *digest = cosh_field_array(folder, advice, "digest");
        if (json_array_size(each) > 1)
            cosh_markup(page->html, "<details%s><summary>%s</summary>\n", w ? "" : " open",
                        cosh_field_text(folder, advice, "workload"));
        g_string_append(page->html, "<dl class=\"terms\">\n");
        for (size_t i = 0; i < json_array_size(digest); i++)
            cosh_markup(page->html, "<dt>%s<dd>%s\n", cosh_field_text(folder, json_array_get(digest, i), "topic"),
                        cosh_field_text(folder, json_array_get(digest, i), "text"));
        g_string_append(page->html, json_array_size(each) > 1 ? "</dl></details>\n" : "</dl>\n");
    }
}
