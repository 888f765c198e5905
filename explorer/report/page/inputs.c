/* What the sweep was given, and what cosh assumes. */
#include "explorer/report/page/page.h"

#define MOST_LISTED 12

static void write_workloads(CoshPage *page)
{
    static const char *const counts[] = {"vertices", "snapshots", "edges_total", "edges_union"};
    static const char *const network[] = {
        "gnn", "stages", "layers", "heads", "feature_dim", "hidden_dim", "feature_change_rate"};
    CoshFolder *folder = page->folder;
    json_t *workloads = cosh_field_array(folder, page->sweep, "workloads");
    cosh_page_open_table(
        page, (const char *[]){"Workload", "Vertices", "Snapshots", "Edges", "Distinct", "Change rate", NULL});
    g_string_append(page->html, "<th class=words>Snapshots and network");
    for (size_t w = 0; w < json_array_size(workloads); w++) {
        json_t *workload = json_array_get(workloads, w);
        cosh_markup(page->html, "\n<tr><th>%s", cosh_field_text(folder, workload, "name"));
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
            cosh_markup(page->html, "<td>%s", cosh_count(cosh_field_number(folder, workload, counts[i])).text);
        cosh_markup(page->html, "<td>%.2f<td class=words>%s<small>", cosh_field_number(folder, workload, "change_rate"),
                    cosh_field_text(folder, workload, "snapshot_rule"));
        for (size_t i = 0; i < G_N_ELEMENTS(network); i++) {
            g_autofree char *text = cosh_page_key_text(page, workload, network[i]);
            cosh_markup(page->html, "%s=%s ", network[i], text);
        }
        g_string_append(page->html, "</small>");
    }
    cosh_page_close_table(page);
}

static void write_axis(CoshPage *page, const char *key, json_t *values)
{
    size_t count = json_array_size(values);
    cosh_markup(page->html, "<dt><code>%s</code><dd>", key);
    for (size_t i = 0; i < count; i = i + 2 == MOST_LISTED && count > MOST_LISTED ? count - 1 : i + 1) {
        g_autoptr(json_t) record = json_pack("{sO}", key, json_array_get(values, i));
        g_autofree char *text = cosh_page_key_text(page, record, key);
        cosh_markup(page->html, "%s%s", i == 0 ? "" : i >= MOST_LISTED ? " … " : ", ", text);
    }
    if (count > MOST_LISTED)
        cosh_markup(page->html, " (%s values)", cosh_count((double)count).text);
}

static void write_fields(CoshPage *page, const char *term, json_t *fields, json_t *except)
{
    const char *name = NULL;
    json_t *value = NULL;
    cosh_markup(page->html, "\n<dt>%s<dd>", term);
    json_object_foreach (fields, name, value) {
        g_autofree char *text = cosh_page_key_text(page, fields, name);
        if (!json_object_get(except, name))
            cosh_markup(page->html, "<code>%s=%s</code> ", name, text);
    }
}

static void write_files(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *files = cosh_field_array(folder, folder->summary, "inputs");
    g_string_append(page->html, "\n<dt>Files<dd>");
    for (size_t i = 0; i < MIN(json_array_size(files), MOST_LISTED); i++)
        cosh_markup(page->html, "%s <span class=same>SHA-256 %.12s</span><br>",
                    cosh_field_text(folder, json_array_get(files, i), "path"),
                    cosh_field_text(folder, json_array_get(files, i), "sha256"));
    if (json_array_size(files) > MOST_LISTED)
        cosh_markup(page->html, "and %zu more in summary.json", json_array_size(files) - MOST_LISTED);
}

void cosh_page_inputs(CoshPage *page)
{
    CoshFolder *folder = page->folder;
    json_t *axes = cosh_field_object(folder, page->sweep, "axes"), *set = cosh_field_object(folder, page->sweep, "set"),
           *values = NULL;
    const char *key = NULL;
    cosh_page_section(page, "inputs", "Inputs", "Inputs and assumptions");
    write_workloads(page);
    g_string_append(page->html, "<dl class=\"terms\">\n");
    json_object_foreach (axes, key, values)
        write_axis(page, key, values);
    if (json_object_size(set) > 0)
        write_fields(page, "Set", set, NULL);
    write_fields(page, "Held fixed", cosh_field_object(folder, page->sweep, "design"), axes);
    const char *technology = json_string_value(json_object_get(page->sweep, "technology"));
    const char *calibration = json_string_value(json_object_get(page->sweep, "calibration"));
    cosh_markup(page->html,
                "\n<dt>Search<dd>%s by the %s, in a space of %s designs\n<dt>Technology<dd>%s\n<dt>Calibration<dd>%s",
                cosh_field_text(folder, page->sweep, "search"), cosh_field_text(folder, page->sweep, "engine"),
                cosh_count(cosh_field_number(folder, page->sweep, "space_size")).text,
                technology ? technology : "as shipped; cosh technology lists each constant with its source",
                calibration ? calibration : "as shipped");
    write_files(page);
    g_string_append(
        page->html,
        "\n<dt>Recommended<dd>Of the simulated designs that meet the constraints as simulated, the one with the least "
        "product of the objectives. Without simulation, the same by the model: the knee."
        "\n<dt>Article's design<dd>Every key at its default, at the recommended design's node and clock. The article "
        "gives no "
        "node, "
        "clock, memory system, area or power; those are cosh's assumptions."
        "\n<dt>Costs<dd>Area includes the HBM interface; energy and power include the HBM. Arithmetic is "
        "FP32.\n</dl>\n");
}
